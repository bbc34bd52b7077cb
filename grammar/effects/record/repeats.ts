/** Up to this many, a search is faster than a map. */
const FEW = 16;

/** Finds repeats in one list. Most places in a command give one item, so keys are made only where a second one comes. */
export class Repeats {
  /** Each item's place, for as long as they are few and all differ. */
  private readonly places: number[] = [];
  private byPlace: Map<number, number | Map<string, number>> | undefined;

  constructor(private readonly keyOf: (index: number) => string) {}

  /** The index of the first item at `place` that is like the last one, at `index`. A repeat must then be removed. */
  first(place: number, index: number): number {
    if (!this.byPlace && index < FEW && !this.places.includes(place)) return this.places.push(place) - 1;
    this.byPlace ??= new Map(this.places.map((known, at) => [known, at]));
    let known = this.byPlace.get(place);
    if (known === undefined) {
      this.byPlace.set(place, index);
      return index;
    }
    if (typeof known === "number") {
      known = new Map([[this.keyOf(known), known]]);
      this.byPlace.set(place, known);
    }
    const key = this.keyOf(index);
    const first = known.get(key) ?? index;
    known.set(key, first);
    return first;
  }
}
