import type { CompiledRule } from "./compiled.js";

/** Which rule is being matched. A time limit stops the work without running any `catch`, so the rule is kept here. */
export class Progress {
  rule: CompiledRule | undefined = undefined;
  /** When that began, by `Date.now()`. */
  since = 0;
  /** The length of the text that its regex searches, if that can be long. */
  textLength = 0;

  enter(rule: CompiledRule, textLength = 0): void {
    this.rule = rule;
    this.since = Date.now();
    this.textLength = textLength;
  }

  leave(): void {
    this.rule = undefined;
  }
}

/** Runs the matching of rules alone, which may be stopped and started again. */
export type MatchingGuard = <Result>(match: () => Result, progress: Progress) => Result;
