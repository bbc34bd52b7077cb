import { addTo } from "../../runtime/engine/glob-map.js";
import { ACTIONS } from "../../runtime/engine/types.js";
import { printable } from "../../runtime/printable.js";
import { type Content, html, type Markup } from "./html.js";
import type { PageRule } from "./rules.js";

/** Characters that would reorder or hide text are spelled out. */
const visible = (text: string): string => text.split("\n").map(printable).join("\n");

export const exampleButton = (text: string): Markup =>
  html`<button type="button" class="example" data-example="${text}">${visible(text)}</button>`;

const exampleList = (heading: string, kind: string, texts: string[]): Content =>
  texts.length > 0 &&
  html`<h4>${heading}</h4><ul class="examples ${kind}">${texts.map((text) => html`<li>${exampleButton(text)}</li>`)}</ul>`;

function ruleEntry(rule: PageRule): Markup {
  const { id, title, action, severity, category, mode, floor, message, examples, definition, source } = rule;
  const tags = [
    severity.toLowerCase(),
    floor && "floor",
    mode === "observe" && "only observed",
    rule.isOwn && category,
  ];
  return html`
<details class="rule" id="rule-${id}" data-action="${action}" data-category="${category}">
<summary>
<span class="badge ${action}">${action}</span>
<span class="name"><span class="title">${visible(title)}</span> ${title !== id && html`<code>${id}</code>`}</span>
<span class="tags">${visible(tags.filter(Boolean).join(" · "))}</span>
</summary>
<div class="body">
${message && html`<p class="message">${visible(message.trim())}</p>`}
${exampleList("Matches", "match", examples.match)}
${exampleList("Does not match", "pass", examples.pass)}
<h4>Definition <span class="source">${visible(source)}</span></h4>
${definition && html`<pre>${visible(definition)}</pre>`}
</div>
</details>`;
}

export function catalogue(rules: readonly PageRule[]): Markup {
  const hasDefaults = rules.some(({ isOwn }) => !isOwn);
  const groups = new Map<string, PageRule[]>();
  for (const rule of rules) addTo(groups, rule.isOwn && hasDefaults ? "This policy's own" : rule.category, rule);
  const actions = ACTIONS.toReversed().filter((action) => rules.some((rule) => rule.action === action));
  return html`
<section class="catalogue" aria-labelledby="rules-heading">
<h2 id="rules-heading">Rules <span id="count" role="status">${rules.length}</span></h2>
<div class="filters">
<input id="search" type="search" aria-label="Search the rules" placeholder="Search the rules" autocapitalize="off" spellcheck="false">
<select id="action" aria-label="Action">
<option value="">Any action</option>${actions.map((action) => html`<option>${action}</option>`)}
</select>
</div>
<p id="no-rules" class="empty" hidden>No rule has all of these words.</p>
${Array.from(groups, ([name, members]) => html`<section class="group"><h3>${visible(name)}</h3><div class="card">${members.map(ruleEntry)}</div></section>`)}
</section>`;
}
