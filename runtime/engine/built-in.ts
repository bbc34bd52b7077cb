// The findings that no rule writes: limits, failures and `settings.on_doubt`.

import type { Doubt } from "../../grammar/effects/types.js";
import { MAX_COMMAND_BYTES, MAX_NESTING } from "../../grammar/limits.js";
import type { Activity } from "./activity/activity.js";
import type { CompiledRule, DoubtActions } from "./compiled.js";
import { GuessLimitError } from "./guesses/limit.js";
import { type FindingSource, findingOf, matchOfDoubt, strictestDoubt } from "./rules/findings.js";
import type { Finding } from "./types.js";

const LIMIT: FindingSource = {
  id: "limit",
  title: "Is too large or too deeply nested to check",
  message: `Keep a command under ${MAX_COMMAND_BYTES / 1024} KiB and ${MAX_NESTING} levels of nesting: split it, or write long text with a file tool.`,
};

const ON_DOUBT: FindingSource = {
  id: "on-doubt",
  title: "Does something that cannot be told from its text",
  message: "Spell out the part that is in doubt, or run it on its own.",
};

const SCRIPT_LIMIT: FindingSource = {
  id: "script-limit",
  title: "Runs a new or changed script that cannot be checked",
  message: "Split it into smaller plain files, and run them one by one.",
};

const ERROR: FindingSource = { id: "error", title: "Could not be checked" };

export function limitFinding(doubts: readonly Doubt[]): Finding | undefined {
  const doubt = doubts.find(({ reason }) => reason === "limit");
  return doubt && findingOf(LIMIT, matchOfDoubt(doubt, "exec"), "block", "HIGH");
}

/** A script that counts as typed must not pass for want of being read. */
export function unfollowedFinding({ inspection: { pieces } }: Activity): Finding | undefined {
  const [first] = pieces?.unfollowed ?? [];
  if (!pieces || !first) return undefined;
  const match = { field: "exec", evidence: `${first.path}: ${first.why}`, fallback: false, span: first.span };
  return findingOf(SCRIPT_LIMIT, pieces.placed(match), "ask", "MEDIUM");
}

export function doubtFinding(doubts: readonly Doubt[], actions: DoubtActions): Finding | undefined {
  const [doubt, action] = strictestDoubt(doubts, actions) ?? [];
  return doubt && action && findingOf(ON_DOUBT, matchOfDoubt(doubt, doubt.fields[0] ?? "exec"), action, "MEDIUM");
}

/** Why a check ended early, and the finding that blocks for it. `rule` is the one that was being matched. */
export function failure(
  thrown: unknown,
  rule: CompiledRule | undefined,
  shown = (cause: string): string => cause,
): [error: string, finding: Finding] {
  const cause = shown(thrown instanceof Error ? thrown.message : String(thrown));
  const isLimit = thrown instanceof GuessLimitError;
  const error = rule && !isLimit ? `rule ${rule.id} could not be checked: ${cause}` : cause;
  const named = isLimit ? LIMIT : { ...ERROR, id: rule?.id ?? ERROR.id };
  const match = { field: rule?.fields[0] ?? "event", evidence: error, fallback: false };
  return [error, findingOf(named, match, "block", rule?.severity ?? "HIGH")];
}
