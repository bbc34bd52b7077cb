/** Start and exclusive end in the command, as UTF-16 indexes. */
export type Span = [start: number, end: number];

export const EFFECT_FIELDS = ["exec", "reads", "writes", "net_dst"] as const;
export type EffectField = (typeof EFFECT_FIELDS)[number];

export const DOUBT_REASONS = [
  "syntax",
  "limit",
  "unknown-program",
  "unknown-flag",
  "unresolved-word",
  "inline-code",
  "dynamic-code",
] as const;
export type DoubtReason = (typeof DOUBT_REASONS)[number];

export const SHELLS = ["bash", "zsh", "powershell", "cmd"] as const;
export type ShellName = (typeof SHELLS)[number];

export const HOST_CLASSES = ["metadata", "loopback", "link-local", "private", "public"] as const;
export type HostClass = (typeof HOST_CLASSES)[number];

export const WRITE_OPS = ["write", "delete", "chmod"] as const;
export type WriteOp = (typeof WRITE_OPS)[number];

export interface ScriptLine {
  path: string;
  line: number;
}

export interface OpenedScript {
  path: string;
  text: string;
  /** `typed`: as if its text were in the command. `found`: by its found effects alone. */
  counts: "typed" | "found";
}

interface Effect {
  /** Where a script says it. `span` is then the call that led to the script. */
  script?: ScriptLine;
  /** Where the command says it. Inside nested shell text, this is the word that holds the text. */
  span?: Span;
  /** It happens on another machine or in a container. */
  remote?: true;
  /** It is a guess, not something that was found. */
  may?: true;
}

export interface ExecEffect extends Effect {
  program: string;
  /** An unknown part shows as `*`. */
  argv: string[];
  env: Record<string, string>;
  opaque?: true;
}

export interface ReadEffect extends Effect {
  path: string;
  /** The program, or `>` and `<` for a redirect that belongs to none. */
  by: string;
  tree?: true;
  /** `path` is a pattern of `*`, `**`, `?` and `[…]`, in which a literal `*` is written `[*]`. */
  glob?: true;
  within?: true;
}

export interface WriteEffect extends ReadEffect {
  op: WriteOp;
}

export interface NetworkEffect extends Effect {
  host: string;
  port?: number;
  scheme?: string;
  class: HostClass;
  by: string;
}

export interface Effects {
  exec: ExecEffect[];
  reads: ReadEffect[];
  writes: WriteEffect[];
  net_dst: NetworkEffect[];
}

export type AnyEffect = Effects[EffectField][number];

export type EffectId = `${EffectField}/${number}`;

/** Every source is listed against every effect that it reaches, so no chain has to be walked. */
export interface Flow {
  from: EffectId;
  to: EffectId;
  /** What arrives is run as the program's code. */
  as?: "code";
}

export interface Doubt {
  fields: EffectField[];
  reason: DoubtReason;
  text: string;
  span: Span;
  script?: ScriptLine;
}

export interface Analysis {
  effects: Effects;
  flows: Flow[];
  doubts: Doubt[];
  /** The files that were opened, if any. */
  scripts?: OpenedScript[];
}
