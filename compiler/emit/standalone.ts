import { readFileSync } from "node:fs";
import type { CompiledPolicy } from "../../runtime/engine/compiled.js";
import { packagePath } from "../../runtime/package-root.js";
import { formsById, ruleIdType, strictest } from "./catalogue.js";
import { keyLiteral, literal } from "./literal.js";
import { codeFile, type GeneratedFiles } from "./mark.js";
import { evaluateExport, POLICY_TYPES } from "./modules.js";

const MATCHER = `const matcher = (main, ...indexes) => {
  const forms = indexes.map((index) => rules[index]);
  return { rule: rules[main], forms, match: createMatcher(forms, models) };
};`;

const built = (name: string): string => readFileSync(packagePath(`dist/${name}`), "utf8").trimEnd();

/** One module that holds the engine too. It imports nothing and uses no Node API. */
export function emitStandalone(policy: CompiledPolicy): GeneratedFiles {
  const byId = formsById(policy);
  const indexes = new Map(policy.rules.map((rule, index) => [rule, index]));
  const matchers = Array.from(byId, ([id, forms]) => {
    const places = [strictest(forms), ...forms].map((form) => indexes.get(form));
    return `  ${keyLiteral(id)}: matcher(${places.join(", ")}),\n`;
  });
  return new Map([
    codeFile("index.d.ts", built("standalone-engine.d.ts"), ruleIdType([...byId.keys()]), POLICY_TYPES),
    codeFile(
      "index.js",
      built("standalone-engine.js"),
      "const { createEvaluator, createMatcher } = engine;",
      `const rules = ${literal(policy.rules)};`,
      `const models = ${literal(policy.models)};`,
      MATCHER,
      `export const matchers = {\n${matchers.join("")}};`,
      evaluateExport(policy, "rules", "models"),
    ),
  ]);
}
