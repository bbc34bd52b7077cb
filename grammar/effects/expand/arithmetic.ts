// Shell arithmetic over values that may be unknown. It matters because it names files, and because it assigns.

import { MAX_NESTING } from "../../limits.js";
import { isExact, SOME_NUMBER, UNKNOWN } from "../marks.js";
import { ownValue } from "../state/own-variables.js";
import type { Shell } from "../state/shell.js";
import { anyValue, NO_SOURCES, stamped, textValue } from "../state/value.js";
import { referent, storeVariable, variableKey, variableValue } from "../state/variables.js";
import { EFFECT_FIELDS, type Span } from "../types.js";

type Result = number | undefined;

const truth = (holds: boolean): number => (holds ? 1 : 0);
const onBits =
  (operate: (left: bigint, right: bigint) => bigint) =>
  (left: number, right: number): number =>
    Number(operate(BigInt(left), BigInt(right)));

const BINARY = new Map<string, [precedence: number, operate: (left: number, right: number) => number]>([
  ["|", [1, onBits((left, right) => left | right)]],
  ["^", [2, onBits((left, right) => left ^ right)]],
  ["&", [3, onBits((left, right) => left & right)]],
  ["==", [4, (left, right) => truth(left === right)]],
  ["!=", [4, (left, right) => truth(left !== right)]],
  ["<", [5, (left, right) => truth(left < right)]],
  [">", [5, (left, right) => truth(left > right)]],
  ["<=", [5, (left, right) => truth(left <= right)]],
  [">=", [5, (left, right) => truth(left >= right)]],
  ["<<", [6, (left, right) => left * 2 ** right]],
  [">>", [6, (left, right) => Math.floor(left / 2 ** right)]],
  ["+", [7, (left, right) => left + right]],
  ["-", [7, (left, right) => left - right]],
  ["*", [8, (left, right) => left * right]],
  ["/", [8, (left, right) => Math.trunc(left / right)]],
  ["%", [8, (left, right) => left % right]],
  ["**", [9, (left, right) => left ** right]],
]);
const UNARY = new Map<string, (operand: number) => number>([
  ["-", (operand) => -operand],
  ["+", (operand) => operand],
  ["!", (operand) => truth(operand === 0)],
  ["~", (operand) => -operand - 1],
]);

const TOKEN = /[\w#]+|\+\+|--|\*\*|&&|\|\||(?:<<|>>|[-+*/%&|^<>=!])=?|\S/g;
const NAME = /^[a-z_]\w*$/i;
const ASSIGNMENT = /^(?:<<|>>|[-+*/%&|^])?=$/;
const ASSIGNS = /(?<![=!<>])=(?!=)|<<=|>>=|\+\+|--/;

/** zsh reads `010` as ten, and binds shifts and bit operators tighter than any other. */
function isOtherwiseInZsh(tokens: readonly string[]): boolean {
  if (tokens.some((token) => /^0\d/.test(token))) return true;
  const operators = new Set(tokens.filter((token) => BINARY.has(token)));
  return operators.size > 1 && ["<<", ">>", "&", "|", "^"].some((operator) => operators.has(operator));
}

class NotFollowed extends Error {}

function apply(operator: string, left: Result, right: Result): Result {
  if (left === undefined || right === undefined) return undefined;
  const result = BINARY.get(operator)?.[1](left, right);
  return Number.isSafeInteger(result) ? result : undefined;
}

function numberOf(token: string): Result {
  const [, base, digits = ""] = /^(?:(\d+)#)?(.*)$/.exec(token) ?? [];
  const radix = base ? Number(base) : /^0\d/.test(digits) ? 8 : undefined;
  const value = radix ? Number.parseInt(digits, radix) : Number(digits);
  return Number.isSafeInteger(value) ? value : undefined;
}

/** Straight-line expressions only: one with `&&`, `||`, `?:` or a subscript is not followed. */
class Evaluation {
  private at = 0;

  constructor(
    private readonly shell: Shell,
    private readonly tokens: readonly string[],
    private readonly span: Span,
    private depth: number,
  ) {}

  all(): Result {
    const value = this.tokens.length === 0 ? 0 : this.sequence();
    if (this.at < this.tokens.length) throw new NotFollowed();
    return value;
  }

  private sequence(): Result {
    let value = this.binary(0);
    while (this.tokens[this.at] === ",") {
      this.at++;
      value = this.binary(0);
    }
    return value;
  }

  private binary(above: number): Result {
    if (++this.depth > MAX_NESTING) throw new NotFollowed();
    let left = this.operand();
    for (;;) {
      const operator = this.tokens[this.at] ?? "";
      const precedence = BINARY.get(operator)?.[0] ?? 0;
      if (precedence <= above) break;
      this.at++;
      left = apply(operator, left, this.binary(operator === "**" ? precedence - 1 : precedence));
    }
    this.depth--;
    return left;
  }

  private operand(): Result {
    const token = this.tokens[this.at++] ?? "";
    const unary = UNARY.get(token);
    if (unary) {
      const value = this.binary(Number.POSITIVE_INFINITY);
      return value === undefined ? undefined : unary(value);
    }
    if (token === "(") {
      const value = this.sequence();
      if (this.tokens[this.at++] !== ")") throw new NotFollowed();
      return value;
    }
    if (/^\d/.test(token)) return numberOf(token);
    if (token !== "++" && token !== "--") return this.variable(token);
    const name = this.tokens[this.at++] ?? "";
    return this.assign(name, apply(token.slice(1), this.read(name), 1));
  }

  private variable(name: string): Result {
    const next = this.tokens[this.at] ?? "";
    if (next === "++" || next === "--") {
      this.at++;
      const value = this.read(name);
      this.assign(name, apply(next.slice(1), value, 1));
      return value;
    }
    if (!ASSIGNMENT.test(next)) return this.read(name);
    this.at++;
    if (next === "=") return this.assign(name, this.binary(0));
    return this.assign(name, apply(next.slice(0, -1), this.read(name), this.binary(0)));
  }

  private target(name: string): string {
    const target = referent(this.shell, name);
    if (!NAME.test(target)) throw new NotFollowed();
    return target;
  }

  private read(name: string): Result {
    if (ownValue(this.shell, name)) return undefined;
    return evaluate(this.shell, variableValue(this.shell, this.target(name)).text, this.span, this.depth + 1);
  }

  private assign(name: string, value: Result): Result {
    storeVariable(this.shell, this.target(name), textValue(value === undefined ? SOME_NUMBER : String(value)));
    return value;
  }
}

/** Bash expands a subscript when it evaluates it, so `a[$(…)]` runs even when it comes from quoted text. */
export function doubtHiddenCode(shell: Shell, text: string, span: Span): void {
  if (text.includes("[") && /\$\(|`/.test(text)) shell.record.doubt("dynamic-code", EFFECT_FIELDS, span);
}

function giveUp(
  shell: Shell,
  text: string,
  tokens: readonly string[],
  span: Span,
  assigned = anyValue(NO_SOURCES),
): undefined {
  for (const name of new Set(tokens.filter((token) => NAME.test(token)))) {
    const key = variableKey(referent(shell, name));
    const held = shell.store.get(key).flatMap((value) => [value.text, ...(value.items?.values() ?? [])]);
    shell.budget.spend(held.length);
    for (const value of held) doubtHiddenCode(shell, value, span);
    if (ASSIGNS.test(text)) shell.store.add(key, [stamped(assigned, shell.clock)]);
  }
  return undefined;
}

/** The value of `text`, with its assignments carried out. Undefined when it is not known. */
export function evaluate(shell: Shell, text: string, span: Span, depth = 0): Result {
  if (text === UNKNOWN || text === SOME_NUMBER || depth > MAX_NESTING) return undefined;
  doubtHiddenCode(shell, text, span);
  const tokens = text.match(TOKEN) ?? [];
  shell.budget.spend(tokens.length / 4);
  if (!isExact(text) || /&&|\|\||[?[]/.test(text)) return giveUp(shell, text, tokens, span);
  try {
    if (shell.mayBeZsh && isOtherwiseInZsh(tokens) && shell.asZsh())
      return giveUp(shell, text, tokens, span, textValue(SOME_NUMBER));
    return new Evaluation(shell, tokens, span, depth).all();
  } catch (error) {
    if (error instanceof NotFollowed) return giveUp(shell, text, tokens, span);
    throw error;
  }
}
