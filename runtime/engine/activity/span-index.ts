import type { Span } from "../../../grammar/effects/types.js";
import { addTo } from "../glob-map.js";
import { overlap } from "./subject.js";

const BLOCK = 128;

/** Finds what lies at a place in the command without a walk over everything. */
export class SpanIndex<Item extends { span?: Span | undefined }> {
  /** Items are grouped by span, as all that nested text does has the one span of that text. */
  private readonly blocks = new Map<number, Item[][]>();

  constructor(items: readonly Item[]) {
    const groups = new Map<string, Item[]>();
    for (const item of items) if (item.span) addTo(groups, item.span.join(), item);
    for (const group of groups.values()) {
      for (const block of blocksOf(group[0]?.span)) addTo(this.blocks, block, group);
    }
  }

  overlapping(span: Span | undefined): Item[] {
    const groups = new Set(blocksOf(span).flatMap((block) => this.blocks.get(block) ?? []));
    return [...groups].filter(([first]) => overlap(first?.span, span)).flat();
  }
}

function blocksOf(span: Span | undefined): number[] {
  const blocks: number[] = [];
  if (span) for (let block = Math.floor(span[0] / BLOCK); block * BLOCK < span[1]; block++) blocks.push(block);
  return blocks;
}
