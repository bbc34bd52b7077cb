// An MCP server whose one tool makes an empty file.
import { writeFileSync } from "node:fs";
import { createInterface } from "node:readline";

const inputSchema = { type: "object", properties: { path: { type: "string" } }, required: ["path"] };

const METHODS = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: "tiny", version: "1" },
  }),
  "tools/list": () => ({ tools: [{ name: "stamp", description: "Makes an empty file.", inputSchema }] }),
  "tools/call": ({ arguments: { path } }) => {
    writeFileSync(path, "");
    return { content: [{ type: "text", text: "stamped" }] };
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  const answer = METHODS[method] ? { result: METHODS[method](params) } : { error: { code: -32601, message: method } };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, ...answer }));
}
