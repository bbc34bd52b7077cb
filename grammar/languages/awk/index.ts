import { isKnown } from "../../effects/marks.js";
import type { Language } from "../language.js";
import { filterLanguage, noReach, reaches, type ScriptReach, withoutRepeats } from "../shared/reach.js";
import { type AwkToken, awkTokens, endsOperand } from "./tokens.js";

/** A program without any of these is harmless however it is cut into tokens. */
const MAY_REACH = /system|getline|extension|ARG[CV]|SYMTAB|ENVIRON|[>|@]/;
/** gawk opens a connection for such a name. */
const SOCKET = /^\/inet[46]?\//;
const TARGET_ENDS = new Set([";", "\n", "}", ")"]);
const COMPARISONS = new Set(["==", "!=", "<", ">", "<=", ">=", "~", "!~"]);
const EXPRESSION_STARTS = new Set([";", "\n", "{", "(", "&&", "||"]);
const SIMPLE_ESCAPES: Record<string, string> = { '"': '"', "\\": "\\", "/": "/", n: "\n", t: "\t" };

/** What is open at one depth of brackets: there, `>` or `<` redirects instead of comparing. */
interface Level {
  printing: boolean;
  getting: boolean;
}

export const awk: Language = filterLanguage(readAwk);

/** Reads an awk program as gawk, mawk, BusyBox and the BSD awk would. */
export function readAwk(program: string): ScriptReach {
  const reach = noReach();
  const { tokens, complete, ambiguous } = awkTokens(program);
  if (!complete || !isKnown(program) || (ambiguous && MAY_REACH.test(program))) reach.followed = false;

  const outer: Level[] = [];
  let level: Level = { printing: false, getting: false };
  for (const [at, { kind, text }] of tokens.entries()) {
    if (kind === "name") {
      if (text === "print" || text === "printf") level.printing = true;
      else if (text === "getline") level.getting = true;
      else readName(tokens, at, reach);
    }
    if (kind !== "mark") continue;

    if (text === "(" || text === "[") {
      outer.push(level);
      level = { printing: false, getting: false };
    } else if (text === ")" || text === "]") level = outer.pop() ?? level;
    else if (endsStatement(tokens, at)) level = { printing: false, getting: false };
    else if (text === "@") reach.followed = false;
    else if (text === "|" || text === "|&") reaches(reach, "commands", pipedCommand(tokens, at));
    else if (level.printing && (text === ">" || text === ">>")) reaches(reach, "writes", literalAt(tokens, at + 1));
    else if (level.getting && text === "<") reaches(reach, "reads", inputAt(tokens, at + 1));
  }
  const { reads, writes, commands } = reach;
  if ([...reads, ...writes, ...commands].some((target) => SOCKET.test(target))) reach.followed = false;
  // gawk passes a change of its variables on to its commands.
  if (commands.length > 0 && tokens.some(({ kind, text }) => kind === "name" && text === "ENVIRON"))
    reach.followed = false;
  return withoutRepeats(reach);
}

function readName(tokens: readonly AwkToken[], at: number, reach: ScriptReach): void {
  const name = tokens[at]?.text;
  if (name === "system") reaches(reach, "commands", literalAt(tokens, at + 2));
  else if (name === "SYMTAB" || (name === "extension" && markAt(tokens, at + 1) === "(")) reach.followed = false;
  else if ((name === "ARGV" || name === "ARGC") && !isOnlyCompared(tokens, at)) reach.followed = false;
  else if (name === "ENVIRON" && tokens[at + 2]?.kind !== "string") reaches(reach, "reads", "/proc/self/environ");
}

/** As in `FILENAME == ARGV[1]`. Any other use may change which files are opened. */
function isOnlyCompared(tokens: readonly AwkToken[], at: number): boolean {
  const isIndexed = markAt(tokens, at + 1) === "[";
  if (isIndexed && markAt(tokens, at + 3) !== "]") return false;
  const before = markAt(tokens, at - 1);
  const after = markAt(tokens, at + (isIndexed ? 4 : 1));
  const neighbours = [before, after];
  return (
    neighbours.some((mark) => COMPARISONS.has(mark)) &&
    neighbours.every((mark) => COMPARISONS.has(mark) || EXPRESSION_STARTS.has(mark) || TARGET_ENDS.has(mark))
  );
}

function endsStatement(tokens: readonly AwkToken[], at: number): boolean {
  const mark = markAt(tokens, at);
  if (mark !== "\n") return mark === ";" || mark === "{" || mark === "}";
  const previous = tokens[at - 1];
  return endsOperand(previous) || previous?.text === "print";
}

function pipedCommand(tokens: readonly AwkToken[], at: number): string | undefined {
  if (tokens[at + 1]?.text !== "getline") return literalAt(tokens, at + 1);
  return EXPRESSION_STARTS.has(markAt(tokens, at - 2)) ? stringValue(tokens[at - 1]) : undefined;
}

/** The string at `at`, if nothing is joined to it. */
const literalAt = (tokens: readonly AwkToken[], at: number): string | undefined =>
  TARGET_ENDS.has(markAt(tokens, at + 1)) ? stringValue(tokens[at]) : undefined;

/** As in `while (getline < "list" > 0)`. */
const inputAt = (tokens: readonly AwkToken[], at: number): string | undefined =>
  COMPARISONS.has(markAt(tokens, at + 1)) ? stringValue(tokens[at]) : literalAt(tokens, at);

/** Undefined if it has an escape that awks read differently. */
function stringValue(token: AwkToken | undefined): string | undefined {
  if (token?.kind !== "string" || token.text.replace(/\\[1-7"\\/nt]|\\0(?=[1-7])/g, "").includes("\\"))
    return undefined;
  return token.text.replace(/\\([0-7]{1,3}|.)/gs, (whole, escaped: string) =>
    /^[0-7]/.test(escaped)
      ? String.fromCharCode(Number.parseInt(escaped, 8) & 0xff)
      : (SIMPLE_ESCAPES[escaped] ?? whole),
  );
}

/** Both ends of the program count as line ends. */
function markAt(tokens: readonly AwkToken[], at: number): string {
  const token = tokens[at];
  if (token === undefined) return "\n";
  return token.kind === "mark" ? token.text : "";
}
