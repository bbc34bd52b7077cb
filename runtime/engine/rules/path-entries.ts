import { isBeneath } from "../../../grammar/effects/paths.js";
import type { WriteOp } from "../../../grammar/effects/types.js";
import type { Matchers, Pattern } from "../compiled.js";
import type { PathGlob } from "../paths/glob.js";
import { PathLookup } from "../paths/lookup.js";
import { needsOfPath } from "../paths/needs.js";
import type { Scene } from "../scene/scene.js";
import { type PathSubject, readPathLines } from "../scene/subject.js";
import { needsOfRegex } from "../text/literals.js";
import { Sieve } from "../text/sieve.js";

interface PathEntry<Owner> {
  owner: Owner;
  glob: PathGlob;
  ops: Matchers["ops"];
  /** Its rule has `!./**`. */
  sparesWorkspace: boolean;
}

type Sifted<Owner> = PathEntry<Owner> | Pattern;

/** The `paths` of many rules. A plain read or write finds its few by its text, and any other by its folders. */
export class PathEntries<Owner> {
  private forReads: Sieve<Sifted<Owner>> | undefined = undefined;
  private forWrites: Sieve<Sifted<Owner>> | undefined = undefined;
  private folders: PathLookup<PathEntry<Owner>> | undefined = undefined;

  /** The rules' `patterns` share the sieves, so that a path is read once. */
  constructor(
    private readonly entries: readonly PathEntry<Owner>[],
    private readonly patterns: readonly Pattern[],
  ) {}

  /** The entries and patterns that could match. Undefined if the subject's text cannot tell. */
  byText(subject: PathSubject): readonly Sifted<Owner>[] | undefined {
    const { path, target, op } = subject;
    const sieve = target.reach === "self" && !target.glob ? this.sieveFor(op) : undefined;
    if (!sieve) return undefined;
    if (this.patterns.length > 0) readPathLines(subject, sieve);
    else sieve.begin().read(path);
    return sieve.isAscii ? sieve.passed() : undefined;
  }

  byFolder({ target }: PathSubject, scene: Scene, deep: boolean): PathEntry<Owner>[] {
    this.folders ??= lookupOf(this.entries);
    return this.folders.candidates(target, scene.anchors, deep);
  }

  private sieveFor(op: WriteOp | undefined): Sieve<Sifted<Owner>> | undefined {
    if (op === undefined) {
      this.forReads ??= this.sieveOf(this.entries);
      return this.forReads;
    }
    if (op !== "write") return undefined;
    this.forWrites ??= this.sieveOf(this.entries.filter(({ ops }) => ops?.includes(op) ?? true));
    return this.forWrites;
  }

  private sieveOf(entries: readonly PathEntry<Owner>[]): Sieve<Sifted<Owner>> {
    return new Sieve([...entries, ...this.patterns], (sifted) =>
      "glob" in sifted ? needsOfPath(sifted.glob) : needsOfRegex(sifted.text),
    );
  }
}

function lookupOf<Owner>(entries: readonly PathEntry<Owner>[]): PathLookup<PathEntry<Owner>> {
  const lookup = new PathLookup<PathEntry<Owner>>();
  for (const entry of entries) lookup.add(entry.glob, entry);
  return lookup;
}

/** Rules out, by the path's text alone, a hit that the entry's rule would not let stand. */
export function isSpared<Owner>(
  { ops, sparesWorkspace }: PathEntry<Owner>,
  subject: PathSubject,
  scene: Scene,
): boolean {
  if (ops && subject.op && !ops.includes(subject.op)) return true;
  return sparesWorkspace && !subject.target.glob && isBeneath(subject.path, scene.stage.situation.workspace);
}
