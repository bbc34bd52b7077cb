// Answers one call's questions from the journal, which is read at the first of them, and notes what it answered.
import type { FileOrigin, FilePlace, SessionMemory } from "../../grammar/session.js";
import { cached } from "../engine/memo.js";
import { type GivenSession, placeKey } from "../engine/session/given.js";
import { type FileThen, History, isTimed } from "./history.js";
import { readJournal } from "./journal.js";
import { CLOCK_LAG_MS, changedAt, isFolder, stampOf } from "./stamp.js";
import { MAX_STEPS, trace } from "./trace.js";

export class Recall implements SessionMemory {
  /** A place that may hold what the journal has lost. */
  gap: string | undefined = undefined;
  /** Some answer may show a variable's value, and is not in `used`. */
  hasPrivate = false;
  private loaded: { history: History; gapSince: number | undefined } | undefined = undefined;
  private readonly allowance = { steps: MAX_STEPS };
  private readonly traced = new Map<string, FileOrigin[]>();
  private readonly answers: Required<GivenSession> = { wrote: [], created: [], rules: [], origins: {} };

  constructor(
    private readonly file: string,
    /** The journal has each path as this gives it. */
    private readonly scrubPath: (path: string) => string,
  ) {}

  /** The answers that said something, in the form that an event takes. */
  get used(): GivenSession | undefined {
    const said = Object.entries(this.answers).filter(([, answer]) => Object.keys(answer).length > 0);
    return said.length > 0 ? Object.fromEntries(said) : undefined;
  }

  private get journal(): NonNullable<Recall["loaded"]> {
    if (this.loaded) return this.loaded;
    const { lines, gapSince } = readJournal(this.file);
    this.loaded = { history: new History(lines), gapSince };
    return this.loaded;
  }

  private get isEmpty(): boolean {
    return this.journal.history.byPath.size === 0 && this.journal.gapSince === undefined;
  }

  private now(path: string): FileThen {
    return { path: this.scrubPath(path), before: this.journal.history.lines.length, stamp: stampOf(path) };
  }

  private noted(list: string[], path: string, answer: boolean): boolean {
    if (answer && !list.includes(path)) list.push(path);
    return answer;
  }

  wrote(path: string): boolean {
    if (this.isEmpty) return false;
    const file = this.now(path);
    const isOwn = [...this.journal.history.writesOf(file)].some(([entry]) => entry.path === file.path || entry.glob);
    return this.noted(this.answers.wrote, path, isOwn);
  }

  created(path: string): boolean {
    if (this.isEmpty) return false;
    const file = this.now(path);
    const writes = this.journal.history.linesOn(file.path, file.before).flat();
    const first = writes.findLast((entry) => entry.op === "write" && !isTimed(entry));
    // What was moved here was somebody's work before.
    const isMoved = first?.line.changes?.some(({ op }) => op === "delete") === true && first.from !== undefined;
    return this.noted(this.answers.created, path, first !== undefined && !first.was && !isMoved);
  }

  origins(place: FilePlace): readonly FileOrigin[] {
    return this.isEmpty ? [] : cached(this.traced, placeKey(place), (key) => this.follow(place, key));
  }

  private follow({ path, tree, within, glob }: FilePlace, key: string): FileOrigin[] {
    const { history, gapSince } = this.journal;
    const file = this.now(path);
    const { origins, isCut } = trace(history, { ...file, tree: tree || within, glob }, this.allowance);
    const { stamp } = file;
    const mayBeLost =
      gapSince !== undefined && stamp && (isFolder(stamp) ? tree : changedAt(stamp) >= gapSince - CLOCK_LAG_MS);
    if (isCut || mayBeLost) this.gap ??= path;
    const all = [...origins.values()];
    const shown = all.filter(({ isPrivate }) => !isPrivate).map(({ origin }) => origin);
    if (shown.length > 0) this.answers.origins[key] = shown;
    this.hasPrivate ||= shown.length < all.length;
    return all.map(({ origin }) => origin);
  }

  rules(): readonly string[] {
    this.answers.rules = [...new Set(this.journal.history.lines.flatMap(({ rules }) => rules ?? []))];
    return this.answers.rules;
  }
}
