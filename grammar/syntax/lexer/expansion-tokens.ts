import type { Closers } from "./closers.js";
import { continued, spelled, token } from "./define.js";
import { enterArithmetic } from "./operator-tokens.js";
import { ListState, NO_MATCH, type Scan } from "./scan.js";
import { opensGroup, ZSH_PARAMETER_FLAGS, ZSH_VARIABLE } from "./zsh.js";

const VARIABLE = continued(/\$~(?:[A-Za-z_](?:~\w)*|[\d@*#?$!-])/);
// In `${#}`, `${#-x}` and `${!:-x}` the first character is the name. A `$` that opens something is none.
const PARAMETER_NAME = continued(
  /~(?:#(?=~(?:\w|[@*#?$!-]~\}))|!(?=~[\w@*#?]))?~(?:[A-Za-z_](?:~\w)*|\d(?:~\d)*|[@*#?!-]|\$(?!~[({['"$]))/,
);
const PARAMETER_OPERATOR = continued(/:~[-=+?]|#~#|%~%|\/~[/#%]|\^~\^|,~,|[-=+?#%/^,:@*\x7e]/);
const BACKTICKS = /`(?:[^`\\]|\\.)*`/sy;

/** `$name`. Its payload is the name. */
export const Variable = token("Variable", { starts: "$" }, (scan, offset) => {
  const end = Math.max(scan.match(offset, VARIABLE), scan.isZsh ? scan.match(offset, ZSH_VARIABLE) : NO_MATCH);
  if (end !== NO_MATCH) scan.payload = scan.joined(offset + 1, end);
  return end;
});

/** `${name`. Its payload is the name, after any `#` or `!` and zsh's flags. */
export const ParameterOpen = token("ParameterOpen", { starts: "$", push: "parameter" }, (scan, offset) => {
  const start = scan.spell(offset, "${");
  if (start === NO_MATCH) return NO_MATCH;
  scan.descend(offset);
  const parameter = scan.enter("parameter", offset, "vanish");
  const flagsEnd = scan.isZsh ? scan.match(start, ZSH_PARAMETER_FLAGS) : start;
  const end = Math.max(start, scan.match(flagsEnd, PARAMETER_NAME));
  parameter.stage = "name";
  if (end > start) parameter.next = scan.skip(end);
  scan.payload = scan.joined(start, end);
  return end;
});

export const ParameterOperator = token("ParameterOperator", { starts: "-=+?#%/^,:@*~" }, (scan, offset) => {
  const parameter = scan.enclosure;
  if (parameter.next !== offset) return NO_MATCH;
  const end = scan.match(offset, PARAMETER_OPERATOR);
  if (end === NO_MATCH) return NO_MATCH;
  const operator = scan.joined(offset, end);
  parameter.stage = "rest";
  // An offset is arithmetic, a default is quoted as the whole is, and a pattern has quoting of its own.
  if (operator === ":") parameter.singleQuotes = "vanish";
  else if (/[-=+?]/.test(operator) && parameter.parent?.singleQuotes !== "protect") parameter.singleQuotes = "stay";
  else parameter.singleQuotes = scan.inSubscript ? "vanish" : "protect";
  scan.payload = operator;
  return end;
});

function close(scan: Scan): void {
  scan.depth -= 1 + scan.enclosure.opened.length;
  scan.leave();
}

export const ParameterClose = spelled("ParameterClose", "}", { pop: true }, (scan, offset) => {
  if (scan.enclosure.strays > 0) scan.fail("a bracket is left open inside ${…}", offset);
  close(scan);
});

/** The payload of `LateSubstitution`. */
export interface LateCommands {
  start: number;
  closers: Closers;
}

/** A `$((` that does not end in a matching `))` is a substitution, which bash parses only when it runs it. */
export const LateSubstitution = token("LateSubstitution", { starts: "$" }, (scan, offset) => {
  const inner = scan.spell(offset, "$((") - 1;
  if (inner < 0) return NO_MATCH;
  const outer = scan.skip(offset + 1);
  const closer = scan.closerOf(outer);
  // A probe needs only the end, and so reads no nested arithmetic twice.
  if (scan.reading !== "probe" && scan.skip(scan.closerOf(inner) + 1) === closer) return NO_MATCH;
  scan.payload = { start: outer + 1, closers: scan.closers.from(outer + 1) } satisfies LateCommands;
  return closer + 1;
});

/** `$((` or `$[` */
export const ArithmeticOpen = token("ArithmeticOpen", { starts: "$", push: "arithmetic" }, (scan, offset) => {
  const end = Math.max(scan.spell(offset, "$(("), scan.spell(offset, "$["));
  if (end !== NO_MATCH) enterArithmetic(scan, offset, scan.text[end - 1] === "[" ? "]" : "))");
  return end;
});

export const ArithmeticClose = token("ArithmeticClose", { starts: ")]", pop: true }, (scan, offset) => {
  const { opened, closer, start } = scan.enclosure;
  const end = opened.length > 0 ? NO_MATCH : scan.spell(offset, closer);
  if (end === NO_MATCH) return NO_MATCH;
  if (closer === ")") scan.closers.set(start, offset);
  close(scan);
  return end;
});

function openList(scan: Scan, offset: number): void {
  scan.descend(offset);
  scan.list = new ListState(scan.list);
}

export const SubstitutionOpen = spelled("SubstitutionOpen", "$(", { push: "command" }, openList);

export const ProcessOpen = token("ProcessOpen", { starts: "<>=", push: "command" }, (scan, offset) => {
  // zsh's `=(…)` is `<(…)` by way of a file.
  if (scan.text[offset] === "=" && !(scan.isZsh && scan.enclosure.start === offset)) return NO_MATCH;
  const end = scan.spell(offset + 1, "(");
  if (end !== NO_MATCH) openList(scan, offset);
  return end;
});

/** Its payload says whether it stands right inside double quotes, where `\"` loses its backslash too. */
export const Backticks = token("Backticks", { starts: "`" }, (scan, offset) => {
  const end = scan.match(offset, BACKTICKS);
  if (end === NO_MATCH) scan.fail("this ` is never closed", offset);
  scan.payload = scan.enclosure.kind === "quotes";
  return end;
});

export const GlobOpen = token("GlobOpen", { starts: "?*+@!(", push: "glob" }, (scan, offset) => {
  const { kind, stage, wide } = scan.enclosure;
  const isBare = scan.text[offset] === "(";
  if (isBare && !opensGroup(scan, offset)) return NO_MATCH;
  const end = isBare ? offset + 1 : scan.spell(offset + 1, "(");
  if (end === NO_MATCH || kind === "regex" || (wide && stage === "subscript")) return NO_MATCH;
  scan.descend(offset);
  scan.enter("glob", offset, scan.inSubscript ? "vanish" : "protect").pair = "()";
  return end;
});

export const GlobBar = spelled("GlobBar", "|", {}, ({ enclosure }) => enclosure.opened.length === 0);
export const GlobClose = spelled(
  "GlobClose",
  ")",
  { pop: true },
  (scan) => scan.enclosure.opened.length === 0 && close(scan),
);
