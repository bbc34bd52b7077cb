import type { CheckedPolicy } from "../../compiler/lint/check.js";
import { eventOf } from "../../compiler/lint/checked-policy.js";
import { EVERYDAY_COMMANDS } from "../../compiler/lint/everyday.js";
import { placedAt, scopesAt } from "../../compiler/merge/policy.js";
import { respell } from "../../compiler/respell/respell.js";
import type { PolicyEvent } from "../../runtime/engine/types.js";

export type CaseOrigin = "example" | "respelling" | "everyday" | "value" | "corpus";

export interface Case {
  origin: CaseOrigin;
  events: PolicyEvent[];
  /** The rule that has the example, or `FILE:LINE`. */
  source?: string;
  /** For a respelling: the example. */
  respells?: string;
  /** The changed value that it was made from. */
  value?: string;
}

/** The examples of every layer, since an override or an allowlist can change the verdict on a default rule's. */
function examplesOf(checked: CheckedPolicy, anchor: string | undefined): Case[] {
  return scopesAt(checked, anchor)
    .toReversed()
    .flatMap((scope) =>
      scope.state.definitions.flatMap((rule) =>
        ["match", "pass"]
          .flatMap((kind) => rule.node.get("examples")?.list(kind) ?? [])
          .map(
            (node): Case => ({
              origin: "example",
              events: [placedAt(anchor, eventOf(node, scope.compile(rule)))],
              source: rule.id,
            }),
          ),
      ),
    );
}

function respellingsOf({ events: [event], source }: Case): Case[] {
  if (event?.type !== "shell" || typeof event.command !== "string") return [];
  return respell(event.command, event).map(({ command }) => ({
    origin: "respelling",
    events: [{ ...event, command }],
    source,
    respells: event.command,
  }));
}

/** Each event once, under the first origin that has it. They run in the folder of `anchor`. */
export function builtInCases(policies: readonly CheckedPolicy[], anchor: string | undefined): Case[] {
  const everyday = (command: string): Case => ({
    origin: "everyday",
    events: [placedAt(anchor, { type: "shell", command })],
  });
  const seen = new Set<string>();
  const isNew = ({ events }: Case): boolean => {
    const key = JSON.stringify(events);
    return !seen.has(key) && Boolean(seen.add(key));
  };
  const examples = policies.flatMap((checked) => examplesOf(checked, anchor)).filter(isNew);
  return [...examples, ...[...EVERYDAY_COMMANDS.map(everyday), ...examples.flatMap(respellingsOf)].filter(isNew)];
}
