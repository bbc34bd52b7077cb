import { isKnown } from "../../effects/marks.js";
import type { Language } from "../language.js";
import { filterLanguage, noReach, reaches, type ScriptReach, withoutRepeats } from "../shared/reach.js";
import { delimitedEnd } from "../shared/regex-end.js";

const GAP = /[\s;]*/y;
const BLANKS = /[ \t]*/y;
const LINE_ADDRESS = /\d+(?:[ \t]*~[ \t]*\d+)?|[+~][ \t]*\d+|\$/y;
const ADDRESS_FLAGS = /[IM \t]*/y;
const NEGATION = /[! \t]*/y;
const NUMBER = /[ \t]*\d*/y;
const REST_OF_LINE = /[^\n]*/y;
const GNU_LABEL = /[ \t]*[^\s;}#]*/y;
const SUBSTITUTE_FLAGS = /[gpiImMe\d \t]*/y;
const COMMAND_END = /[ \t\r]*(?:[;\n]|$|(?=[}#]))/y;
const WITHOUT_ARGUMENT = "=dDFgGhHnNpPxz";

export const sed: Language = filterLanguage(readSed);

/** Reads a sed script as both GNU and BSD sed would. */
export function readSed(script: string): ScriptReach {
  const reach = noReach();
  const understood = new SedReader(script, GNU_LABEL, reach).read();
  // A BSD label runs to the end of its line, so text that GNU appends may be a command there.
  if (script.includes("\n")) new SedReader(script, REST_OF_LINE, reach).read();
  if (!understood || !isKnown(script)) reach.followed = false;
  return withoutRepeats(reach);
}

/** Each method answers whether it understood what it read. Braces need not pair up: `-e` gives a script in parts. */
class SedReader {
  private at = 0;

  constructor(
    private readonly script: string,
    private readonly label: RegExp,
    private readonly reach: ScriptReach,
  ) {}

  read(): boolean {
    for (this.take(GAP); this.at < this.script.length; this.take(GAP)) {
      if (!this.addresses() || !this.command()) return false;
    }
    return true;
  }

  private addresses(): boolean {
    if (!this.address()) return false;
    if (this.script[this.at] === ",") {
      this.at++;
      if (!this.address()) return false;
    }
    this.take(NEGATION);
    return true;
  }

  private address(): boolean {
    this.take(BLANKS);
    const first = this.script[this.at];
    if (first === "/" || first === "\\") {
      if (first === "\\") this.at++;
      if (!this.delimited([true])) return false;
      this.take(ADDRESS_FLAGS);
    } else this.take(LINE_ADDRESS);
    this.take(BLANKS);
    return true;
  }

  private command(): boolean {
    const letter = this.script[this.at++];
    if (letter === undefined) return false;
    if (letter === "{" || letter === "}") return true;
    if (WITHOUT_ARGUMENT.includes(letter)) return this.ends();
    if (letter === "s") return this.substitute();
    if (letter === "y") return this.delimited([false, false]) && this.ends();
    if ("qQlL".includes(letter)) return this.take(NUMBER) !== undefined && this.ends();

    if (letter === "#") this.take(REST_OF_LINE);
    else if (":btTv".includes(letter)) this.take(this.label);
    else if ("aic".includes(letter)) this.skipText();
    else if ("rR".includes(letter)) reaches(this.reach, "reads", this.target());
    else if ("wW".includes(letter)) reaches(this.reach, "writes", this.target());
    else if (letter === "e") reaches(this.reach, "commands", this.target());
    else return false;
    return true;
  }

  private substitute(): boolean {
    if (!this.delimited([true, false])) return false;
    if (this.take(SUBSTITUTE_FLAGS)?.includes("e")) reaches(this.reach, "commands", undefined);
    if (this.script[this.at] !== "w") return this.ends();
    this.at++;
    reaches(this.reach, "writes", this.target());
    return true;
  }

  /** Skips a delimiter and the parts that it closes. In a regex, brackets may hold the delimiter. */
  private delimited(areRegexes: readonly boolean[]): boolean {
    const delimiter = this.script[this.at++];
    if (delimiter === undefined || delimiter === "\n" || delimiter === "\\") return false;
    for (const isRegex of areRegexes) {
      this.at = delimitedEnd(this.script, this.at, delimiter, isRegex);
      if (this.at < 0) return false;
    }
    return true;
  }

  private skipText(): void {
    this.take(BLANKS);
    // GNU drops a first backslash and takes the next character as it is, so `a\\` may or may not continue.
    if (this.script.startsWith("\\\\", this.at)) {
      this.take(REST_OF_LINE);
      return;
    }
    while (this.at < this.script.length && this.script[this.at] !== "\n") {
      this.at += this.script[this.at] === "\\" ? 2 : 1;
    }
  }

  private target(): string | undefined {
    this.take(BLANKS);
    return this.take(REST_OF_LINE);
  }

  private ends(): boolean {
    return this.take(COMMAND_END) !== undefined;
  }

  private take(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    if (!pattern.test(this.script)) return undefined;
    const from = this.at;
    this.at = pattern.lastIndex;
    return from === this.at ? "" : this.script.slice(from, this.at);
  }
}
