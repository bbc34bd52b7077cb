import { addTo } from "../../runtime/engine/glob-map.js";
import { printable } from "../../runtime/printable.js";
import { describeUnread } from "../corpus/unread.js";
import { COLOURS, oneLine, paint } from "../terminal/output.js";
import { type DiffReport, describeUnshown, type Row, type Section, sectionsOf, summaryOf, UNSHOWN } from "./report.js";

function formatSection({ heading, rows }: Section): string {
  const groups = new Map<string, Row[]>();
  for (const row of rows) {
    const { before, after, rules } = row;
    addTo(groups, `  ${COLOURS[before](before)} -> ${COLOURS[after](after)}  ${paint.bold(rules.join(", "))}`, row);
  }
  const lines = [...groups].flatMap(([label, members]) => [
    label,
    ...members.map(({ text, note }) => `    ${oneLine(text)}  ${paint.dim(`(${printable(note)})`)}`),
  ]);
  return [paint.bold(`${heading} (${rows.length})`), ...lines].join("\n");
}

export function formatText(report: DiffReport): string {
  const { base, commit, changes, unshown, unread } = report;
  const others = [
    paint.bold(`${UNSHOWN} (${unshown.length})`),
    ...unshown.map((value) => `  ${oneLine(describeUnshown(value))}`),
  ];
  const closing = [
    `Against ${printable(base)} (${commit.slice(0, 7)}): ${summaryOf(report)}`,
    ...unread.map((group) => `Not read: ${printable(describeUnread(group))}`),
  ];
  return [
    ...sectionsOf(changes).map(formatSection),
    ...(unshown.length > 0 ? [others.join("\n")] : []),
    closing.join("\n"),
  ].join("\n\n");
}
