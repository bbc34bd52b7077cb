import { hasErrors } from "./diagnostic.js";
import { examine } from "./examine.js";
import { givenLayers } from "./load/given-layers.js";
import { parseYaml } from "./load/parse-yaml.js";
import { PARSED_DEFAULTS_FILE, type ParsedDefaults } from "./prebuilt/defaults.js";
import { pack } from "./prebuilt/packed-node.js";
import { translatePattern } from "./regex/translate.js";
import { VALIDATOR_FILE, validatorModule } from "./schema/validator.js";

/** The work that every load would repeat, as the text of each file by its path in the package. */
export function prebuild(): Map<string, string> {
  const prebuilt = new Map([[VALIDATOR_FILE, validatorModule()]]);
  const { checked, diagnostics } = examine(givenLayers([]), []);
  // `policyc build` is the place to learn what is wrong with the rules, so it must still be built.
  if (hasErrors(diagnostics)) return prebuilt;

  const { policy, sources } = checked;
  const patterns = policy.rules.flatMap((rule) => [...(rule.patterns ?? []), ...(rule.fallback ?? [])]);
  const parsed: ParsedDefaults = {
    files: sources.files.map((file) => ({ text: file.text, roots: parseYaml(file).roots?.map(pack) ?? [] })),
    patterns: patterns.map(({ text }) => translatePattern(text)).filter((pattern) => "source" in pattern),
  };
  const texts = sources.files.map(({ text }) => text);
  return prebuilt
    .set(PARSED_DEFAULTS_FILE, JSON.stringify(parsed))
    .set("dist/default-policy.json", JSON.stringify({ texts, policy }));
}
