import { readFileSync, statSync } from "node:fs";
import { parse as parseJson } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import { fieldsOf } from "../../json-fields.js";

/** A value in one of an agent's own JSON or TOML files. A file that cannot be read sets nothing. */
export function settingIn(file: string, key: string[]): unknown {
  try {
    const text = statSync(file).isFile() ? new TextDecoder().decode(readFileSync(file)) : "";
    const whole: unknown = file.endsWith(".toml") ? parseToml(text) : parseJson(text);
    return key.reduce((value, name) => fieldsOf(value)[name], whole);
  } catch {
    return undefined;
  }
}
