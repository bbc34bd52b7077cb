// What a browser tool types into a field. The field says whether that is a secret, where the tool describes it.
import { secrecyOf } from "../../grammar/secret-names.js";

const TYPED_KEYS: ReadonlySet<string> = new Set(["text", "value", "values", "keys", "input", "content"]);
const DESCRIBING_KEYS = [
  "element",
  "selector",
  "locator",
  "label",
  "field",
  "name",
  "placeholder",
  "target",
  "xpath",
  "id",
];
/** These name a field by a number that means nothing here. */
const HANDLE_KEYS = ["uid", "ref", "index", "backendNodeId", "coordinate"];
const SECRET_FIELD =
  /pass(?:word|wd|code|phrase|wort)|(?<![a-z])(?:pass|pwd?|pin|t?otp|2fa|mfa|cv[cv]|ssn)(?![a-z])|secret|token|(?:api|access|private|license).?key|(?:security|verification|recovery|one.time).?code|card.?number/i;
const LIKE_A_COMMAND = /\n|\$\(|\s[-/~|&]|; /;
/** One word, which is no address and not of letters alone. */
const MAY_BE_PASSWORD = /^(?!\w+:\/\/|[\w.+-]+@[\w-]+\.[a-z.]+$|[A-Z]?[a-z]+$|[~.]?\/)\S{6,}$/;

export function isTypedSecret(record: Record<string, unknown>, key: string, text: string): boolean {
  if (!TYPED_KEYS.has(key) || text === "" || LIKE_A_COMMAND.test(text)) return false;
  // Selenium finds a field `by` a `value`.
  if ("by" in record && key === "value") return false;
  const keys = "by" in record ? ["value"] : DESCRIBING_KEYS;
  const descriptions = keys.map((name) => record[name]).filter((value) => typeof value === "string");
  const isForm = key !== "content" && key !== "input";
  const describes = (it: string): boolean =>
    SECRET_FIELD.test(it.slice(0, 200).replace(/([a-z])([A-Z])/g, "$1 $2")) && (isForm || secrecyOf(it) === "always");
  if (descriptions.some(describes) || record.type === "password") return true;
  const isBlind = HANDLE_KEYS.some((name) => name in record) || record.action === "type" || "selector" in record;
  const isNamed = descriptions.some((it) => /[a-z]{4}/i.test(it.replace(/input|type|text|child|form|nth/gi, "")));
  return isBlind && !isNamed && isForm && MAY_BE_PASSWORD.test(text);
}
