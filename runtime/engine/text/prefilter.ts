import { cached } from "../memo.js";
import { type Listener, LiteralSearch } from "./literal-search.js";

/**
 * What a text must hold to be worth matching: some literal of each list, the most selective list first.
 * Literals are ASCII, in lower case, and hold no white space, so a text may be read word by word, in any order.
 */
export type RequiredLiterals = readonly (readonly string[])[];

/** One list of literals, of which a text must hold any one. */
interface Need<Entry> {
  /** The last round in which one of its literals was read. */
  metIn: number;
  /** The entries whose first need it is. */
  firstFor: Candidate<Entry>[];
}

interface Candidate<Entry> {
  entry: Entry;
  order: number;
  needs: Need<Entry>[];
}

/** Finds the few entries whose required literals are all in a text, at a cost that does not grow with their number. */
export class Prefilter<Entry> implements Listener<Need<Entry>> {
  /** All that was read in this round is ASCII. Other text may turn into a literal when it is folded. */
  isAscii = true;
  private round = 0;
  private leads: Need<Entry>[] | undefined = undefined;
  private readonly withoutNeeds: Candidate<Entry>[] = [];
  private readonly always: readonly Entry[];
  private readonly literals: LiteralSearch<Need<Entry>>;

  constructor(entries: readonly Entry[], needsOf: (entry: Entry) => RequiredLiterals) {
    const shared = new Map<string, Need<Entry>>();
    const needOf = (literals: readonly string[]): Need<Entry> =>
      cached(shared, literals.join(" "), () => ({ metIn: 0, firstFor: [] }));
    entries.forEach((entry, order) => {
      const needs = needsOf(entry).map(needOf);
      (needs[0]?.firstFor ?? this.withoutNeeds).push({ entry, order, needs });
    });
    this.always = this.withoutNeeds.map(({ entry }) => entry);
    this.literals = new LiteralSearch(
      [...shared].flatMap(([key, need]) => key.split(" ").map((literal): [string, Need<Entry>] => [literal, need])),
    );
  }

  hasLiteralWith(character: string): boolean {
    return this.literals.hasLiteralWith(character);
  }

  /** Starts a round: `passed` answers for all that is `read` from here on. */
  begin(): this {
    this.round++;
    this.leads = undefined;
    this.isAscii = true;
    return this;
  }

  read(text: string, start = 0, end: number = text.length): this {
    if (!this.literals.search(text, start, end, this)) this.isAscii = false;
    return this;
  }

  meet(needs: readonly Need<Entry>[]): void {
    for (const need of needs) {
      if (need.metIn === this.round) continue;
      need.metIn = this.round;
      if (need.firstFor.length === 0) continue;
      if (this.leads) this.leads.push(need);
      else this.leads = [need];
    }
  }

  /** The entries whose needs this round has met, in the order in which they were given. */
  passed(): readonly Entry[] {
    if (!this.leads) return this.always;
    let passed: Candidate<Entry>[] | undefined;
    for (const { firstFor } of this.leads) {
      for (const candidate of firstFor) {
        if (candidate.needs.some(({ metIn }) => metIn !== this.round)) continue;
        passed ??= this.withoutNeeds.slice();
        passed.push(candidate);
      }
    }
    if (!passed) return this.always;
    if (passed.length > 1) passed.sort((one, other) => one.order - other.order);
    return passed.map(({ entry }) => entry);
  }

  /** False if no entry can match what was read, however it is folded. */
  mayPass(): boolean {
    return !this.isAscii || this.passed().length > 0;
  }
}
