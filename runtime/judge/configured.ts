import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Environment } from "../caller.js";
import { importModule } from "../import-module.js";
import type { Settings } from "../settings.js";
import { messageOf, UserError } from "../user-error.js";
import { cached } from "./cache.js";
import { createJudge, isBuiltIn, providerOf } from "./registry.js";
import type { Judge } from "./types.js";

export const DEFAULT_BUDGET_MS = 30_000;

export const howToSetJudge = (
  home: string,
): string => `no judge is set. Add one to ${join(home, "policy", "judge.yaml")}:

  version: "1.0"
  settings:
    semantic_guard:
      provider: claude    # or codex; or anthropic or openai, with a model and a key

Then run \`policyc judge test\`. A workspace's own .policyc/ cannot set a judge.`;

/** The judge of the hook and the commands: a built-in one, or the user's module in `judges/`. */
export async function configuredJudge(
  settings: Settings,
  home: string,
  { cache = true, environment }: { cache?: boolean; environment?: Environment } = {},
): Promise<Judge> {
  const { semantic_guard: guard = {}, scrub } = settings;
  const name = guard.provider;
  if (!name) throw new UserError(howToSetJudge(home));
  const file = join(home, "judges", `${name}.mjs`);
  const options = { environment, ...(cache && { cacheDir: join(home, "judge", "cache"), scrub }) };
  if (isBuiltIn(name) || basename(name) !== name || !existsSync(file)) return createJudge(guard, options);
  try {
    // It is not registered, since the name means another module in another home.
    const provider = providerOf(name, (await importModule<{ default: Judge }>(pathToFileURL(file).href)).default);
    return cached(provider(guard, options), guard, options);
  } catch (error) {
    throw new UserError(`cannot load the default export of ${file}: ${messageOf(error)}`);
  }
}
