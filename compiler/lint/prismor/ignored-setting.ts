import { isRuntimeSetting } from "../../merge/layers.js";
import { JUDGE_KEYS, SETTINGS_KEYS } from "../../schema/settings.js";
import { quoted } from "../../suggest.js";
import type { Check, Problem } from "../check.js";
import { PRISMOR_SETTINGS, slipFor } from "./known.js";

const INSTEAD = new Map([
  ["block_categories", "each rule's own `action` decides whether it stops a call"],
  ["tool_denies", "write a rule with `fields: [tool_name]`"],
  ["outputs", "see `settings.sinks`"],
  ["cloak_patterns", "see `settings.scrub`"],
  ["rule_exemptions", "write an entry under `allowlists`"],
  ["repo_exemptions", "put overrides in the repository's .policyc/, and run `policyc trust` there"],
]);

export const ignoredSetting: Check = {
  code: "ignored-setting",
  severity: "notice",
  why: "policyc does not act on this setting, or does not take it from a workspace.",
  bad: "settings:\n  sandbox: { enabled: true }",
  good: "settings:\n  on_doubt: ask",

  *run({ documents, settings }): Iterable<Problem> {
    for (const { root } of documents.filter(({ included }) => included)) {
      const node = root.get("defaults");
      const message = "an included pack cannot drop the defaults, so this is ignored";
      if (node?.value === false) yield { span: node.headSpan, message, help: "move it to the file that includes this" };
    }
    const told = new Set<string>();
    for (const { key, node, document } of settings) {
      const span = node.headSpan;
      const strays = key === "semantic_guard" ? node.entries.filter(([name]) => !Object.hasOwn(JUDGE_KEYS, name)) : [];
      if (
        isRuntimeSetting(key) &&
        (document.layer.kind === "workspace" || /(?:^|\/)\.policyc\/?$/.test(document.layer.path))
      ) {
        const help = "move it to ~/.policyc/policy/ or /etc/policyc/";
        yield { span, message: `a workspace cannot set \`${key}\`, so it is ignored`, help };
      } else if (told.has(key) || slipFor(key, SETTINGS_KEYS, PRISMOR_SETTINGS)) continue;
      else if (!Object.hasOwn(SETTINGS_KEYS, key)) {
        told.add(key);
        yield { span, message: `policyc does not act on \`${key}\``, help: INSTEAD.get(key) ?? "it can be removed" };
      } else if (strays.length > 0) {
        told.add(key);
        const message = `policyc does not act on ${quoted(strays.map(([name]) => name))} in \`semantic_guard\``;
        yield {
          span,
          message,
          help: "the judge serves only the sub-agent gate and the audit, once it has a `provider`",
        };
      }
    }
  },
};
