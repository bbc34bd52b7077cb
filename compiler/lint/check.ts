import type { CompiledRule, Models } from "../../runtime/engine/compiled.js";
import type { PolicyEvent } from "../../runtime/engine/types.js";
import type { Diagnostic, Fault, Problem } from "../diagnostic.js";
import type { RuleKey } from "../keys/rule-key.js";
import type { PolicyDocument } from "../load/sources.js";
import type { ListDefinition, RuleDefinition } from "../merge/layers.js";
import type { ListEntry } from "../merge/lists.js";
import type { MergedPolicy } from "../merge/policy.js";
import type { Scope } from "../merge/scope.js";
import type { Refusal, TranslatedPattern } from "../regex/translate.js";
import type { SourceSpan } from "../source/file.js";
import type { SourceNode } from "../source/node.js";
import type { Filtered } from "./disable-comments.js";

export type { Problem } from "../diagnostic.js";

export interface Check extends Fault {
  run(checked: CheckedPolicy): Iterable<Problem>;
}

/** What checks look at. Its lists hold what the examined files say: not the default policy, unless that is named. */
export interface CheckedPolicy extends MergedPolicy {
  documents: PolicyDocument[];
  /** One for each entry of `rules`, less those in which an error was found already. */
  rules: CheckedRule[];
  /** Each rule, `from` and allowlist entry. */
  blocks: MatcherBlock[];
  /** Each regex, wherever it is written. */
  patterns: WrittenPattern[];
  /** Each entry of `paths` and `hosts`, and each word of `commands` and `by`, with lists spliced in. */
  entries: MatcherEntry[];
  lists: ListDefinition[];
  allowlists: MatcherBlock[];
  settings: WrittenSetting[];
}

export interface Examination {
  checked: CheckedPolicy;
  diagnostics: Diagnostic[];
  disabled: Filtered["disabled"];
}

export interface CheckedRule extends RuleDefinition {
  /** The lists, allowlists and models of its layer. */
  scope: Scope;
  enabled: boolean;
  /** `merged`, compiled in its own layer, even if it is disabled. */
  compiled: CompiledRule;
  /** For `createMatcher([compiled], models)`. */
  models: Models[];
  /** Those that this entry writes. */
  examples: Example[];
}

export interface Example {
  kind: "match" | "pass";
  node: SourceNode;
  event: PolicyEvent;
}

export interface MatcherBlock {
  kind: "rule" | "from" | "allowlist";
  /** As it is written. */
  node: SourceNode;
  scope: Scope;
  /** Undefined for an allowlist entry. */
  rule: string | undefined;
}

export interface WrittenPattern {
  value: string;
  span: SourceSpan;
  node: SourceNode;
  /** `patterns`, `add_patterns`, `fallback`, `pattern_groups` or `manifest_patterns`. */
  key: string;
  /** Undefined for a setting. */
  block: MatcherBlock | undefined;
  rule: string | undefined;
  translation: TranslatedPattern | Refusal;
}

export interface MatcherEntry extends ListEntry {
  kind: NonNullable<RuleKey["syntax"]>;
  /** Undefined in an allowlist entry or a setting. */
  rule: string | undefined;
}

export interface WrittenSetting {
  key: string;
  node: SourceNode;
  document: PolicyDocument;
}

const TOP_LEVEL_KEY = /^(?:version|defaults|include|lists|rules|allowlists|programs|tools|settings):/m;

/** A check's `bad` or `good` as a whole policy: the keys of one rule get a rule around them. */
export const examplePolicy = (text: string): string =>
  TOP_LEVEL_KEY.test(text) ? `${text}\n` : `rules:\n  - id: example\n${text.replace(/^/gm, "    ")}\n`;
