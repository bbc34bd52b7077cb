import type { PolicyEvent } from "../../../runtime/engine/index.js";
import { messageOf } from "../../../runtime/user-error.js";
import { byId, type Child, element } from "./dom.js";
import type { WorkerEvaluator } from "./evaluator.js";
import { badge, details, headline } from "./result.js";
import { type Mark, marksOf, underlined } from "./underlines.js";

/** `{ a; b; }` is shell text; `{"…` is an event. */
function eventOf(text: string): PolicyEvent {
  try {
    if (/^\s*\{\s*"/.test(text)) return { type: "shell", ...JSON.parse(text) };
  } catch {
    // What is not JSON may still be a command.
  }
  return { type: "shell", command: text };
}

export function startPlayground(evaluator: WorkerEvaluator): void {
  const input = byId<HTMLTextAreaElement>("command");
  const result = byId("result");
  let isBusy = false;

  // The underlined copy sets the field's height, and an empty last line would add none.
  const draw = (marks: readonly Mark[]): void =>
    byId("underlines").replaceChildren(...underlined(input.value, marks), " ");

  function show(summary: Child[], sections: HTMLElement[] = []): void {
    byId("verdict").replaceChildren(element("span", "", ...summary));
    result.replaceChildren(...sections);
  }

  async function judge(text: string): Promise<void> {
    if (text.trim() === "") return show(["Type a command, or choose an example."]);
    const event = eventOf(text);
    const verdict = await evaluator.evaluate(event);
    if (input.value !== text) return;
    const marks = event.command === text ? marksOf(text, verdict) : undefined;
    draw(marks ?? []);
    show(
      headline(verdict),
      details(verdict, (span) => marks && input.value === text && draw([...marks, { span, kind: "pointed" }])),
    );
  }

  /** Edits made while a verdict is under way get one more verdict afterwards. */
  async function update(): Promise<void> {
    draw([]);
    if (isBusy) return;
    isBusy = true;
    result.setAttribute("aria-busy", "true");
    for (let text: string | undefined; text !== input.value; ) {
      text = input.value;
      await judge(text).catch((error) => show([badge("error"), " No verdict: ", messageOf(error)]));
    }
    result.setAttribute("aria-busy", "false");
    isBusy = false;
  }

  input.addEventListener("input", update);
  for (const button of document.querySelectorAll<HTMLElement>("[data-example]")) {
    button.addEventListener("click", () => {
      input.value = button.dataset.example ?? "";
      input.scrollIntoView({ block: "nearest" });
      update();
    });
  }
  update();
}
