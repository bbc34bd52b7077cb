import { loadPolicy } from "../../compiler/policy/load.js";
import type { Settings } from "../../runtime/settings.js";

/** No workspace has a say in these settings, so a broken one is not read. */
export function loadSettings(home: string): Settings {
  try {
    // The default rules hold no settings, and take most of the time.
    return loadPolicy({ cwd: home, defaults: false }).settings;
  } catch {
    // The other layers may lean on them. If this fails too, it says why.
    return loadPolicy({ cwd: home }).settings;
  }
}
