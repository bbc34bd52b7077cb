import type { Span } from "../../../grammar/effects/types.js";
import type { Verdict } from "../../../runtime/engine/index.js";
import { element } from "./dom.js";

const MOST_OF_A_KIND = 300;

export interface Mark {
  span: Span | undefined;
  kind: "program" | "effect" | "doubt" | "finding" | "pointed";
}

export function marksOf(command: string, { effects, doubts, findings }: Verdict): Mark[] {
  const marks = (kind: Mark["kind"], items: { span?: Span }[]): Mark[] =>
    items.slice(0, MOST_OF_A_KIND).map(({ span }) => ({ span, kind }));
  return [
    ...marks("program", effects.exec),
    ...marks("effect", [...effects.reads, ...effects.writes, ...effects.net_dst]),
    ...marks("doubt", doubts),
    ...findings.map(({ span }): Mark => ({ span: span ?? [0, command.length], kind: "finding" })),
  ];
}

/** Marks overlap, so the text is cut at each of their ends, and each piece takes the classes of all that cover it. */
export function underlined(text: string, marks: readonly Mark[]): HTMLElement[] {
  const cuts = [...new Set([0, text.length, ...marks.flatMap(({ span }) => span ?? [])])].sort((a, b) => a - b);
  return cuts.slice(1).map((end, index) => {
    const start = cuts[index] ?? 0;
    const kinds = marks.filter(({ span }) => span && span[0] <= start && end <= span[1]).map(({ kind }) => kind);
    return element("span", [...new Set(kinds)].join(" "), text.slice(start, end));
  });
}
