import type { ExtendedGlob, Parameter, Word, WordPart } from "../../syntax/tree.js";
import { isExact, SOME_NUMBER, UNKNOWN } from "../marks.js";
import { baseName, parentOf, resolvePath } from "../paths.js";
import { type Field, fieldOf, type Shell } from "../state/shell.js";
import { type Data, NO_SOURCES } from "../state/value.js";
import { DEFAULT_IFS, variableValue } from "../state/variables.js";
import { choose } from "../state/worlds.js";
import { evaluate } from "./arithmetic.js";
import { expandBraces } from "./braces.js";
import { FieldBuilder } from "./builder.js";
import { expandParameter } from "./parameter.js";
import { substituteCommand, substituteProcess } from "./substitution.js";

const SPECIAL = /[{~*?[\uFDD0-\uFDD3]/;
const ASSIGNED = /^[a-z_]\w*\+?=/i;

/** How a part is read: within double quotes, as typed, or as the unquoted result of an expansion. */
type Context = "quoted" | "typed" | "result";

export function fieldSeparators(shell: Shell): string {
  const value = variableValue(shell, "IFS");
  return value.kind === "unset" ? DEFAULT_IFS : value.text;
}

function homeOf(shell: Shell, user: string): string {
  const { home } = shell.setting;
  if (user === "") return variableValue(shell, "HOME").text || home;
  if (user === "+" || user === "-") return variableValue(shell, user === "+" ? "PWD" : "OLDPWD").text;
  if (!/^[a-z_][\w.-]*$/i.test(user)) return UNKNOWN;
  if (user === baseName(home)) return home;
  return user === "root" ? "/root" : resolvePath(home === "/root" ? "/home" : parentOf(home), user);
}

/** A tilde is live at the start of a word, and in an assignment also after `=` and `:`. */
function withTildes(shell: Shell, parts: readonly WordPart[], assignment: boolean): readonly WordPart[] {
  if (!parts.some((part) => part.type === "literal" && part.text.includes("~"))) return parts;
  const named = parts[0]?.type === "literal" ? (ASSIGNED.exec(parts[0].text)?.[0].length ?? 0) : 0;
  const inList = assignment || named > 0;
  return parts.flatMap((part, index): WordPart[] => {
    if (part.type !== "literal") return [part];
    const pieces: WordPart[] = [];
    let from = 0;
    for (const { 0: prefix, index: at } of part.text.matchAll(inList ? /~[^/:]*/g : /^~[^/]*/g)) {
      const starts = (index === 0 && at === named) || (inList && part.text[at - 1] === ":");
      const runsOn = at + prefix.length === part.text.length && index < parts.length - 1;
      if (!starts || runsOn) continue;
      pieces.push({ ...part, text: part.text.slice(from, at) });
      pieces.push({ ...part, type: "quoted", text: homeOf(shell, prefix.slice(1)) });
      from = at + prefix.length;
    }
    return [...pieces, { ...part, text: part.text.slice(from) }];
  });
}

function addResult(shell: Shell, builder: FieldBuilder, text: string, context: Context): void {
  shell.budget.spendOnText(text.length);
  if (context === "quoted") builder.quoted(text);
  else builder.unquoted(text, () => fieldSeparators(shell));
}

function addParameter(shell: Shell, builder: FieldBuilder, parameter: Parameter, context: Context): void {
  const expanded = expandParameter(shell, parameter, expandParts);
  const quoted = context === "quoted";
  if ("instead" in expanded) {
    if (quoted) builder.quoted("");
    addParts(
      shell,
      builder,
      quoted ? expanded.instead : withTildes(shell, expanded.instead, false),
      quoted ? context : "result",
    );
    return;
  }
  const { items, list, open, sources } = expanded;
  builder.from(sources);
  if (list === undefined || builder.mode !== "fields" || (list === "*" && quoted)) {
    const joiner = list === "*" ? fieldSeparators(shell).slice(0, 1) : " ";
    addResult(shell, builder, items.join(joiner), context);
    return;
  }
  items.forEach((item, index) => {
    if (index > 0) builder.next();
    addResult(shell, builder, item, context);
    if (open && !isExact(item)) builder.mayRepeat();
  });
}

function addExtendedGlob(shell: Shell, builder: FieldBuilder, { operator, alternatives }: ExtendedGlob): void {
  if (builder.mode !== "fields" || operator === "!") {
    for (const { parts } of alternatives) expandParts(shell, parts, "text");
    builder.literal(builder.mode === "fields" ? "*" : UNKNOWN);
    return;
  }
  const chosen = choose(shell, operator === "?" || operator === "*" ? [...alternatives, undefined] : alternatives);
  addParts(shell, builder, chosen?.parts ?? [], "typed");
  builder.mayRepeat();
  if (chosen && (operator === "+" || operator === "*")) builder.literal("*");
}

function addParts(shell: Shell, builder: FieldBuilder, parts: readonly WordPart[], context: Context): void {
  for (const part of parts) {
    switch (part.type) {
      case "literal":
        if (context === "typed") builder.literal(part.text);
        else addResult(shell, builder, part.text, context);
        break;
      case "quoted":
        builder.quoted(part.text);
        break;
      case "double-quoted":
        if (part.parts.length === 0) builder.quoted("");
        addParts(shell, builder, part.parts, "quoted");
        break;
      case "parameter":
        addParameter(shell, builder, part, context);
        break;
      case "command-substitution": {
        const { text, sources } = substituteCommand(shell, part);
        builder.from(sources);
        addResult(shell, builder, text, context);
        break;
      }
      case "process-substitution":
        builder.quoted(substituteProcess(shell, part));
        break;
      case "arithmetic-expansion":
        builder.quoted(String(evaluateWord(shell, part.expression, builder) ?? SOME_NUMBER));
        break;
      case "extended-glob":
        addExtendedGlob(shell, builder, part);
        break;
    }
  }
}

function expandParts(shell: Shell, parts: readonly WordPart[], mode: "text" | "pattern", assignment = false): Data {
  const builder = new FieldBuilder(mode);
  addParts(shell, builder, withTildes(shell, parts, assignment), "typed");
  builder.next();
  return { text: builder.fields[0]?.text ?? "", sources: builder.sources };
}

export function evaluateWord(shell: Shell, word: Word, builder?: FieldBuilder): number | undefined {
  const expression = new FieldBuilder("text");
  addParts(shell, expression, word.parts, "typed");
  expression.next();
  builder?.from(expression.sources);
  return evaluate(shell, expression.fields[0]?.text ?? "", shell.spanOf(word));
}

/** A word as one string, as in an assignment, a `case` or a here-document. */
export function expandText(shell: Shell, word: Word, assignment = false): Field {
  shell.budget.spend(1);
  const plain = plainText(word.parts);
  if (plain !== undefined && isExact(plain)) return fieldOf(plain, NO_SOURCES, shell.spanOf(word), word);
  const { text, sources } = expandParts(shell, word.parts, "text", assignment);
  return fieldOf(text, sources, shell.spanOf(word), word);
}

/** Most words expand to themselves. */
function plainText(parts: readonly WordPart[]): string | undefined {
  const only = parts.length === 1 ? parts[0] : undefined;
  if (only?.type === "double-quoted") return plainText(only.parts);
  return only?.type === "quoted" || (only?.type === "literal" && !SPECIAL.test(only.text)) ? only.text : undefined;
}

/** Adds the arguments that a word expands to. */
export function expandFields(shell: Shell, word: Word, fields: Field[] = []): Field[] {
  const span = shell.spanOf(word);
  const plain = plainText(word.parts);
  shell.budget.spend(1);
  if (plain !== undefined) {
    fields.push(fieldOf(plain, NO_SOURCES, span, word));
    return fields;
  }
  for (const parts of expandBraces(word.parts, shell.budget)) {
    const builder = new FieldBuilder("fields");
    addParts(shell, builder, withTildes(shell, parts, false), "typed");
    builder.next();
    shell.budget.spend(builder.fields.length / 2);
    for (const { text, spread } of builder.fields) fields.push(fieldOf(text, builder.sources, span, word, spread));
  }
  return fields;
}
