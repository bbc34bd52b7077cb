import { delimitedEnd } from "../shared/regex-end.js";

export interface AwkToken {
  /** A `value` is a number or a regex. */
  kind: "name" | "string" | "value" | "mark";
  /** For a string, what stands between the quotes. */
  text: string;
}

export interface AwkTokens {
  tokens: AwkToken[];
  /** False if something was not a token; `tokens` then stops there. */
  complete: boolean;
  /** Awks disagree on where one of its regexes starts or ends. */
  ambiguous: boolean;
}

const SKIPPED = /[ \t\r]+|\\\r?\n|#[^\n]*/y;
const NAME = /[A-Za-z_]\w*/y;
const NUMBER = /0[xX][\da-fA-F]+|(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?/y;
const MARK = /\|\||&&|\|&|>>|\+\+|--|\*\*=?|!~|[-+*/%^<>=!]=?|[\n{}()[\];,?:~$|@]/y;

/** An operand follows these words, so a slash after one opens a regex. */
const STATEMENT_WORDS = new Set(["print", "printf", "return", "exit", "do", "else", "in"]);
const CONDITION_WORDS = new Set(["if", "while", "for", "switch"]);
const OPERAND_ENDS = new Set([")", "]", "++", "--"]);
/** After these, some awks divide and others open a regex. */
const BEFORE_EITHER = new Set(["++", "--", "length", "getline", "case", "$"]);

export const endsOperand = (token: AwkToken | undefined): boolean =>
  token !== undefined &&
  (token.kind === "mark" ? OPERAND_ENDS.has(token.text) : token.kind !== "name" || !STATEMENT_WORDS.has(token.text));

function match(pattern: RegExp, program: string, at: number): string | undefined {
  pattern.lastIndex = at;
  return pattern.exec(program)?.[0];
}

export function awkTokens(program: string): AwkTokens {
  const tokens: AwkToken[] = [];
  const opensCondition: boolean[] = [];
  let afterCondition = false;
  let ambiguous = false;

  for (let at = 0; at < program.length; ) {
    const skipped = match(SKIPPED, program, at);
    if (skipped) {
      at += skipped.length;
      continue;
    }
    const previous = tokens.at(-1);
    const char = program[at];
    if (char === "/" && previous?.kind !== "string") {
      ambiguous ||= afterCondition || BEFORE_EITHER.has(previous?.text ?? "");
    }
    if (char === "/" && program[at + 1] === "=") ambiguous = true;

    if (char === '"' || (char === "/" && (afterCondition || !endsOperand(previous)))) {
      const end = delimitedEnd(program, at + 1, char, char === "/");
      if (end < 0) return { tokens, complete: false, ambiguous };
      const text = program.slice(at + 1, end - 1);
      if (char === "/") ambiguous ||= endsElsewhere(text);
      tokens.push(char === '"' ? { kind: "string", text } : { kind: "value", text: "" });
      afterCondition = false;
      at = end;
      continue;
    }

    const name = match(NAME, program, at);
    const number = name ? undefined : match(NUMBER, program, at);
    const text = name ?? number ?? match(MARK, program, at);
    if (!text) return { tokens, complete: false, ambiguous };
    if (text === "(") opensCondition.push(previous?.kind === "name" && CONDITION_WORDS.has(previous.text));
    afterCondition = text === ")" && opensCondition.pop() === true;
    tokens.push({ kind: name ? "name" : number ? "value" : "mark", text });
    at += text.length;
  }
  return { tokens, complete: true, ambiguous };
}

/** Older awks end a regex at a slash in brackets, and some let a backslash escape the closing bracket. */
const endsElsewhere = (regex: string): boolean =>
  delimitedEnd(`${regex}/`, 0, "/", false) !== regex.length + 1 || hasUnevenBrackets(regex);

function hasUnevenBrackets(regex: string): boolean {
  let depth = 0;
  for (let at = 0; at < regex.length; at++) {
    if (regex[at] === "\\") at++;
    else if (regex[at] === "[") depth++;
    else if (regex[at] === "]" && --depth < 0) return true;
  }
  return depth !== 0;
}
