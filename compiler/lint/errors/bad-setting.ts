import { JUDGE_KEYS, SETTINGS_KEYS } from "../../schema/settings.js";
import type { SourceNode } from "../../source/node.js";
import type { Check, Problem } from "../check.js";
import { PRISMOR_JUDGE_KEYS, PRISMOR_SETTINGS, slipFor } from "../prismor/known.js";

function* misspelled(entries: [string, SourceNode][], ours: object, theirs: readonly string[]): Iterable<Problem> {
  for (const [key, node] of entries) {
    const meant = slipFor(key, ours, theirs);
    if (meant) yield { span: node.headSpan, message: `unknown setting \`${key}\``, help: `did you mean \`${meant}\`?` };
  }
}

function* badAddress(node: SourceNode | undefined): Iterable<Problem> {
  if (!node?.text || (/^https?:\/\//i.test(node.text) && URL.canParse(node.text))) return;
  yield { span: node.span, message: "this is no web address", help: "write it in full, as `https://host:4318`" };
}

export const badSetting: Check = {
  code: "bad-setting",
  severity: "error",
  why: "The setting is misspelled or incomplete, so what it was meant to switch on would stay off.",
  bad: "settings:\n  on_dobut: ask",
  good: "settings:\n  on_doubt: ask",

  *run({ settings }): Iterable<Problem> {
    for (const { key, node } of settings) {
      yield* misspelled([[key, node]], SETTINGS_KEYS, PRISMOR_SETTINGS);
      if (key === "semantic_guard") {
        yield* misspelled(node.entries, JUDGE_KEYS, PRISMOR_JUDGE_KEYS);
        yield* badAddress(node.get("base_url"));
      }
      for (const sink of key === "sinks" ? node.items : []) {
        const needed = sink.get("type")?.text === "file" ? "path" : "url";
        if (!sink.get(needed))
          yield { span: sink.span, message: `the sink has no \`${needed}\``, help: `add \`${needed}\`` };
        yield* badAddress(sink.get("url"));
      }
    }
  },
};
