import { exponentialAttack } from "../../regex/exponential.js";
import type { Check, Problem } from "../check.js";
import { regexesOfModel } from "./bad-model.js";

const HELP = "rewrite it so that no text can be matched in two ways: `(a+)+` is `a+`";

const messageFor = (attack: string): string => `this regex can take exponential time\n  slow on  ${attack}`;

function attackOnModel(source: string): string | undefined {
  try {
    return exponentialAttack({ text: source, source, flags: "i" });
  } catch (error) {
    // Not a regex at all, which `bad-model` reports.
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

export const exponentialRegex: Check = {
  code: "exponential-regex",
  severity: "error",
  why: "A short command can keep the regex busy for hours, and a generated matcher cannot interrupt it.",
  bad: String.raw`patterns: ['^(\w+\s?)+;']`,
  good: String.raw`patterns: ['^[\w\s]+;']`,

  *run({ patterns, documents }): Iterable<Problem> {
    for (const { span, rule, translation } of patterns) {
      const attack = "error" in translation ? undefined : exponentialAttack(translation);
      if (attack !== undefined) yield { span, rule, message: messageFor(attack), help: HELP };
    }
    for (const model of documents.flatMap(({ root }) => root.list("programs"))) {
      for (const { text, span } of regexesOfModel(model)) {
        const attack = attackOnModel(text);
        if (attack !== undefined) yield { span, message: messageFor(attack), help: HELP };
      }
    }
  },
};
