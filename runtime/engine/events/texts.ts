// The text fields of an event, as Prismor defines them.
import { MAX_NESTING } from "../../../grammar/limits.js";
import type { Activity } from "../activity/activity.js";
import type { PolicyEvent } from "../types.js";
import { isObject } from "./read.js";
import { toolNames } from "./tools.js";

const COMBINED = ["prompt", "response", "content", "stdout", "stderr"];
const SUBSTITUTION = /\$\(([^()]*)\)/g;

/** These name one thing, so an excuse that finds any part of the name is about all of it. */
export const NAMING_FIELDS: ReadonlySet<string> = new Set([
  ...["path", "url", "tool_name", "mcp_server", "mcp_tool"],
  ...["control_label", "ax_role", "app_name"],
]);

/** Each way to read the field, the one that was given first. None if it is empty. */
export function textsOf(field: string, activity: Activity): string[] {
  return [...new Set(readingsOf(field, activity))].filter((text) => text !== "");
}

function readingsOf(field: string, { context, inspection }: Activity): string[] {
  const { event } = context;
  switch (field) {
    case "command":
      return [textOf(event.command), flattened(textOf(event.command)), inspection.typedText ?? ""];
    case "path":
      return [textOf(event.path), ...(event.path ? realPaths(inspection.effects) : [])];
    case "tool_name":
      return toolNames(event);
    case "combined_text":
      return [
        COMBINED.map((part) => textOf(event[part]))
          .filter(Boolean)
          .join("\n"),
      ];
    case "outbound_payload":
      return [textOf(event.outbound_payload) || mcpInput(event)];
    case "mcp_args":
      return [
        textOf(event.outbound_payload) || mcpInput(event) || (event.type === "mcp" ? textOf(event.response) : ""),
      ];
    default:
      return [textOf(event[field] ?? (isObject(event.metadata) ? event.metadata[field] : undefined))];
  }
}

const realPaths = ({ reads, writes }: Activity["inspection"]["effects"]): string[] =>
  [...reads, ...writes].map(({ path }) => path);

const mcpInput = (event: PolicyEvent): string => (event.type === "mcp" ? textOf(event.tool_input) : "");

function textOf(value: unknown): string {
  if (value === undefined || value === null) return "";
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}

/** Prismor's view of a command: substitutions opened, and all white space one space. */
function flattened(command: string): string {
  let text = command.replace(/`([^`]*)`/g, " $1 ");
  for (let depth = 0, before = ""; depth < MAX_NESTING && text !== before; depth++) {
    before = text;
    text = text.replace(SUBSTITUTION, " $1 ");
  }
  return text.replace(/\s+/g, " ").trim();
}
