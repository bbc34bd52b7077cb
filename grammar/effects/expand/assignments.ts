// `name=value` and `name=( … )` as they are typed.
import type { ArrayElement, Assignment, WordPart } from "../../syntax/tree.js";
import { UNKNOWN } from "../marks.js";
import { markProse } from "../record/inert.js";
import { type Arg, argOf, type ListElement, type Shell } from "../state/shell.js";
import { anyValue, listValue, mergeSources, NO_SOURCES, sourcesOf } from "../state/value.js";
import { attributesOf, variableValue } from "../state/variables.js";
import type { Span } from "../types.js";
import { assign, setVariable, targetOf } from "./assign.js";
import { expandBraces } from "./braces.js";
import { isOpen, itemsOf, keyOf, lastIndex } from "./lookup.js";
import { expandText, expandToArgs } from "./word.js";

const ASSIGNMENT = /^([^=[+]*(?:\[.*?\])?)(\+?)=/s;

function expandElement(shell: Shell, { subscript, value }: ArrayElement): ListElement[] {
  markProse(shell.frame.origin, value);
  if (!subscript) return expandToArgs(shell, value);
  return [{ subscript: expandText(shell, subscript).text, ...expandText(shell, value, true) }];
}

/** The assignment as one word, which is how `declare` gets it. */
export function expandAssignment(shell: Shell, assignment: Assignment): Arg {
  const { name, subscript, append, value } = assignment;
  const span = shell.spanOf(assignment);
  const head = `${name}${subscript ? `[${expandText(shell, subscript).text}]` : ""}${append ? "+" : ""}=`;
  if (Array.isArray(value)) {
    const elements = value.flatMap((element) => expandElement(shell, element));
    return Object.assign(argOf(head, sourcesOf(elements), span), { elements });
  }
  markProse(shell.frame.origin, value);
  const { text, sources } = expandText(shell, value, true);
  const arg = argOf(head + text, sources, span);
  if (/\s/.test(text)) arg.shown = head;
  return arg;
}

const isBraced = (part: WordPart): boolean => part.type === "literal" && part.text.includes("{");

/** As an argument it also has its braces expanded: `declare x={a,b}` assigns twice, though not in zsh. */
export function expandDeclared(shell: Shell, assignment: Assignment): Arg[] {
  const { value } = assignment;
  if (Array.isArray(value)) return [expandAssignment(shell, assignment)];
  return (value.parts.some(isBraced) && shell.asZsh() ? [value.parts] : expandBraces(shell, value.parts)).map((parts) =>
    expandAssignment(shell, { ...assignment, value: { ...value, parts: [...parts] } }),
  );
}

export function splitAssignment(text: string): { reference: string; append: boolean; value?: string } {
  const [head, reference, plus] = ASSIGNMENT.exec(text) ?? [];
  if (head === undefined || reference === undefined) return { reference: text, append: false };
  return { reference, append: plus === "+", value: text.slice(head.length) };
}

export function assignList(
  shell: Shell,
  reference: string,
  elements: readonly ListElement[],
  span: Span,
  append = false,
): void {
  const [name, place] = targetOf(shell, reference, span) ?? [];
  if (name === undefined) return;
  // zsh puts a list in the place of an item.
  if (place !== undefined && shell.asZsh()) {
    setVariable(shell, name, anyValue(mergeSources(variableValue(shell, name).sources, sourcesOf(elements))), span);
    return;
  }
  const old = append ? variableValue(shell, name) : undefined;
  const items = new Map(old ? itemsOf(old) : []);
  const keyed = attributesOf(shell, name).includes("A");
  let open = old !== undefined && isOpen(old);
  let next = lastIndex(items) + 1;
  for (const { subscript, text, spread } of elements) {
    const key = subscript === undefined ? (keyed ? undefined : String(next)) : keyOf(shell, name, subscript, span);
    open ||= key === undefined || spread === true;
    // Where places are not known, an item is filed under its text, so that adding it again changes nothing.
    items.set(open || key === undefined ? `?${text}` : key, text);
    if (key !== undefined && !keyed) next = Number(key) + 1;
  }
  if (old && isOpen(old) && items.size === 0) items.set("?", UNKNOWN);
  const sources = mergeSources(old?.sources ?? NO_SOURCES, sourcesOf(elements));
  setVariable(shell, name, listValue(items, sources, open), span);
}

export function carryOut(shell: Shell, arg: Arg): void {
  const { reference, append, value = "" } = splitAssignment(arg.text);
  if (arg.elements) assignList(shell, reference, arg.elements, arg.span, append);
  else assign(shell, reference, { text: value, sources: arg.sources }, arg.span, append);
}
