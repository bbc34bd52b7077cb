type Range = [start: number, end: number];

const ESCAPE = /\\(?:\r?\n[ \t]*|.)/sy;
const ESCAPE_LENGTHS: Record<string, number> = { x: 4, u: 6, U: 10 };

/** For each character of a scalar's value, the part of its source that gave it. It may end early. */
export function offsetsInScalar(source: string, value: string): Range[] {
  const style = source[0];
  const ranges: Range[] = [];
  let at = 0;
  if (style === '"' || style === "'") at = 1;
  else if (style === "|" || style === ">") at = source.indexOf("\n") + 1;

  while (ranges.length < value.length && at < source.length) {
    const char = source[at] ?? "";
    const wanted = value[ranges.length] ?? "";
    if (style === '"' && char === "\\") {
      ESCAPE.lastIndex = at;
      const matched = ESCAPE.exec(source)?.[0] ?? char;
      const end = at + (ESCAPE_LENGTHS[source[at + 1] ?? ""] ?? matched.length);
      if (!matched.includes("\n")) ranges.push([at, end]);
      if (source[at + 1] === "U" && /[\uD800-\uDBFF]/.test(wanted)) ranges.push([at, end]);
      at = end;
    } else if (style === "'" && char === "'") {
      ranges.push([at, at + 2]);
      at += 2;
    } else {
      // White space that the value lacks is indentation or a fold; a combining mark was composed.
      const isLayout = char !== wanted && (/\s/.test(char) ? !/\s/.test(wanted) : /\p{M}/u.test(char));
      if (!isLayout) ranges.push([at, at + 1]);
      at += 1;
    }
  }
  return ranges;
}
