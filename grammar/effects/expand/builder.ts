import { isExact, isKnown, UNKNOWN, withAllLive, withoutUnclosedBrackets } from "../marks.js";
import { mergeSources, NO_SOURCES, type Sources } from "../state/value.js";

/** `fields`: split and globbed, as arguments are. `text`: neither. `pattern`: one string with live globs. */
export type Mode = "args" | "text" | "pattern";

const IFS_WHITESPACE = " \t\n";

/** Cuts at `separators` as the shell does. A first or last piece is empty where a separator stands at that end. */
export function splitAt(text: string, separators: string): string[] {
  const pieces: string[] = [];
  const isBlank = (at: number): boolean => {
    const char = text[at];
    return char !== undefined && separators.includes(char) && IFS_WHITESPACE.includes(char);
  };
  let start = 0;
  for (let at = 0; at < text.length; ) {
    if (!separators.includes(text[at] as string)) {
      at++;
      continue;
    }
    pieces.push(text.slice(start, at));
    while (isBlank(at)) at++;
    if (at < text.length && separators.includes(text[at] as string)) at++;
    while (isBlank(at)) at++;
    start = at;
  }
  pieces.push(text.slice(start));
  return pieces;
}

/** Gathers the parts of one word into the words that it expands to. */
export class ArgBuilder {
  readonly argv: { text: string; spread: boolean }[] = [];
  sources: Sources = NO_SOURCES;
  private text = "";
  private started = false;
  private spread = false;

  constructor(readonly mode: Mode) {}

  from(sources: Sources): void {
    this.sources = mergeSources(this.sources, sources);
  }

  quoted(text: string): void {
    // In a pattern, the marks of a value would be taken for the pattern's own.
    this.text += this.mode === "pattern" && !isExact(text) ? UNKNOWN : text;
    this.started = true;
  }

  /** Unquoted text that is not split: what was typed. */
  literal(text: string): void {
    if (text === "") return;
    const added = this.mode === "text" ? text : withAllLive(text);
    this.spread ||= !isExact(added);
    this.text += added;
    this.started = true;
  }

  /** Unquoted text that is neither split nor a pattern, as a value is in zsh. */
  whole(text: string): void {
    if (text === "") return;
    this.quoted(text);
    this.spread ||= !isKnown(text);
  }

  /** The unquoted result of an expansion. */
  unquoted(text: string, separators: () => string, isPattern = true): void {
    if (this.mode !== "args") {
      this.literal(this.mode === "pattern" && !isExact(text) ? UNKNOWN : text);
      return;
    }
    const cutAt = separators();
    splitAt(text, cutAt).forEach((piece, index) => {
      if (index > 1 || (index === 1 && !IFS_WHITESPACE.includes(text[0] ?? ""))) this.started = true;
      if (index > 0) this.next();
      if (isPattern) this.literal(piece);
      else this.whole(piece);
    });
    if (isKnown(cutAt) || text === "") return;
    this.next();
    this.literal(UNKNOWN);
  }

  /** The word being built may be any number of them. */
  mayRepeat(): void {
    this.spread = true;
  }

  /** The word being built is no word at all. */
  dropLast(): void {
    this.started = false;
  }

  next(): void {
    if (this.started) this.argv.push({ text: withoutUnclosedBrackets(this.text), spread: this.spread });
    this.text = "";
    this.started = false;
    this.spread = false;
  }
}
