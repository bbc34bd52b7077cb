import type { EffectField, WriteOp } from "../../../grammar/effects/types.js";
import type { GuessOrigin, HostSubject, PathSubject, Subject } from "../activity/subject.js";
import { append } from "../glob-map.js";
import { SubjectPath } from "../paths/glob.js";
import { GuessedCalls } from "./calls.js";
import { guessHosts } from "./hosts.js";
import { guessPaths, type PathGuess } from "./paths.js";
import { type GuessContext, type GuessFilter, type GuessSource, originOf } from "./source.js";

/** Each costs a look at the file system, and most words name no file. */
const MOST_RESOLVED = 256;

function behindLinks(guesses: readonly PathGuess[], resolve: NonNullable<GuessContext["resolve"]>): PathGuess[] {
  const resolved = new Set<string>();
  return guesses.flatMap((guess) => {
    if (guess.glob || resolved.size === MOST_RESOLVED || resolved.has(guess.path)) return [];
    resolved.add(guess.path);
    return resolve(guess.path, false).flatMap((path) => (path === guess.path ? [] : [{ ...guess, path }]));
  });
}

function asWrite(
  { guess, id, by, remote, span, path, typed }: PathSubject,
  op: WriteOp,
  target: SubjectPath,
): PathSubject {
  return {
    kind: "path",
    field: "writes",
    guess,
    id,
    by,
    remote,
    span,
    path,
    typed,
    op,
    redirect: op === "write",
    loaded: undefined,
    unexpanded: undefined,
    target,
  };
}

/** The guesses that one body of words gives, made for a field when a rule first asks. */
export class Guesses {
  private readonly origin: GuessOrigin;
  private read: PathSubject[] | undefined = undefined;
  private written: PathSubject[] | undefined = undefined;
  private reached: { dotless: boolean; hosts: HostSubject[] } | undefined = undefined;
  private calls: GuessedCalls | undefined = undefined;
  private words: Set<string> | undefined = undefined;

  constructor(
    readonly source: GuessSource,
    private readonly context: GuessContext,
  ) {
    this.origin = originOf(source);
  }

  on(field: EffectField, filter?: GuessFilter): Subject[] {
    if (field === "exec") {
      this.calls ??= new GuessedCalls(this.source, this.context);
      return this.calls.of(filter);
    }
    if (field === "net_dst") {
      const dotless = filter?.hasDotlessHosts ?? true;
      if (!this.reached || (dotless && !this.reached.dotless)) this.reached = { dotless, hosts: this.hosts(dotless) };
      return this.reached.hosts;
    }
    this.read ??= this.reads();
    if (field === "reads") return this.read;
    this.written ??= this.writes(this.read);
    return this.written;
  }

  private reads(): PathSubject[] {
    const { input, by, id, remote } = this.source;
    const { home, limit, resolve } = this.context;
    const guesses = guessPaths(input, home, limit);
    if (resolve && !remote) append(guesses, behindLinks(guesses, resolve));
    return guesses.map((guess) => ({
      kind: "path",
      field: "reads",
      guess: this.origin,
      id,
      by: by ?? guess.by,
      remote,
      span: guess.span,
      path: guess.path,
      typed: guess.typed,
      op: undefined,
      redirect: undefined,
      loaded: undefined,
      unexpanded: undefined,
      target: new SubjectPath(guess.path, guess.glob, "self", false, false),
    }));
  }

  private writes(reads: readonly PathSubject[]): PathSubject[] {
    const writes: PathSubject[] = [];
    for (const read of reads) {
      writes.push(asWrite(read, "write", read.target));
      for (const op of this.source.input.ops) writes.push(asWrite(read, op, read.target.asTree()));
    }
    return writes;
  }

  private hosts(dotless: boolean): HostSubject[] {
    const { input, by, id, remote } = this.source;
    const spellsPort = (port: number): boolean => this.spells(String(port));
    return guessHosts(input, dotless).map(
      ({ destination: { host, port, scheme, class: hostClass }, nameOnly, typed, span, by: before }) => ({
        kind: "host",
        field: "net_dst",
        guess: this.origin,
        id,
        by: by ?? before,
        remote,
        span,
        typed,
        target: { host, port, scheme, class: hostClass, nameOnly, spellsPort },
      }),
    );
  }

  private spells(word: string): boolean {
    this.words ??= new Set(this.source.input.groups.flatMap(({ phrases }) => phrases.flat().map(({ text }) => text)));
    return this.words.has(word);
  }
}
