import { type DoubtReason, EFFECT_FIELDS, type Effects, type Span } from "../../../grammar/effects/types.js";
import { describeEffect, describeLine } from "../../../runtime/describe-effect.js";
import { ACTIONS, type Decision, type Finding, type Verdict } from "../../../runtime/engine/types.js";
import { printable } from "../../../runtime/printable.js";
import { type Child, element } from "./dom.js";

const MOST_ROWS = 50;
const MAX_SHOWN = 300;

const MEANINGS: Record<Decision, string> = {
  allow: "No rule stops this call.",
  warn: "It runs, with a warning.",
  ask: "A person must approve it first.",
  block: "It does not run.",
};

const DOUBTS: Record<DoubtReason, string> = {
  syntax: "it does not parse",
  limit: "it is too long or too deeply nested",
  "unknown-program": "there is no model of this program",
  "unknown-flag": "the program's model lacks this flag",
  "unresolved-word": "its value is not known",
  "inline-code": "it is code that could not be followed",
  "dynamic-code": "the code that runs is not known",
};

const VERBS = { exec: "runs", reads: "reads", writes: "writes", net_dst: "reaches" };

/** Called with the part of the command that a row is about, and with nothing when the row is left. */
export type Point = (span: Span | undefined) => void;

interface Row {
  label: HTMLElement;
  content: Child[];
  span?: Span | undefined;
}

const code = (text: string): HTMLElement =>
  element("code", "", printable(text.length > MAX_SHOWN ? `${text.slice(0, MAX_SHOWN)}…` : text));

const note = (...children: Child[]): HTMLElement => element("p", "note", ...children);

export const badge = (action: string): HTMLElement => element("span", `badge ${action}`, action);

export const headline = ({ decision, error }: Verdict): Child[] => [badge(decision), " ", error ?? MEANINGS[decision]];

function findingRow({ rule, action, title, evidence, message, fallback, observed, span, script }: Finding): Row {
  const name = element(document.getElementById(`rule-${rule}`) ? "a" : "span", "title", printable(title));
  if (name instanceof HTMLAnchorElement) name.href = `#rule-${rule}`;
  const how = [
    script && ` in ${printable(describeLine(script))}`,
    fallback && ", by fallback",
    observed && ", only observed",
  ];
  const content = [name, note(code(rule), " matched ", code(evidence), ...how), message && element("p", "", message)];
  return { label: badge(action), content, span };
}

function effectAt(id: string, effects: Effects): Child[] {
  const [field, index] = id.split("/") as [keyof Effects, string];
  const effect = effects[field][Number(index)];
  return [effect && code(describeEffect(effect))];
}

export function details({ findings, doubts, effects, flows }: Verdict, point: Point): HTMLElement[] {
  const label = (text: string): HTMLElement => element("span", "label", text);
  const sections: Record<string, Row[]> = {
    Findings: findings.toSorted((a, b) => ACTIONS.indexOf(b.action) - ACTIONS.indexOf(a.action)).map(findingRow),
    Doubts: doubts.map(({ reason, text, fields, span }) => ({
      label: label("doubt"),
      content: [code(text), note(`${reason}: ${DOUBTS[reason]}. Rules on ${fields.join(", ")} see the whole command.`)],
      span,
    })),
    Effects: EFFECT_FIELDS.flatMap((field) =>
      effects[field].map((it) => ({ label: label(VERBS[field]), content: [code(describeEffect(it))], span: it.span })),
    ),
    Flows: flows.map(({ from, to, as }) => ({
      label: label(as ?? "data"),
      content: [...effectAt(from, effects), " → ", ...effectAt(to, effects)],
    })),
  };
  return Object.entries(sections)
    .filter(([, rows]) => rows.length > 0)
    .map(([heading, rows]) => section(heading, rows, point));
}

function section(heading: string, rows: Row[], point: Point): HTMLElement {
  const items = rows.slice(0, MOST_ROWS).map(({ label, content, span }) => {
    const item = element("li", "", label, element("div", "", ...content));
    if (span) item.tabIndex = 0;
    for (const type of ["mouseenter", "focusin"]) item.addEventListener(type, () => point(span));
    for (const type of ["mouseleave", "focusout"]) item.addEventListener(type, () => point(undefined));
    return item;
  });
  const more = rows.length > MOST_ROWS && note(`and ${rows.length - MOST_ROWS} more`);
  return element("section", heading.toLowerCase(), element("h3", "", heading), element("ul", "", ...items), more);
}
