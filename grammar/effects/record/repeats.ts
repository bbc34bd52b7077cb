export interface Items {
  placeOf(index: number): number;
  keyOf(index: number): string;
}

/** Finds repeats in one list. Most places in a command give one item, so keys are made only where a second one comes. */
export class Repeats {
  private readonly byPlace = new Map<number, number | Map<string, number>>();

  /** The first `count` items are all at different places. */
  constructor(
    private readonly items: Items,
    count: number,
  ) {
    for (let index = 0; index < count; index++) this.byPlace.set(items.placeOf(index), index);
  }

  /** The index of the first item at its place that is like the one at `index`. */
  first(index: number): number {
    const place = this.items.placeOf(index);
    let known = this.byPlace.get(place);
    if (known === undefined) {
      this.byPlace.set(place, index);
      return index;
    }
    if (typeof known === "number") {
      known = new Map([[this.items.keyOf(known), known]]);
      this.byPlace.set(place, known);
    }
    const key = this.items.keyOf(index);
    const first = known.get(key) ?? index;
    known.set(key, first);
    return first;
  }
}
