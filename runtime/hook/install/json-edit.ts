// Edits that touch only their own text. jsonc-parser's `modify` lays out neighbours anew and drops their comments.
import { type Node, parseTree, visit } from "jsonc-parser";

export type JsonPath = (string | number)[];

/** Of two equal keys the last counts, as it does for the agent. */
export function nodeAt(text: string, path: JsonPath): Node | undefined {
  let node = parseTree(text);
  for (const key of path) {
    if (typeof key === "number") node = node?.type === "array" ? node.children?.[key] : undefined;
    else if (node?.type !== "object") return undefined;
    else node = node.children?.findLast((property) => property.children?.[0]?.value === key)?.children?.[1];
  }
  return node;
}

const endOf = (node: Node): number => node.offset + node.length;

const splice = (text: string, start: number, end: number, insert = ""): string =>
  text.slice(0, start) + insert + text.slice(end);

const newlineOf = (text: string): string => /\r?\n/.exec(text)?.[0] ?? "\n";
const indentOf = (text: string): string => /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";

function marginAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1, offset))?.[0] ?? "";
}

const layOut = (text: string, value: unknown, margin: string): string =>
  JSON.stringify(value, null, indentOf(text)).replaceAll("\n", newlineOf(text) + margin);

/** Adds a last item to a list, or with `key` a last property to an object. */
export function append(text: string, container: Node, value: unknown, key?: string): string {
  const outer = marginAt(text, container.offset);
  const margin = outer + indentOf(text);
  const item = `${newlineOf(text)}${margin}${key ? `${JSON.stringify(key)}: ` : ""}${layOut(text, value, margin)}`;
  const closer = endOf(container) - 1;
  const at = text.slice(0, closer).trimEnd().length;
  const last = container.children?.at(-1);
  if (last === undefined) return splice(text, at, closer, item + newlineOf(text) + outer);
  return splice(splice(text, at, at, item), endOf(last), endOf(last), ",");
}

export const replace = (text: string, node: Node, value: unknown): string =>
  splice(text, node.offset, endOf(node), layOut(text, value, marginAt(text, node.offset)));

/** Removes a value, with its key and one comma. */
export function remove(text: string, value: Node): string {
  const node = value.parent?.type === "property" ? value.parent : value;
  const container = node.parent ?? node;
  const siblings = container.children ?? [];
  const index = siblings.indexOf(node);
  const [before, after] = [siblings[index - 1], siblings[index + 1]];
  const inner = text.slice(container.offset + 1, node.offset) + text.slice(endOf(node), endOf(container) - 1);
  if (inner.trim() === "") return splice(text, container.offset + 1, endOf(container) - 1);
  const rest = after ? withoutCommaAfter(text, node) : text;
  // The line break before it may be what ends a comment.
  const lead = text.slice(0, node.offset).trimEnd();
  const keepsLead = hasComment(text.slice(before ? endOf(before) : container.offset, node.offset));
  const endsLine = /^[ \t]*\r?\n/.test(rest.slice(endOf(node)));
  const result = splice(rest, keepsLead && !endsLine ? node.offset : lead.length, endOf(node));
  return before && !after ? withoutCommaAfter(result, before) : result;
}

function withoutCommaAfter(text: string, node: Node): string {
  const gap = /^(?:\s|\/\/.*|\/\*[\s\S]*?\*\/)*/.exec(text.slice(endOf(node)))?.[0] ?? "";
  return splice(text, endOf(node) + gap.length, endOf(node) + gap.length + 1);
}

export function hasComment(text: string): boolean {
  let found = false;
  visit(text, {
    onComment: () => {
      found = true;
    },
  });
  return found;
}

/** True for `[]` or `{}` with not even a comment inside. */
export const isBare = (text: string, node: Node): boolean =>
  node.children !== undefined && text.slice(node.offset + 1, endOf(node) - 1).trim() === "";
