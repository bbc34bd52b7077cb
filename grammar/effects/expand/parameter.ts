import { shellQuote } from "../../quote.js";
import type { Parameter, WordPart } from "../../syntax/tree.js";
import { isExact, SOME_NUMBER, UNKNOWN } from "../marks.js";
import { withoutSecrets } from "../secrets.js";
import { ruleOutEmpty } from "../state/inherited.js";
import type { Shell } from "../state/shell.js";
import { type Data, mergeSources } from "../state/value.js";
import { attributesOf, variableValue, wordSeparators } from "../state/variables.js";
import { choose } from "../state/worlds.js";
import { EFFECT_FIELDS, type Span } from "../types.js";
import { evaluate } from "./arithmetic.js";
import { assign, clobber } from "./assign.js";
import { decodeEscapes } from "./escapes.js";
import { type Looked, lookUp } from "./lookup.js";
import { changeCase, replace, slice, trim } from "./transforms.js";
import { withFlags, withModifiers } from "./zsh-parameter.js";

export type ExpandParts = (shell: Shell, parts: readonly WordPart[], mode: "text" | "pattern") => Data;

/** A value, or the parts that stand in its place, as after `:-`. */
export type Expanded = Looked | { instead: readonly WordPart[] };

const NAMED_TRANSFORMS = new Map<string, (text: string) => string>([
  ["Q", shellQuote],
  ["U", (text) => changeCase(text, "^^")],
  ["u", (text) => changeCase(text, "^")],
  ["L", (text) => changeCase(text, ",,")],
  ["E", (text) => decodeEscapes(text, "format")],
]);

function divide(parts: readonly WordPart[], divider: string): [WordPart[], WordPart[] | undefined] {
  const index = parts.findIndex((part) => part.type === "literal" && part.text.includes(divider));
  const part = parts[index];
  if (part?.type !== "literal") return [[...parts], undefined];
  const at = part.text.indexOf(divider);
  return [
    [...parts.slice(0, index), { ...part, text: part.text.slice(0, at) }],
    [{ ...part, text: part.text.slice(at + 1) }, ...parts.slice(index + 1)],
  ];
}

function subject(shell: Shell, parameter: Parameter, span: Span, expand: ExpandParts): Looked {
  const { name, prefix, operator } = parameter;
  const subscript = parameter.subscript && expand(shell, parameter.subscript.parts, "text").text;
  if (operator === ":?" || operator === "?") ruleOutEmpty(shell, name);
  const looked = lookUp(shell, name, subscript, span);
  if (prefix === "#") {
    const [text = ""] = looked.items;
    const length = looked.list ? looked.items.length : [...text].length;
    const known = !looked.open && looked.items.every(isExact);
    return { items: [known ? String(length) : SOME_NUMBER], open: false, sources: withoutSecrets(looked.sources) };
  }
  if (prefix !== "!") return looked;
  if (looked.list && subscript !== undefined) {
    // zsh refuses this form. Indexes that fit its subscripts make the rest mean what it does in bash.
    const shift = shell.frame.dialect === "zsh" && !attributesOf(shell, name).includes("A");
    return {
      ...looked,
      items: (looked.keys ?? []).map((key) => (shift && isExact(key) ? String(Number(key) + 1) : key)),
    };
  }
  if (attributesOf(shell, name).includes("n")) return { ...looked, items: [variableValue(shell, name).text] };
  const listsNames = operator === "*" || (operator === "@" && !parameter.operand?.parts.length);
  return lookUp(shell, listsNames ? UNKNOWN : (looked.items[0] ?? ""), undefined, span);
}

function withDefault(shell: Shell, parameter: Parameter, looked: Looked, span: Span, expand: ExpandParts): Expanded {
  const { operator = "", name } = parameter;
  const parts = parameter.operand?.parts ?? [];
  const text = looked.items.join("");
  const countsEmpty = operator.startsWith(":");
  const isAssumed = name === "TMPDIR" && !shell.assigned.has(name);
  const mayBeMissing =
    isAssumed || (text.replaceAll(UNKNOWN, "") === "" && text !== "" && (countsEmpty || looked.open));
  const missing = mayBeMissing
    ? choose(shell, [false, true])
    : looked.items.length === 0 || (countsEmpty && text === "");
  const usesOperand = operator.endsWith("+") ? !missing : missing && !operator.endsWith("?");
  if (usesOperand && !operator.endsWith("=")) return { instead: parts };
  // Every branch counts as taken, so what the operand runs counts even when it is not used.
  const operand = expand(shell, parts, "text");
  if (!usesOperand && !operator.endsWith("+")) return looked;
  if (!usesOperand) return { ...looked, items: [], open: false, sources: withoutSecrets(looked.sources) };
  const subscript = parameter.subscript ? `[${expand(shell, parameter.subscript.parts, "text").text}]` : "";
  assign(shell, parameter.prefix ? UNKNOWN : name + subscript, operand, span);
  return { items: [operand.text], open: false, sources: operand.sources };
}

function substring(shell: Shell, parameter: Parameter, looked: Looked, span: Span, expand: ExpandParts): Looked {
  const [offset, length] = divide(parameter.operand?.parts ?? [], ":").map((parts) =>
    parts ? (evaluate(shell, expand(shell, parts, "text").text, span) ?? Number.NaN) : undefined,
  );
  const exact = !looked.open && looked.items.every(isExact);
  if (offset === undefined || Number.isNaN(offset) || Number.isNaN(length) || !exact) {
    // Any item may come first, or last.
    const first = isExact(looked.items[0] ?? UNKNOWN) ? [UNKNOWN] : [];
    return { ...looked, items: looked.list ? [...first, ...looked.items, UNKNOWN] : [UNKNOWN], open: true };
  }
  if (!looked.list) return { ...looked, items: [slice([...(looked.items[0] ?? "")], offset, length).join("")] };
  if (parameter.subscript || /^\w/.test(parameter.name)) {
    // The offset is an index, which an array with gaps may lack, and the length counts items.
    const indexes = looked.items.map((_, at) => (shell.frame.dialect === "zsh" ? at : Number(looked.keys?.[at])));
    if (indexes.some(Number.isNaN)) return { ...looked, items: [UNKNOWN, ...looked.items, UNKNOWN], open: true };
    const from = offset < 0 ? (indexes.at(-1) ?? -1) + 1 + offset : offset;
    const items = from < 0 ? [] : looked.items.filter((_, at) => (indexes[at] as number) >= from);
    return { ...looked, items: slice(items, 0, length) };
  }
  return { ...looked, items: slice([variableValue(shell, "0").text, ...looked.items], offset, length) };
}

export function expandParameter(shell: Shell, parameter: Parameter, expand: ExpandParts, quoted: boolean): Expanded {
  const span = shell.spanOf(parameter);
  const { flags } = parameter;
  const expanded = withOperator(shell, parameter, span, expand, quoted && !flags?.includes("@"));
  if (flags === undefined) return expanded;
  if (!("instead" in expanded)) return withFlags(shell, flags, expanded, quoted, span);
  const { sources } = expand(shell, expanded.instead, "text");
  return withFlags(shell, flags, { items: [UNKNOWN], open: true, sources }, quoted, span);
}

/** In double quotes, zsh joins a list before it changes it. */
function joinedInZsh(shell: Shell, looked: Looked, quoted: boolean): Looked {
  if (!quoted || looked.list !== "*" || looked.items.length < 2 || !shell.asZsh()) return looked;
  return { items: [looked.items.join(wordSeparators(shell).slice(0, 1))], open: looked.open, sources: looked.sources };
}

function afterColon(
  shell: Shell,
  parameter: Parameter,
  looked: Looked,
  span: Span,
  expand: ExpandParts,
  quoted: boolean,
): Looked {
  const parts = parameter.operand?.parts ?? [];
  const operand = (): string => expand(shell, parts, "text").text;
  // zsh's `${x::=value}` assigns.
  if (parts[0]?.type === "literal" && parts[0].text.startsWith(":=") && shell.asZsh()) clobber(shell, span);
  return (
    withModifiers(shell, parameter, () => joinedInZsh(shell, looked, quoted), operand) ??
    substring(shell, parameter, looked, span, expand)
  );
}

function withOperator(shell: Shell, parameter: Parameter, span: Span, expand: ExpandParts, quoted: boolean): Expanded {
  const looked = subject(shell, parameter, span, expand);
  const { operator } = parameter;
  const parts = parameter.operand?.parts ?? [];
  // A form that this bash rejects may run code in another shell: `${ cmd; }`, zsh's `${(e)x}`.
  if (parameter.name === "") shell.record.doubt("dynamic-code", EFFECT_FIELDS, span);
  if (operator === undefined) return looked;
  if (/^:?[-=+?]$/.test(operator)) return withDefault(shell, parameter, looked, span, expand);
  if (operator === ":") return afterColon(shell, parameter, looked, span, expand, quoted);

  const [first, second] = operator.startsWith("/") ? divide(parts, "/") : [parts];
  const operand = expand(shell, first, "pattern");
  const replacement = expand(shell, second ?? [], "text");
  if (operator === "@" && operand.text === "P") shell.record.doubt("dynamic-code", EFFECT_FIELDS, span);
  const transform = (text: string): string => {
    shell.budget.spendOnText(text.length * (operand.text.length + replacement.text.length + 8));
    if (/^[#%]/.test(operator)) return trim(text, operator, operand.text);
    if (operator.startsWith("/")) return replace(text, operator, operand.text, replacement.text);
    if (/^[\^,]/.test(operator)) return operand.text === "" && isExact(text) ? changeCase(text, operator) : UNKNOWN;
    return (operator === "@" && NAMED_TRANSFORMS.get(operand.text)?.(text)) || UNKNOWN;
  };
  const { list, open, items } = joinedInZsh(shell, looked, quoted);
  // zsh's patterns have groups and number ranges.
  const differs = first.some((part) => part.type === "literal" && /\(.*\)|<\d*-\d*>/s.test(part.text));
  const changed = differs && shell.asZsh() ? items.map(() => UNKNOWN) : items.map(transform);
  return { list, open, items: changed, sources: mergeSources(looked.sources, replacement.sources) };
}
