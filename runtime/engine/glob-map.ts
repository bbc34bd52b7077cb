import { type Glob, matchesGlob, type Wildcard } from "../../grammar/glob.js";

export function addTo<Key, Value>(map: Map<Key, Value[]>, key: Key, value: Value): void {
  const values = map.get(key);
  if (values) values.push(value);
  else map.set(key, [value]);
}

/** Globs by their literal start, or end. Only the lengths that begin (or end) with a text's own character are tried on it. */
class AffixMap<Value> {
  private readonly values = new Map<string, Value[]>();
  private readonly lengths: (number[] | undefined)[] = Array(128).fill(undefined);

  constructor(private readonly atStart: boolean) {}

  private slotOf(text: string): number {
    return text.charCodeAt(this.atStart ? 0 : text.length - 1) & 127;
  }

  add(end: string, value: Value): void {
    addTo(this.values, end, value);
    const lengths = this.lengths[this.slotOf(end)] ?? [];
    if (!lengths.includes(end.length)) this.lengths[this.slotOf(end)] = [...lengths, end.length];
  }

  collect(text: string, found: readonly Value[]): readonly Value[] {
    const lengths = text === "" ? undefined : this.lengths[this.slotOf(text)];
    if (!lengths) return found;
    let all = found;
    for (const length of lengths) {
      if (length > text.length) continue;
      all = joined(all, this.values.get(this.atStart ? text.slice(0, length) : text.slice(-length)));
    }
    return all;
  }
}

interface GlobEntry<Value> {
  glob: Wildcard;
  value: Value;
}

export const NONE: readonly never[] = [];

/** Values entries under globs, found by a text that the glob matches, at a cost that does not grow with their number. */
export class GlobMap<Value> {
  private readonly exact = new Map<string, Value[]>();
  private readonly withoutAffix: GlobEntry<Value>[] = [];
  private prefixes: AffixMap<GlobEntry<Value>> | undefined = undefined;
  private suffixes: AffixMap<GlobEntry<Value>> | undefined = undefined;

  add(glob: Glob, value: Value): void {
    if (typeof glob === "string") addTo(this.exact, glob, value);
    else if (glob.prefix === "" && glob.suffix === "") this.withoutAffix.push({ glob, value });
    else if (glob.prefix.length >= glob.suffix.length) {
      this.prefixes ??= new AffixMap(true);
      this.prefixes.add(glob.prefix, { glob, value });
    } else {
      this.suffixes ??= new AffixMap(false);
      this.suffixes.add(glob.suffix, { glob, value });
    }
  }

  private sharingAffix(text: string): readonly GlobEntry<Value>[] {
    const entries = this.prefixes ? this.prefixes.collect(text, this.withoutAffix) : this.withoutAffix;
    return this.suffixes ? this.suffixes.collect(text, entries) : entries;
  }

  /** The values of the globs that match `text`. */
  matching(text: string): readonly Value[] {
    const exact = this.exact.get(text) ?? NONE;
    let found: Value[] | undefined;
    for (const { glob, value } of this.sharingAffix(text)) {
      if (!matchesGlob(glob, text)) continue;
      found ??= exact.slice();
      found.push(value);
    }
    return found ?? exact;
  }

  /** Those that share a literal end with `text`, which may itself be a glob. */
  near(text: string): Value[] {
    return [...(this.exact.get(text) ?? []), ...this.sharingAffix(text).map(({ value }) => value)];
  }
}

export function append<Value>(to: Value[], values: readonly Value[] | undefined): void {
  if (values) for (const value of values) to.push(value);
}

/** Most often one of them is empty, and nothing is copied. */
export function joined<Value>(some: readonly Value[], more: readonly Value[] = NONE): readonly Value[] {
  if (more.length === 0) return some;
  return some.length === 0 ? more : [...some, ...more];
}
