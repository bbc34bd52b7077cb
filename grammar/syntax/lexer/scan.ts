import type { IToken } from "chevrotain";
import { MAX_NESTING } from "../../limits.js";
import { Failure, tooDeep } from "../failure.js";
import type { Located } from "../tree.js";
import { Closers } from "./closers.js";
import type { HereDocument } from "./here-documents.js";
import { EXPECTATIONS, type Expectation, type Position } from "./positions.js";

/** Ends every text, so that the last word has something to end at. No command can hold one. */
export const END = "\0";
export const NO_MATCH = -1;

/** The state of one list of commands: the script's, or a substitution's. */
export class ListState {
  position: Position = "command";
  expects: Expectation = EXPECTATIONS.command;
  openParentheses = 0;
  /** The operator whose target is the next word. */
  redirect: string | undefined = undefined;
  /** The here-document whose delimiter is the next word. */
  unnamed: HereDocument | undefined = undefined;
  /** Those whose text starts after the next newline. */
  unread: HereDocument[] = [];

  constructor(readonly parent: ListState | undefined) {}

  moveTo(position: Position): void {
    this.position = position;
    this.expects = EXPECTATIONS[position];
  }

  get inTest(): boolean {
    return this.expects.isTest;
  }
}

export type EnclosureKind = "word" | "regex" | "quotes" | "document" | "parameter" | "arithmetic" | "glob";

/** The state of a word, or of a bracketed piece of one. */
export class Enclosure {
  /** The part of `name[subscript]=(` or `${name[subscript]:-` that was just read. */
  stage: "start" | "name" | "subscript" | "subscripted" | "assigned" | "rest" = "rest";
  /** Where the next of those parts must start. */
  next = -1;
  isAssignment = false;
  /** The brackets that nest here, and where those still open stand. */
  pair: "()" | "[]" | undefined = undefined;
  opened: number[] = [];
  /** Whether blanks and operators are text while a bracket is open. */
  wide = false;
  /** What ends an arithmetic enclosure. */
  closer = "";
  /** Brackets left open in a `${…}`, of the kind that an enclosure around it counts. */
  strays = 0;
  /** Where the command stood before an array opened. */
  resume: Position = "command";

  constructor(
    readonly parent: Enclosure | undefined,
    readonly kind: EnclosureKind,
    readonly start: number,
    /** What single quotes do here. Where they do not protect, they still pair, but bash expands what they hold. */
    public singleQuotes: "protect" | "vanish" | "stay",
  ) {}
}

/** All that the lexer knows of one text beyond its mode. */
export class Scan {
  list: ListState = new ListState(undefined);
  enclosure: Enclosure;
  tokens: IToken[] = [];
  comments: Located[] = [];
  /** What the token being matched hands to the parser. */
  payload: unknown = undefined;
  /** The last word of plain text that was looked at, as several tokens ask about each. */
  plainStart = -1;
  plainEnd = -1;
  plainText: string | undefined = undefined;
  /** The end of a `((` that turned out to open two subshells. */
  rereadUntil = -1;

  constructor(
    readonly text: string,
    public depth: number,
    private known: Closers | undefined,
    /** Fills `closers` for the parenthesis at an offset. */
    private readonly probe: (scan: Scan, offset: number) => void,
    readonly reading: "command" | "document" | "probe",
    readonly isZsh: boolean,
  ) {
    this.enclosure = new Enclosure(undefined, "document", 0, "stay");
  }

  /** The first offset from `offset` on that is not in a line continuation. */
  skip(offset: number): number {
    let at = offset;
    while (this.text.charCodeAt(at) === 0x5c && this.text.charCodeAt(at + 1) === 0x0a) at += 2;
    return at;
  }

  /** The end of `spelling` if it stands at `offset`, with or without line continuations. */
  spell(offset: number, spelling: string): number {
    let at = offset;
    for (let index = 0; index < spelling.length; index++) {
      at = this.skip(at);
      if (this.text.charCodeAt(at++) !== spelling.charCodeAt(index)) return NO_MATCH;
    }
    return at;
  }

  /** The end of what a sticky pattern matches at `offset`. */
  match(offset: number, pattern: RegExp): number {
    pattern.lastIndex = offset;
    return pattern.test(this.text) ? pattern.lastIndex : NO_MATCH;
  }

  /** The text between two offsets without its line continuations. It must hold no other backslash. */
  joined(start: number, end: number): string {
    const text = this.text.slice(start, end);
    return text.includes("\\") ? text.replaceAll("\\\n", "") : text;
  }

  /** The offset of the `)` that closes the `(` at `offset`, were it arithmetic. */
  closerOf(offset: number): number {
    if (this.closers.get(offset) === undefined) this.probe(this, offset);
    const closer = this.closers.get(offset) ?? this.text.length;
    return closer < this.text.length - 1 ? closer : this.fail("this ( is never closed", offset);
  }

  get closers(): Closers {
    this.known ??= new Closers();
    return this.known;
  }

  /** Whether the lexer is anywhere inside the brackets of `name[…]`. */
  get inSubscript(): boolean {
    let around: Enclosure | undefined = this.enclosure;
    while (around && around.kind !== "word") around = around.parent;
    return around?.stage === "subscript";
  }

  enter(kind: EnclosureKind, start: number, singleQuotes: Enclosure["singleQuotes"]): Enclosure {
    this.enclosure = new Enclosure(this.enclosure, kind, start, singleQuotes);
    return this.enclosure;
  }

  leave(): void {
    this.enclosure = this.enclosure.parent ?? this.enclosure;
  }

  descend(offset: number): void {
    if (++this.depth > MAX_NESTING) throw tooDeep(offset, offset + 1);
  }

  fail(message: string, start: number, end: number = start + 1): never {
    throw new Failure("syntax", message, start, end);
  }
}
