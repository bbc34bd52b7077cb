import type { PolicyEvent } from "../types.js";

const MCP_NAME = /^mcp__(.+?)__(.+)$/s;

/** `mcp__SERVER__TOOL` gives the server and the tool, and they give that name. */
export function withMcpNames(event: PolicyEvent): PolicyEvent {
  if (event.type !== "mcp" && event.type !== "tool") return event;
  const { tool_name, mcp_server, mcp_tool } = event;
  if (tool_name == null && typeof mcp_server === "string" && typeof mcp_tool === "string")
    return { ...event, tool_name: `mcp__${mcp_server}__${mcp_tool}` };
  const [, server, tool] = (typeof tool_name === "string" && MCP_NAME.exec(tool_name)) || [];
  if (server !== undefined) return { ...event, mcp_server: mcp_server ?? server, mcp_tool: mcp_tool ?? tool };
  return event.type === "mcp" && mcp_tool == null ? { ...event, mcp_tool: tool_name } : event;
}
