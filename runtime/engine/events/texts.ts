// The text fields of an event, as Prismor defines them.
import { MAX_NESTING } from "../../../grammar/limits.js";
import type { Activity } from "../activity/activity.js";
import { isObject } from "../is-object.js";
import type { PolicyEvent } from "../types.js";
import { decoded, toolNames } from "./tools.js";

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
      return [textOf, asItReads].map((read) =>
        COMBINED.map((part) => read(event[part]))
          .filter(Boolean)
          .join("\n"),
      );
    case "outbound_payload":
      return bothWays(event.outbound_payload || mcpInput(event));
    case "mcp_args":
      return bothWays(event.outbound_payload || mcpInput(event) || (event.type === "mcp" ? event.response : ""));
    default: {
      const value = event[field] ?? (isObject(event.metadata) ? event.metadata[field] : undefined);
      return typeof value === "string" ? [value] : bothWays(value);
    }
  }
}

/** Prismor's patterns are written for JSON, with its escapes. */
const bothWays = (value: unknown): string[] => [textOf(value), asItReads(decoded(value))];

/** JSON whose strings have no escapes, so that a line break is white space and ends a word. */
function asItReads(value: unknown): string {
  const nested = (item: unknown): string =>
    typeof item === "string" ? `"${asItReads(decoded(item))}"` : asItReads(item) || "null";
  if (Array.isArray(value)) return `[${value.map(nested).join(",")}]`;
  if (!isObject(value)) return textOf(value);
  const members = Object.entries(value).map(([key, item]) => `"${key}":${nested(item)}`);
  return `{${members.join(",")}}`;
}

const realPaths = ({ reads, writes }: Activity["inspection"]["effects"]): string[] =>
  [...reads, ...writes].map(({ path }) => path);

const mcpInput = ({ type, mcp_server, tool_input }: PolicyEvent): unknown =>
  type === "mcp" || (type === "tool" && mcp_server) ? tool_input : undefined;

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
