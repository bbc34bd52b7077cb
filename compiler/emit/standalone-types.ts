import { DOUBT_REASONS, EFFECT_FIELDS, HOST_CLASSES, SHELLS, WRITE_OPS } from "../../grammar/effects/types.js";
import { ACTIONS, DECISIONS, EVENT_TYPES, SEVERITIES } from "../../runtime/engine/types.js";
import { union } from "./catalogue.js";

/** The engine's public types, for a project that does not install policyc. A test holds them to the real ones. */
export const STANDALONE_TYPES = `type Span = [start: number, end: number];
type Action = ${union(ACTIONS)};
type Severity = ${union(SEVERITIES)};
type EventType = ${union(EVENT_TYPES)};
type Effect = { span?: Span; remote?: true };
type FileEffect = Effect & { path: string; by: string; tree?: true; glob?: true; within?: true };

export interface PolicyEvent {
  type: EventType;
  command?: string;
  shell?: ${union(SHELLS)};
  path?: string;
  url?: string;
  cwd?: string;
  home?: string;
  workspace?: string;
  time?: string | number;
  [field: string]: unknown;
}

export interface EvaluateOptions {
  guard?: <Result>(work: () => Result) => Result;
  resolve?: (path: string, glob: boolean) => readonly string[];
}

export interface CompiledRule {
  id: string;
  title: string;
  severity: Severity;
  category: string;
  action: Action;
  message?: string;
  eventTypes: EventType[];
  fields: string[];
}

export interface Finding {
  rule: string;
  severity: Severity;
  action: Action;
  field: string;
  evidence: string;
  fallback: boolean;
  title: string;
  message?: string;
  doubt?: string;
  span?: Span;
  observed?: true;
}

export interface Verdict {
  decision: ${union(DECISIONS)};
  findings: Finding[];
  effects: {
    exec: (Effect & { program: string; argv: string[]; env: Record<string, string>; opaque?: true })[];
    reads: FileEffect[];
    writes: (FileEffect & { op: ${union(WRITE_OPS)} })[];
    net_dst: (Effect & { host: string; port?: number; class: ${union(HOST_CLASSES)}; by: string })[];
  };
  flows: { from: string; to: string; as?: "code" }[];
  doubts: {
    fields: (${union(EFFECT_FIELDS)})[];
    reason: ${union(DOUBT_REASONS)};
    text: string;
    span: Span;
  }[];
  error?: string;
}`;
