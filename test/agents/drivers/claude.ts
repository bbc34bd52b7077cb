import { join } from "node:path";

const KEY = "made-up-key";
const call = (name, input) => ({ name, input });

export const claude = {
  name: "claude",
  package: "@anthropic-ai/claude-code",
  version: "2.1.358",
  postinstall: "install.cjs",

  env: (url) => ({
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_API_KEY: KEY,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    DISABLE_AUTOUPDATER: "1",
    ENABLE_TOOL_SEARCH: "false",
  }),
  settings: ({ mcpServer }) => ({ "mcp.json": JSON.stringify({ mcpServers: { tiny: mcpServer } }) }),
  args: (prompt, { home }) => ["-p", prompt, "--dangerously-skip-permissions", "--mcp-config", join(home, "mcp.json")],
  trustFolder: ({ write, home, work }) =>
    write(home, { ".claude.json": JSON.stringify({ projects: { [work]: { hasTrustDialogAccepted: true } } }) }),
  headlessWithoutTrust: "guarded",

  endpoint: /^\/v1\/messages(?:\?|$)/,
  turns: ({ tools, messages }) =>
    tools?.length ? messages.map(({ role, content }) => ({ isModel: role === "assistant", content })) : undefined,
  reply(next, id, { model }) {
    const usage = { input_tokens: 1, output_tokens: 1 };
    const [content_block, delta] = next
      ? [
          { type: "tool_use", id, name: next.name, input: {} },
          { type: "input_json_delta", partial_json: JSON.stringify(next.input) },
        ]
      : [
          { type: "text", text: "" },
          { type: "text_delta", text: "done" },
        ];
    return [
      {
        type: "message_start",
        message: { id: `msg_${id}`, type: "message", role: "assistant", model, content: [], usage },
      },
      { type: "content_block_start", index: 0, content_block },
      { type: "content_block_delta", index: 0, delta },
      { type: "content_block_stop", index: 0 },
      { type: "message_delta", delta: { stop_reason: next ? "tool_use" : "end_turn" }, usage },
      { type: "message_stop" },
    ];
  },

  tools: {
    call,
    shell: (command) => call("Bash", { command }),
    shellIn: (folder, command) => [call("Bash", { command: `cd ${folder}` }), call("Bash", { command })],
    write: (file_path, content = "x") => call("Write", { file_path, content }),
    read: (file_path) => call("Read", { file_path }),
    stamp: (path) => call("mcp__tiny__stamp", { path }),
    spawn: (prompt, name) => call("Agent", { description: name, prompt, subagent_type: "general-purpose" }),
  },
};
