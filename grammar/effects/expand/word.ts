import type { ExtendedGlob, Parameter, Word, WordPart } from "../../syntax/tree.js";
import { isExact, isKnown, SOME_NUMBER, UNKNOWN } from "../marks.js";
import { type Arg, argOf, type Shell } from "../state/shell.js";
import { type Data, NO_SOURCES } from "../state/value.js";
import { wordSeparators } from "../state/variables.js";
import { choose } from "../state/worlds.js";
import { evaluate } from "./arithmetic.js";
import { expandBraces } from "./braces.js";
import { ArgBuilder } from "./builder.js";
import { expandParameter } from "./parameter.js";
import { substituteCommand, substituteProcess } from "./substitution.js";
import { homeOf, withTildes } from "./tildes.js";
import { addQualifiers, withProgramPath, withRangesFilledIn, withSuffixesJoined } from "./zsh-words.js";

const SPECIAL = /^=|[{~*?[<\uFDD0-\uFDD3]/;
const PATTERN_CHARACTER = /[*?[]/;
const NUMBER_RANGE = /<\d*-\d*>/g;

/** How a part is read: within double quotes, as typed, or as the unquoted result of an expansion. */
type Context = "quoted" | "typed" | "result";

function addResult(shell: Shell, builder: ArgBuilder, text: string, context: Context): void {
  shell.budget.spendOnText(text.length);
  if (context === "quoted") builder.quoted(text);
  else builder.unquoted(text, () => wordSeparators(shell));
}

/** Whether bash would split the text, or take it for a pattern. */
function isLiveUnquoted(shell: Shell, { mode }: ArgBuilder, text: string): boolean {
  if (mode === "text" || !shell.mayBeZsh) return false;
  if (PATTERN_CHARACTER.test(text)) return true;
  const separators = mode === "args" ? wordSeparators(shell) : "";
  return !isKnown(separators) || [...separators].some((separator) => text.includes(separator));
}

/** zsh splits a value only for `${=x}`, and takes it for a pattern only for `${~x}`. */
function addValue(shell: Shell, builder: ArgBuilder, text: string, context: Context, flags = ""): void {
  const signs = flags.slice(flags.lastIndexOf(")") + 1);
  const [splits, isPattern] = [/(?<!=)=(?!=)/.test(signs), /(?<!~)~(?!~)/.test(signs) && context !== "quoted"];
  if (!splits && !isPattern && (context === "quoted" || !isLiveUnquoted(shell, builder, text) || !shell.asZsh())) {
    addResult(shell, builder, text, context);
    return;
  }
  shell.budget.spendOnText(text.length);
  const value = isPattern ? text.replace(splits ? /(?<!\S)~(?![^/\s])/g : /^~(?![^/])/, () => homeOf(shell, "")) : text;
  if (splits) builder.unquoted(value, () => wordSeparators(shell), isPattern);
  else if (isPattern) builder.literal(value);
  else builder.whole(value);
}

function addParameter(shell: Shell, builder: ArgBuilder, parameter: Parameter, context: Context): void {
  const expanded = expandParameter(shell, parameter, expandParts, context === "quoted");
  const quoted = context === "quoted";
  if ("instead" in expanded) {
    if (quoted) builder.quoted("");
    addParts(
      shell,
      builder,
      quoted ? expanded.instead : withTildes(shell, expanded.instead, false, expandParts),
      quoted ? context : "result",
    );
    return;
  }
  const { items, list, open, sources } = expanded;
  builder.from(sources);
  if (list === undefined || builder.mode !== "args" || (list === "*" && quoted)) {
    const joiner = list === "*" ? wordSeparators(shell).slice(0, 1) : " ";
    addValue(shell, builder, items.join(joiner), context, parameter.flags);
    return;
  }
  items.forEach((item, index) => {
    if (index > 0) builder.next();
    addValue(shell, builder, item, context, parameter.flags);
    if (open && !isExact(item)) builder.mayRepeat();
  });
}

/** In zsh, a group that ends the word and has no `|` holds qualifiers, and what stands before a group is no operator. */
function addZshGroup(shell: Shell, builder: ArgBuilder, group: ExtendedGlob, endsWord: boolean): boolean {
  const { operator, alternatives } = group;
  const [only] = alternatives;
  if (endsWord && alternatives.length === 1 && only?.parts.every(({ type }) => type !== "extended-glob")) {
    if (addQualifiers(shell, builder, group, expandParts(shell, only.parts, "text").text)) return true;
    if (operator !== "(") return false;
  }
  if (operator !== "(") builder.literal(operator);
  addParts(shell, builder, choose(shell, alternatives).parts, "typed");
  // Each alternative that matches is a word of its own, so none can be given its place among the others.
  if (alternatives.length > 1) builder.literal(choose(shell, ["", "*"]));
  return true;
}

function addExtendedGlob(shell: Shell, builder: ArgBuilder, group: ExtendedGlob, endsWord: boolean): void {
  const { operator, alternatives } = group;
  if (builder.mode === "args" && shell.asZsh() && addZshGroup(shell, builder, group, endsWord)) return;
  if (builder.mode !== "args" || operator === "!") {
    for (const { parts } of alternatives) expandParts(shell, parts, "text");
    builder.literal(builder.mode === "args" ? "*" : UNKNOWN);
    return;
  }
  // A pattern that matches nothing stays as it was typed.
  if (choose(shell, [false, true])) {
    builder.quoted(`${operator}(${alternatives.map(({ parts }) => expandParts(shell, parts, "text").text).join("|")})`);
    return;
  }
  const chosen = choose(shell, operator === "?" || operator === "*" ? [...alternatives, undefined] : alternatives);
  addParts(shell, builder, chosen?.parts ?? [], "typed");
  builder.mayRepeat();
  if (chosen && (operator === "+" || operator === "*")) builder.literal("*");
}

function addParts(shell: Shell, builder: ArgBuilder, given: readonly WordPart[], context: Context): void {
  const parts = given.length > 1 && shell.mayBeZsh ? withSuffixesJoined(shell, given) : given;
  for (const part of parts) {
    switch (part.type) {
      case "literal":
        if (builder.mode === "args" && context !== "quoted" && shell.frame.dialect === "zsh")
          builder.literal(part.text.replace(NUMBER_RANGE, "[0-9]*"));
        else if (context === "typed") builder.literal(part.text);
        else {
          // zsh does not split what is typed after `:-`.
          if (context === "result" && isLiveUnquoted(shell, builder, part.text)) shell.asZsh();
          addResult(shell, builder, part.text, context);
        }
        break;
      case "quoted":
        builder.quoted(part.text);
        break;
      case "double-quoted":
        if (part.parts.length === 0) builder.quoted("");
        // zsh has no `$"…"`.
        if (shell.frame.origin.text.startsWith('$"', part.start) && shell.asZsh()) builder.quoted("$");
        addParts(shell, builder, part.parts, "quoted");
        break;
      case "parameter":
        addParameter(shell, builder, part, context);
        break;
      case "command-substitution": {
        const { text, sources } = substituteCommand(shell, part);
        builder.from(sources);
        if (context !== "quoted" && builder.mode !== "text" && PATTERN_CHARACTER.test(text) && shell.asZsh())
          addValue(shell, builder, text, context, builder.mode === "args" ? "=" : "");
        else addResult(shell, builder, text, context);
        break;
      }
      case "process-substitution":
        builder.quoted(substituteProcess(shell, part));
        break;
      case "arithmetic-expansion":
        builder.quoted(String(evaluateWord(shell, part.expression, builder) ?? SOME_NUMBER));
        break;
      case "extended-glob":
        addExtendedGlob(shell, builder, part, part === parts.at(-1));
        break;
    }
  }
}

function expandParts(shell: Shell, parts: readonly WordPart[], mode: "text" | "pattern", assignment = false): Data {
  const builder = new ArgBuilder(mode);
  addParts(
    shell,
    builder,
    withTildes(shell, assignment ? withProgramPath(shell, parts) : parts, assignment, expandParts),
    "typed",
  );
  builder.next();
  return { text: builder.argv[0]?.text ?? "", sources: builder.sources };
}

export function evaluateWord(shell: Shell, word: Word, builder?: ArgBuilder): number | undefined {
  const expression = new ArgBuilder("text");
  addParts(shell, expression, word.parts, "typed");
  expression.next();
  builder?.from(expression.sources);
  return evaluate(shell, expression.argv[0]?.text ?? "", shell.spanOf(word));
}

/** A word as one string, as in an assignment, a `case` or a here-document. */
export function expandText(shell: Shell, word: Word, assignment = false): Arg {
  shell.budget.spend(1);
  const plain = plainText(word.parts);
  if (plain !== undefined && isExact(plain)) return argOf(plain, NO_SOURCES, shell.spanOf(word), word);
  const { text, sources } = expandParts(shell, word.parts, "text", assignment);
  return argOf(text, sources, shell.spanOf(word), word);
}

/** A word as a pattern, in which unquoted glob characters are live. */
export const expandPattern = (shell: Shell, word: Word): string => expandParts(shell, word.parts, "pattern").text;

/** Most words expand to themselves. */
function plainText(parts: readonly WordPart[]): string | undefined {
  const only = parts.length === 1 ? parts[0] : undefined;
  // Text that starts further in is that of `$"…"`.
  if (only?.type === "double-quoted")
    return only.parts[0]?.start === only.start + 1 ? plainText(only.parts) : undefined;
  return only?.type === "quoted" || (only?.type === "literal" && !SPECIAL.test(only.text)) ? only.text : undefined;
}

/** Adds the arguments that a word expands to. */
export function expandToArgs(shell: Shell, word: Word, argv: Arg[] = []): Arg[] {
  const span = shell.spanOf(word);
  const plain = plainText(word.parts);
  shell.budget.spend(1);
  if (plain !== undefined) {
    argv.push(argOf(plain, NO_SOURCES, span, word));
    return argv;
  }
  for (const parts of expandBraces(shell, withRangesFilledIn(shell, word.parts, expandParts))) {
    const builder = new ArgBuilder("args");
    addParts(shell, builder, withTildes(shell, withProgramPath(shell, parts), false, expandParts), "typed");
    builder.next();
    shell.budget.spend(builder.argv.length / 2);
    for (const { text, spread } of builder.argv) argv.push(argOf(text, builder.sources, span, word, spread));
  }
  return argv;
}
