// Make's variables, and the expansion of text that names them.
import { isKnown, UNKNOWN } from "../../effects/marks.js";
import { resolvePath } from "../../effects/paths.js";
import { shellQuote } from "../../quote.js";
import type { Choose } from "../choices.js";
import { CannotFollow, type Place, type Project } from "../runner.js";
import { TEXT_FUNCTIONS } from "./functions.js";
import { argumentsOf, closerOf, indexOutside, substituted, wordsOf } from "./text.js";

export type Origin = "default" | "environment" | "file" | "command line" | "override" | "automatic";

export interface Variable {
  text: string;
  /** It was expanded when it was set. */
  isSimple: boolean;
  origin: Origin;
  isNew?: boolean;
}

export interface Assignment {
  name: string;
  operator: string;
  text: string;
  origin: Origin;
  isNew?: boolean;
}

export type Scope = Map<string, Variable>;

const BUILT_IN = new Map(
  Object.entries({ MAKE: "make", RM: "rm -f", CC: "cc", CXX: "g++", CPP: "cc -E", AR: "ar", AS: "as", LD: "ld" }),
)
  .set("ARFLAGS", "rv")
  .set("YACC", "yacc")
  .set("LEX", "lex")
  .set("MAKE_VERSION", UNKNOWN);
const RANK: readonly Origin[] = ["file", "command line", "override"];
const MAX_DEPTH = 100;
const MAX_CHARACTERS = 4_000_000;
const REFERENCE_COST = 20;

export const fixed = (text: string, origin: Origin = "automatic"): Variable => ({ text, isSimple: true, origin });

export class Variables {
  /** The global scope, then those of targets, calls and loops. */
  readonly scopes: Scope[] = [new Map()];
  /** The line that is being read or run. */
  place: Place = { file: "", line: 1 };
  /** Reads the text of `$(eval …)`. */
  evaluate: (text: string) => void = () => {};
  /** A line that is not committed has shaped what is being expanded. */
  isNew = false;
  private depth = 0;
  private spent = 0;

  constructor(
    readonly project: Project,
    readonly folder: string,
    readonly choose: Choose,
    /** With `-e`, the environment wins over the file. */
    private readonly prefersEnvironment: boolean,
  ) {}

  spend(characters: number): void {
    this.spent += characters;
    if (this.spent > MAX_CHARACTERS || this.depth > MAX_DEPTH) throw new CannotFollow();
  }

  private own(name: string): Variable | undefined {
    return this.scopes.findLast((scope) => scope.has(name))?.get(name);
  }

  find(name: string): Variable | undefined {
    const own = this.own(name);
    this.isNew ||= own?.isNew === true;
    if (own && !(this.prefersEnvironment && own.origin === "file")) return own;
    const inherited = /^[A-Za-z_]\w*$/.test(name) ? this.project.variable(name) : undefined;
    if (inherited !== undefined && inherited !== UNKNOWN) return fixed(inherited, "environment");
    const builtIn = BUILT_IN.get(name);
    if (own || builtIn) return own ?? fixed(builtIn ?? "", "default");
    return inherited === undefined ? undefined : fixed(UNKNOWN, "environment");
  }

  value(name: string): string {
    if (!isKnown(name)) return UNKNOWN;
    const variable = this.find(name);
    if (!variable) return "";
    return variable.isSimple ? variable.text : this.expand(variable.text);
  }

  assign({ name, operator, text, origin }: Assignment, scope = this.scopes[0] as Scope): void {
    const own = this.own(name);
    const old = operator === "?=" || operator === "+=" ? this.find(name) : own;
    // A variable that may or may not be inherited is taken not to be.
    const isSet = old !== undefined && (old === own || old.text !== UNKNOWN);
    if (operator === "?=" && isSet) return;
    let made: Variable = { text, isSimple: false, origin };
    if (operator === "!=") made.text = this.shell(this.expand(text));
    else if (operator.startsWith(":")) made = fixed(this.expand(text), origin);
    else if (operator === "+=" && isSet) {
      const added = old.isSimple && old === own ? this.expand(text) : text;
      made = { text: old.text ? `${old.text} ${added}` : added, isSimple: old.isSimple && old === own, origin };
    }
    if (!own || RANK.indexOf(own.origin) <= RANK.indexOf(origin)) scope.set(name, { ...made, isNew: this.isNew });
  }

  within<Result>(scope: Scope, work: () => Result): Result {
    this.scopes.push(scope);
    const result = work();
    this.scopes.pop();
    return result;
  }

  /** For work that can lead back to itself. */
  nested<Result>(work: () => Result): Result {
    this.depth++;
    this.spend(REFERENCE_COST);
    const result = work();
    this.depth--;
    return result;
  }

  expand(text: string): string {
    let expanded = "";
    let from = 0;
    for (let at = text.indexOf("$"); at >= 0; at = text.indexOf("$", from)) {
      const next = text.charAt(at + 1);
      const end = next === "(" || next === "{" ? closerOf(text, at + 1) : at + 1;
      if (end < 0) throw new CannotFollow();
      const inner = end === at + 1 ? next : text.slice(at + 2, end);
      const value = next === "$" ? "$" : this.nested(() => this.reference(inner));
      this.spend(inner.length + value.length);
      expanded += text.slice(from, at) + value;
      from = end + 1;
    }
    return expanded + text.slice(from);
  }

  /** Whether expanded text is more than blanks. */
  isTrue(text: string): boolean {
    if (/[^\s\uFDD0\uFDD4-\uFDEF]/.test(text)) return true;
    return !isKnown(text) && this.choose(`${this.place.file}:${this.place.line}`);
  }

  private reference(inner: string): string {
    const [start, name] = /^([a-z-]+)\s+/.exec(inner) ?? [];
    if (start && name) return this.call(name, inner.slice(start.length));
    const colon = indexOutside(inner, ":");
    const equals = colon < 0 ? -1 : indexOutside(inner, "=", colon);
    if (equals < 0) return this.value(this.expand(inner));
    const [from, to] = [this.expand(inner.slice(colon + 1, equals)), this.expand(inner.slice(equals + 1))];
    const wild = from.includes("%") ? "" : "%";
    return substituted(wild + from, wild + to, this.value(this.expand(inner.slice(0, colon))));
  }

  private shell(text: string): string {
    return this.project
      .output({ place: this.place, text, folder: this.folder, isNew: this.isNew })
      .trimEnd()
      .replaceAll("\n", " ");
  }

  /** A name with no wildcard may be a folder or a binary file, which cannot be read to tell that it is there. */
  wildcard(pattern: string): string[] {
    if (!isKnown(pattern)) return [pattern];
    const path = resolvePath(
      this.folder,
      pattern.replace(/^~(?=\/)/, () => this.value("HOME")),
    );
    const found = this.project.glob(/[*?[]/.test(pattern) ? path : path.replace(/[^/]$/, "[$&]"));
    if (found.length > 0 && !/[*?[]/.test(pattern)) return [pattern.startsWith("~") ? path : pattern];
    const start = `${this.folder}/`;
    return found.sort().map((each) => (each.startsWith(start) && pattern[0] !== "/" ? each.slice(start.length) : each));
  }

  private call(name: string, rest: string): string {
    const simple = TEXT_FUNCTIONS.get(name);
    if (simple) {
      const texts = argumentsOf(rest, simple.length).map((text) => this.expand(text));
      if (texts.length < simple.length) throw new CannotFollow();
      // Some put one argument in for each character of another.
      if (/subst|add/.test(name)) this.spend(((texts.at(-2)?.length ?? 0) * (texts.at(-1)?.length ?? 0)) / 20);
      return simple(...texts);
    }
    return this.control(name, rest) ?? this.ask(name, this.expand(rest));
  }

  /** The functions that choose which of their arguments to expand. */
  private control(name: string, rest: string): string | undefined {
    if (name === "if" || name === "foreach") {
      const [first = "", second = "", third = ""] = argumentsOf(rest, 3);
      const head = this.expand(first).trim();
      if (name === "if") return this.expand(this.isTrue(head) ? second : third);
      const turn = (word: string): string => this.within(new Map([[head, fixed(word)]]), () => this.expand(third));
      return wordsOf(this.expand(second)).map(turn).join(" ");
    }
    if (name === "or" || name === "and") {
      let value = "";
      for (const text of argumentsOf(rest, Infinity)) {
        value = this.expand(text).trim();
        if (this.isTrue(value) === (name === "or")) return name === "or" ? value : "";
      }
      return name === "or" ? "" : value;
    }
    if (name !== "call") return undefined;
    const texts = argumentsOf(rest, Infinity).map((text) => this.expand(text));
    const called = texts[0]?.trim() ?? "";
    // An outer call's further arguments are hidden.
    const scope = new Map(Array.from({ length: texts.length + 9 }, (_, at) => [String(at), fixed(texts[at] ?? "")]));
    if (this.own(called) || !/^[a-z-]+$/.test(called)) return this.within(scope, () => this.value(called));
    return this.call(called, texts.slice(1).join(",").replaceAll("$", "$$$$"));
  }

  /** The functions that reach outside their text. */
  private ask(name: string, text: string): string {
    switch (name) {
      case "shell":
        return this.shell(text);
      case "eval":
        this.evaluate(text);
        return "";
      case "wildcard":
        return wordsOf(text)
          .flatMap((pattern) => this.wildcard(pattern))
          .join(" ");
      case "abspath":
      case "realpath":
        return wordsOf(text)
          .map((word) => (word.startsWith(UNKNOWN) ? word : resolvePath(this.folder, word)))
          .join(" ");
      case "value":
        return this.find(text)?.text ?? "";
      case "origin":
        return this.find(text)?.origin ?? "undefined";
      case "flavor":
        return this.find(text) ? (this.find(text)?.isSimple ? "simple" : "recursive") : "undefined";
      case "file": {
        const [, mode = "<", path = "", content = ""] = /^(<|>>?)\s*([^,]*),?(.*)/s.exec(text) ?? [];
        const command = mode === "<" ? "cat" : `printf '%s\\n' ${shellQuote(content)} ${mode}`;
        return this.shell(`${command} ${shellQuote(path.trim())}`);
      }
      case "let":
      case "intcmp":
      case "guile":
        this.project.doubt(this.place, text);
        return UNKNOWN;
      default:
        return "";
    }
  }
}
