// The expressions of a justfile, worked out as they are read.
import { isExact, UNKNOWN } from "../../effects/marks.js";
import { baseName, parentOf, resolvePath } from "../../effects/paths.js";
import { shellQuote } from "../../quote.js";
import type { Choose } from "../choices.js";
import { CannotFollow } from "../runner.js";

/** What an expression can ask of its surroundings. */
export interface Context {
  file: string;
  folder: string;
  startFolder: string;
  choose: Choose;
  value(name: string): string;
  inherited(name: string): string | undefined;
  output(command: string, words?: string[]): string;
}

const STRING = String.raw`x?(?:'''[^]*?'''|"""[^]*?"""|'[^']*'|"(?:\\[^]|[^"\\])*"?)|${"```[^]*?```|`[^`]*`"}`;
export const TOKEN = new RegExp(String.raw`${STRING}|#.*|\\\r?\n|[A-Za-z_][\w-]*|:=|::|[=!]=|[=!]~|&&|\|\||\n|\S`, "g");
export const isName = (token: string | undefined): token is string => /^[A-Za-z_][\w-]*$/.test(token ?? "");

const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "\r", "\n": "" };
const MAX_LENGTH = 1_000_000;
const MAX_DEPTH = 100;

type BuiltIn = (context: Context, ...texts: string[]) => string;

const joined = (...paths: string[]): string =>
  paths.reduce((left, path) => (path[0] === "/" ? path : `${left}/${path}`));
const inherited: BuiltIn = (context, name = "", otherwise) => {
  const value = context.inherited(name);
  return (value === UNKNOWN ? undefined : value) ?? otherwise ?? UNKNOWN;
};

/** Any other function gives unknown text. */
const FUNCTIONS = new Map<string, BuiltIn>(
  Object.entries<BuiltIn>({
    env: inherited,
    env_var: inherited,
    env_var_or_default: inherited,
    home_dir: (context) => inherited(context, "HOME"),
    justfile: ({ file }) => file,
    justfile_dir: ({ file }) => parentOf(file),
    invocation_dir: ({ startFolder }) => startFolder,
    just_executable: () => "just",
    absolute_path: ({ folder }, path = "") => resolvePath(folder, path),
    parent_dir: (_, path = "") => parentOf(path),
    file_name: (_, path = "") => baseName(path),
    join: (_, first = "", ...paths) => joined(first, ...paths),
    quote: (_, text = "") => shellQuote(text),
    trim: (_, text = "") => text.trim(),
    lowercase: (_, text = "") => text.toLowerCase(),
    uppercase: (_, text = "") => text.toUpperCase(),
    replace: (_, text = "", from = "", to = "") =>
      text.length * to.length > MAX_LENGTH ? UNKNOWN : text.split(from).join(to),
    require: (_, name = "") => name,
    which: (_, name = "") => name,
    shell: (context, command = "", ...words) => context.output(command, words),
  }),
);

/** Gives a value when it is called, so that a branch which is not taken runs nothing. */
export type Expression = (context: Context) => string;

function literal(token: string): Expression {
  const [, expands, quote = ""] = /^(x?)('''|"""|```|.)/.exec(token) ?? [];
  const inner = token.slice((expands ? 1 : 0) + quote.length, -quote.length);
  if (quote[0] === "`") return (context) => context.output(inner);
  const text = quote[0] === '"' ? inner.replace(/\\(.)/gs, (_, letter) => ESCAPES[letter] ?? letter) : inner;
  if (!expands) return () => (quote.length > 1 ? text.trim() : text);
  return (context) => text.replace(/^~|\$\{?(\w+)\}?/g, (_, name) => inherited(context, name ?? "HOME"));
}

const OPERATORS = new Map<string | undefined, (left: string, right: () => string) => string>([
  ["+", (left, right) => left + right()],
  ["/", (left, right) => `${left}/${right()}`],
  ["&&", (left, right) => left && right()],
  ["||", (left, right) => left || right()],
]);

export class Tokens {
  private at = 0;
  private depth = 0;

  constructor(private readonly tokens: readonly string[]) {}

  get next(): string | undefined {
    return this.tokens[this.at];
  }

  take(): string {
    const token = this.tokens[this.at++];
    if (token === undefined) throw new CannotFollow();
    return token;
  }

  accept(token: string): boolean {
    if (this.next !== token) return false;
    this.at++;
    return true;
  }

  expect(token: string): void {
    if (!this.accept(token)) throw new CannotFollow();
  }

  expression(): Expression {
    if (++this.depth > MAX_DEPTH) throw new CannotFollow();
    const left = this.next === "/" ? () => "" : this.accept("if") ? this.conditional() : this.value();
    const operator = OPERATORS.get(this.next);
    const right = operator && this.take() ? this.expression() : undefined;
    this.depth--;
    if (!operator || !right) return left;
    return (context) => {
      const text = operator(left(context), () => right(context));
      if (text.length > MAX_LENGTH) throw new CannotFollow();
      return text;
    };
  }

  /** Up to the closing bracket. */
  list(closer: string): Expression[] {
    const items: Expression[] = [];
    while (!this.accept(closer)) {
      items.push(this.expression());
      this.accept(",");
    }
    return items;
  }

  value(): Expression {
    const token = this.take();
    if (token === "(") return this.list(")")[0] ?? (() => "");
    if (/^x?['"`]./s.test(token)) return literal(token);
    if (!isName(token)) throw new CannotFollow();
    if (!this.accept("(")) return (context) => context.value(token);
    const [builtIn, items] = [FUNCTIONS.get(token.replace(/_directory(?:_native)?$/, "_dir")), this.list(")")];
    return (context) => {
      const texts = items.map((item) => item(context));
      return builtIn?.(context, ...texts) ?? UNKNOWN;
    };
  }

  private block(): Expression {
    this.expect("{");
    return this.list("}")[0] ?? (() => "");
  }

  private conditional(): Expression {
    const start = this.at;
    const [left, operator, right] = [this.expression(), this.take(), this.expression()];
    const key = this.tokens.slice(start, this.at).join(" ");
    const then = this.block();
    this.expect("else");
    const otherwise = this.next === "if" ? this.expression() : this.block();
    return (context) => {
      const [one, other] = [left(context), right(context)];
      const isSettled = isExact(one + other) && operator.endsWith("=");
      return ((isSettled ? (one === other) === (operator === "==") : context.choose(key)) ? then : otherwise)(context);
    };
  }
}
