import { addTo } from "../../runtime/engine/glob-map.js";
import { printable } from "../../runtime/printable.js";
import { describeUnread } from "../corpus/unread.js";
import { paint, shown, TINTS } from "../verdicts/format.js";
import { type DiffReport, type Row, type Section, sectionsOf, summaryOf } from "./report.js";

function formatSection({ heading, rows }: Section): string {
  const groups = new Map<string, Row[]>();
  for (const row of rows) {
    const { before, after, rules } = row;
    addTo(groups, `  ${TINTS[before](before)} -> ${TINTS[after](after)}  ${paint.bold(rules.join(", "))}`, row);
  }
  const lines = [...groups].flatMap(([label, members]) => [
    label,
    ...members.map(({ text, note }) => `    ${shown(text)}  ${paint.dim(`(${printable(note)})`)}`),
  ]);
  return [paint.bold(`${heading} (${rows.length})`), ...lines].join("\n");
}

export function formatText(report: DiffReport): string {
  const { base, commit, changes, unread } = report;
  const closing = [
    `Against ${printable(base)} (${commit.slice(0, 7)}): ${summaryOf(report)}`,
    ...unread.map((group) => `Not read: ${printable(describeUnread(group))}`),
  ];
  return [...sectionsOf(changes).map(formatSection), closing.join("\n")].join("\n\n");
}
