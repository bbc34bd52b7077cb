import { isBeneath } from "../../../grammar/effects/paths.js";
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

/** The `paths` of many rules. A single path finds its few by its text, and a tree or pattern by its folders. */
export class PathEntries<Owner> {
  private readonly byText: Sieve<PathEntry<Owner>>;
  private readonly byFolder = new PathLookup<PathEntry<Owner>>();

  constructor(entries: readonly PathEntry<Owner>[]) {
    this.byText = new Sieve(entries, ({ glob }) => needsOfPath(glob));
    for (const entry of entries) this.byFolder.add(entry.glob, entry);
  }

  candidates({ path, target }: PathSubject, scene: Scene, deep: boolean): readonly PathEntry<Owner>[] {
    if (target.reach === "self" && !target.glob && this.byText.begin().read(path).isAscii) return this.byText.passed();
    return this.byFolder.candidates(target, scene.anchors, deep);
  }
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
