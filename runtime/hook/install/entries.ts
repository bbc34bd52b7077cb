import { isDeepStrictEqual } from "node:util";
import { getNodeValue, type Node } from "jsonc-parser";
import type { Setup } from "../../agents/setup.js";
import { fieldsOf } from "../../json-fields.js";
import { LAUNCHER } from "./command-line.js";
import { append, isBare, type JsonPath, nodeAt, remove, replace } from "./json-edit.js";
import { positionIn, refusal, type SettingsFile } from "./settings-file.js";

/** A hook of policyc's in a settings file. */
export interface Installed {
  event: string;
  command: string;
  /** To the object that holds the command: an item of the event's list, or of a group in it. */
  path: JsonPath;
}

export const valueAt = (text: string, path: JsonPath): unknown => {
  const node = nodeAt(text, path);
  // The parser's objects have no prototype, which a strict comparison would notice.
  return node && structuredClone(getNodeValue(node));
};

export function installedIn(text: string): Installed[] {
  const found: Installed[] = [];
  const search = (event: string, list: unknown, path: JsonPath): void => {
    if (!Array.isArray(list)) return;
    for (const [index, item] of list.entries()) {
      const command = Object.values(fieldsOf(item)).find(
        (value) => typeof value === "string" && value.includes(LAUNCHER),
      );
      if (typeof command === "string") found.push({ event, command, path: [...path, index] });
      else search(event, item?.hooks, [...path, index, "hooks"]);
    }
  };
  for (const [event, list] of Object.entries(valueAt(text, ["hooks"]) ?? {})) search(event, list, ["hooks", event]);
  return found;
}

/** The text with exactly these entries of policyc's, each where its forerunner stood. */
export function withEntries(file: SettingsFile, setup: Setup, entries: Record<string, object>): string {
  let { text } = file;
  const container = (path: JsonPath, type: "object" | "array"): Node => {
    const node = nodeAt(text, path);
    if (node?.type === type) return node;
    if (node) {
      const place = positionIn(file, nodeAt(file.text, path)?.offset ?? 0);
      throw refusal(place, `\`${path.join(".")}\` must be ${type === "array" ? "a list" : "an object"}`);
    }
    const parent = container(path.slice(0, -1), "object");
    text = append(text, parent, type === "array" ? [] : {}, String(path.at(-1)));
    return container(path, type);
  };
  for (const [key, value] of Object.entries(setup.required ?? {})) {
    if (!nodeAt(text, [key])) text = append(text, container([], "object"), value, key);
  }
  for (const [event, entry] of Object.entries(entries)) {
    const own = installedIn(text).filter((hook) => hook.event === event);
    const path = own[0]?.path.slice(0, 3) ?? [];
    if (own.length === 1 && isDeepStrictEqual(valueAt(text, path), entry)) continue;
    const alone = own.length === 1 && (nodeAt(text, [...path, "hooks"])?.children?.length ?? 1) === 1;
    const old = alone ? nodeAt(text, path) : undefined;
    if (old) text = replace(text, old, entry);
    else {
      text = withoutEntries(text, setup, (hook) => hook.event === event);
      const list = container(["hooks", event], "array");
      text = append(text, list, entry);
    }
  }
  return withoutEntries(text, setup, ({ event }) => !Object.hasOwn(entries, event));
}

/** Also removes each group or list that this leaves empty. */
export function withoutEntries(text: string, setup: Setup, picks: (hook: Installed) => boolean = () => true): string {
  let result = text;
  const removeAt = (path: JsonPath): void => {
    const node = nodeAt(result, path);
    if (node) result = remove(result, node);
  };
  const bareAt = (path: JsonPath): boolean => {
    const node = nodeAt(result, path);
    return node !== undefined && isBare(result, node);
  };
  for (const { path, event } of installedIn(text).filter(picks).reverse()) {
    removeAt(path);
    if (path.length > 3 && bareAt(path.slice(0, -1))) removeAt(path.slice(0, -2));
    if (bareAt(["hooks", event])) removeAt(["hooks", event]);
    // A file with a format version is a hooks file, which must keep the key.
    if (!setup.required && bareAt(["hooks"])) removeAt(["hooks"]);
  }
  return result;
}
