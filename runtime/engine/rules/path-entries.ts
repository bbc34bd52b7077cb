import { isBeneath } from "../../../grammar/effects/paths.js";
import type { WriteOp } from "../../../grammar/effects/types.js";
import type { Matchers } from "../compiled.js";
import type { PathGlob } from "../paths/glob.js";
import { PathLookup } from "../paths/lookup.js";
import { needsOfPath } from "../paths/needs.js";
import type { Scene } from "../scene/scene.js";
import type { PathSubject } from "../scene/subject.js";
import { Sieve } from "../text/sieve.js";

export interface PathEntry<Owner> {
  owner: Owner;
  glob: PathGlob;
  ops: Matchers["ops"];
  /** Its rule has `!./**`. */
  sparesWorkspace: boolean;
}

/** The `paths` of many rules. A plain read or write finds its few by its text, and any other by its folders. */
export class PathEntries<Owner> {
  private forReads: Sieve<PathEntry<Owner>> | undefined;
  private forWrites: Sieve<PathEntry<Owner>> | undefined;
  private byFolder: PathLookup<PathEntry<Owner>> | undefined;

  constructor(private readonly entries: readonly PathEntry<Owner>[]) {}

  candidates({ path, target, op }: PathSubject, scene: Scene, deep: boolean): readonly PathEntry<Owner>[] {
    const sieve = target.reach === "self" && !target.glob ? this.sieveFor(op) : undefined;
    if (sieve?.begin().read(path).isAscii) return sieve.passed();
    this.byFolder ??= byFolder(this.entries);
    return this.byFolder.candidates(target, scene.anchors, deep);
  }

  private sieveFor(op: WriteOp | undefined): Sieve<PathEntry<Owner>> | undefined {
    if (op === undefined) {
      this.forReads ??= byText(this.entries);
      return this.forReads;
    }
    if (op !== "write") return undefined;
    this.forWrites ??= byText(this.entries.filter(({ ops }) => ops?.includes(op) ?? true));
    return this.forWrites;
  }
}

const byText = <Owner>(entries: readonly PathEntry<Owner>[]): Sieve<PathEntry<Owner>> =>
  new Sieve(entries, ({ glob }) => needsOfPath(glob));

function byFolder<Owner>(entries: readonly PathEntry<Owner>[]): PathLookup<PathEntry<Owner>> {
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
