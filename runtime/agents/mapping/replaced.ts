import type { PolicyEvent } from "../../engine/types.js";
import { isObject } from "../payload.js";
import { WHOLE_TEXT_KEYS } from "./files.js";
import { patchText } from "./patch.js";

/** The events of a file tool that write a whole file, and do not edit the one that is there. */
export function replacedBy(input: unknown, events: readonly PolicyEvent[]): Set<PolicyEvent> {
  const writes = events.filter(({ type }) => type === "file_write");
  if (writes.length === 0 || (isObject(input) && WHOLE_TEXT_KEYS.some((key) => typeof input[key] === "string")))
    return new Set(writes);
  const added = new Set(
    Array.from(patchText(input)?.matchAll(/^\*\*\* Add File:(.*)/gm) ?? [], ([, path]) => path?.trim()),
  );
  return new Set(writes.filter(({ path }) => added.has(path)));
}
