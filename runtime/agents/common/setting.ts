import { parse as parseJson } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import { attempt } from "../../attempt.js";
import { fieldsOf } from "../../json-fields.js";
import { textOfFile } from "../../layers/policy-files.js";

/** A value in one of an agent's own JSON or TOML files. A file that cannot be read sets nothing. */
export function settingIn(file: string, key: string[]): unknown {
  const text = textOfFile(file)?.replace(/^\uFEFF/, "") ?? "";
  const whole: unknown = attempt(() => (file.endsWith(".toml") ? parseToml(text) : parseJson(text)));
  return key.reduce((value, name) => fieldsOf(value)[name], whole);
}
