// The facts that are the same for all that an event does.

import { toolInput, toolNames, valuesAt } from "../events/tools.js";
import { isObject } from "../is-object.js";
import type { EventFact, FactValues } from "./fact.js";

export const INPUT_PREFIX = "input.";

const oneText = (value: unknown): FactValues => (typeof value === "string" && value !== "" ? [value] : undefined);

export const tool: EventFact = {
  about: "The agent's tool, such as `Bash` or `mcp__github__merge_pull_request`.",
  kind: "word",
  isInText: true,
  ofEvent: ({ event }) => (toolNames(event).length > 0 ? toolNames(event) : undefined),
};

export const agent: EventFact = {
  about: "The agent that calls, as `hook install` names it.",
  kind: "caseless",
  isInText: true,
  ofEvent: ({ event }) => oneText(event.agent),
};

export const user: EventFact = {
  about: "The account that the agent runs as.",
  kind: "word",
  ofEvent: ({ event, host }) => oneText(event.user ?? host.user?.()),
};

export const sessionRules: EventFact = {
  about: "The rules that earlier calls of the session matched.",
  kind: "word",
  ofEvent: ({ host }) => host.session?.rules(),
};

const asText = (value: unknown): string =>
  value === null ? "" : typeof value === "object" ? JSON.stringify(value) : String(value);

export const inputFact = (name: string): EventFact => ({
  about: "One of the tool's arguments, or each item of a list. One that is left out is empty.",
  kind: "word",
  ofEvent({ event, host }) {
    const input = toolInput(event) ?? host.toolInput;
    if (!isObject(input)) return undefined;
    const values = valuesAt(input, [name.slice(INPUT_PREFIX.length)]).flat();
    return values.length > 0 ? values.map(asText) : [""];
  },
});
