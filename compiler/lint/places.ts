import { TARGET_KEYS } from "../keys/matchers.js";
import type { SourceSpan } from "../source/file.js";
import type { SourceNode } from "../source/node.js";

/** Where a rule has several, a report points at the first of these. */
const POINTED_AT = ["patterns", "add_patterns", "pattern_groups", "commands", ...TARGET_KEYS];

/** The one line that stands for a rule or an allowlist entry. */
export const nameSpan = (node: SourceNode): SourceSpan =>
  node.get("id")?.span ?? node.entries[0]?.[1].headSpan ?? node.span;

export const matcherSpan = (node: SourceNode): SourceSpan =>
  POINTED_AT.map((key) => node.get(key)?.headSpan).find(Boolean) ?? nameSpan(node);

export const isInside = (inner: SourceSpan, outer: SourceSpan): boolean =>
  inner.file === outer.file && outer.start <= inner.start && inner.end <= outer.end;
