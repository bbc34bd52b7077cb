import { describeUnread } from "../corpus/unread.js";
import { oneLine } from "../terminal/output.js";
import { type DiffReport, describeUnshown, type Row, type Section, sectionsOf, summaryOf, UNSHOWN } from "./report.js";

/** Lets a workflow find and update its earlier comment. */
const MARKER = "<!-- policyc diff -->";
/** GitHub takes 65,536 characters in a comment. */
const ROOM = 55_000;
const MAX_CELL = 300;
const MOST_UNREAD = 5;
const MOST_UNSHOWN = 20;

/** A code span, in which nothing is markup, a mention or a link. Its fence is longer than any run inside. */
function code(text: string): string {
  const line = oneLine(text, MAX_CELL);
  const longest = Math.max(0, ...(line.match(/`+/g) ?? []).map((run) => run.length));
  const fence = "`".repeat(longest + 1);
  const padding = longest > 0 || line === "" ? " " : "";
  return fence + padding + line + padding + fence;
}

/** A list, not a table: there a `|` ends the cell even inside code, and parsers differ on how to escape it. */
const formatRow = ({ text, before, after, rules, origin, note }: Row): string =>
  `- ${code(text)}: ${before} → **${after}** by ${rules.map(code).join(", ")} (${origin === "corpus" || origin === "value" ? code(note) : note})`;

function formatSection({ heading, rows }: Section, room: number): string {
  const lines = [`### ${heading} (${rows.length})`, ""];
  let used = 0;
  for (const [index, row] of rows.entries()) {
    const line = formatRow(row);
    used += line.length + 1;
    if (used > room) {
      lines.push(`- and ${rows.length - index} more, which \`--format text\` lists`);
      break;
    }
    lines.push(line);
  }
  return lines.join("\n");
}

function formatUnshown({ unshown }: DiffReport): string[] {
  const lines = unshown.slice(0, MOST_UNSHOWN).map((value) => `- ${code(describeUnshown(value))}`);
  if (unshown.length > lines.length)
    lines.push(`- and ${unshown.length - lines.length} more, which \`--format text\` lists`);
  return lines.length > 0 ? [[`### ${UNSHOWN} (${unshown.length})`, "", ...lines].join("\n")] : [];
}

export function formatMarkdown(report: DiffReport): string {
  const sections = sectionsOf(report.changes);
  return [
    `${MARKER}\n## policyc diff against ${code(report.base)}`,
    summaryOf(report),
    ...sections.map((section) => formatSection(section, ROOM / sections.length)),
    ...formatUnshown(report),
    ...report.unread.slice(0, MOST_UNREAD).map((group) => `Not read: ${code(describeUnread(group))}`),
  ].join("\n\n");
}
