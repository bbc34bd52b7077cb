import type { Range, Source } from "./source.js";

const KIND = /\bkind\\?["']?: ?\\?["']?Secret\b/;
const YAML_BLOCK = /^([+ ]{0,32})(?:stringData|data):[ \t]*\r?\n((?:\1[ \t].*(?:\n|$))+)/dgm;
/** An entry's value, or a line of a block scalar. */
const YAML_VALUE = /^\+?[ \t]{1,64}(?:[\w.-]{1,253}:(?: |$))?["']?([^\s"'|>$#`][^\n"'`]*)?/dgm;
const JSON_BLOCK = /\b(?:stringData|data)\\?["']?: ?\{([^{}]{1,8000})\}/dg;
const JSON_VALUE = /: ?\\?["']([^"'\\$`]+)/dg;

/** The values of a Kubernetes Secret, in YAML or JSON. */
export function* manifestValues(source: Source): Iterable<Range> {
  if (!source.mentions(["secret"])) return;
  let start = 0;
  for (const part of source.text.split(/^(?=\+?---$)/m)) {
    if (KIND.test(part)) {
      yield* valuesIn(part, start, YAML_BLOCK, YAML_VALUE);
      yield* valuesIn(part, start, JSON_BLOCK, JSON_VALUE);
    }
    start += part.length;
  }
}

function* valuesIn(part: string, start: number, blocks: RegExp, values: RegExp): Iterable<Range> {
  for (const block of part.matchAll(blocks)) {
    const from = start + (block.indices?.at(-1)?.[0] ?? 0);
    for (const { 1: value, indices } of (block.at(-1) ?? "").matchAll(values)) {
      const at = from + (indices?.[1]?.[0] ?? 0);
      // What reads like a command stays in sight.
      if (value && !/\$\(|\s[-/~]|\s.*[;|&]/.test(value)) yield [at, at + value.trimEnd().length];
    }
  }
}
