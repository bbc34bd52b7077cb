export interface JudgeRequest {
  /** The gate expects `{ allowed, reason }`, the audit `{ risk_score, category, reason }`. */
  kind: "gate" | "audit";
  /** The instructions: a model's system prompt. */
  rubric: string;
  /** `data` as one text, with each field marked as data: a model's user message. */
  text: string;
  /** Scrubbed and cut to length. The gate gives `task`, `actor` and `action`; the audit `call`, and `task` by opt-in. */
  data: Readonly<Record<string, string>>;
  /** The JSON Schema of the answer. */
  schema: Readonly<Record<string, unknown>>;
  /** Aborts after `timeoutMs`, from when no answer counts. */
  signal: AbortSignal;
  timeoutMs: number;
}

/** Gives the answer, as an object or as JSON text, or a promise of it. To fail, it throws. */
export type Judge = (request: JudgeRequest) => unknown;

export interface JudgeOptions {
  /** Where keys, gateways and proxies are looked up, and what an agent's CLI inherits; the process's own if left out. */
  environment?: Record<string, string | undefined>;
  /** A folder in which answers are kept for a day. Nothing is kept if left out. */
  cacheDir?: string;
  /** As `settings.scrub`, for the answers that are kept. */
  scrub?: { env?: readonly string[] };
}
