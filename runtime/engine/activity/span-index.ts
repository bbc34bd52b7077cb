import type { Span } from "../../../grammar/effects/types.js";
import { addTo } from "../glob-map.js";
import { overlap } from "./subject.js";

const BLOCK = 128;
/** Up to this many, a walk is faster than an index. */
const FEW = 32;

/** Finds what lies at a place in the command without a walk over everything. */
export class SpanIndex<Item extends { span?: Span | undefined }> {
  /** Items are grouped by span, as all that nested text does has the one span of that text. */
  private readonly blocks: Map<number, Item[][]> | undefined;

  constructor(private readonly items: readonly Item[]) {
    if (items.length <= FEW) return;
    this.blocks = new Map();
    const groups = new Map<string, Item[]>();
    for (const item of items) if (item.span) addTo(groups, item.span.join(), item);
    for (const group of groups.values()) {
      for (const block of blocksOf(group[0]?.span)) addTo(this.blocks, block, group);
    }
  }

  overlapping(span: Span | undefined): Item[] {
    const { blocks } = this;
    if (!blocks) return this.items.filter((item) => overlap(item.span, span));
    const groups = new Set(blocksOf(span).flatMap((block) => blocks.get(block) ?? []));
    return [...groups].filter(([first]) => overlap(first?.span, span)).flat();
  }
}

function blocksOf(span: Span | undefined): number[] {
  const blocks: number[] = [];
  if (span) for (let block = Math.floor(span[0] / BLOCK); block * BLOCK < span[1]; block++) blocks.push(block);
  return blocks;
}
