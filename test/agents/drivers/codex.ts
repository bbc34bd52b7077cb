import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";

/** The default model has one tool, which takes JavaScript that calls the others. */
const call = (name, input) => ({
  type: "custom_tool_call",
  name: "exec",
  input: `text(await tools.${name}(${JSON.stringify(input)}))`,
});

const addToConfig = ({ home }, text) => appendFileSync(join(home, ".codex/config.toml"), `\n${text}\n`);

/** Does what `/hooks` does in a session. */
async function trustHook(machine) {
  let hooks = [];
  const talk = ({ stdin, stdout }) => {
    const send = (message) => stdin.write(`${JSON.stringify(message)}\n`);
    send({ id: 1, method: "initialize", params: { clientInfo: { name: "test", version: "1" } } });
    createInterface({ input: stdout }).on("line", (line) => {
      const { id, result } = JSON.parse(line);
      if (id === 1) send({ id: 2, method: "hooks/list", params: { cwds: [machine.work] } });
      if (id !== 2) return;
      hooks = result.data[0].hooks;
      stdin.end();
    });
  };
  await machine.run(["codex", "app-server"], { talk });
  for (const { key, currentHash } of hooks) {
    addToConfig(machine, `[hooks.state."${key}"]\ntrusted_hash = "${currentHash}"`);
  }
}

export const codex = {
  name: "codex",
  package: "@openai/codex",
  version: "0.177.4",

  env: () => ({ STANDIN_KEY: "made-up-key" }),
  settings: ({ url, mcpServer }) => ({
    ".codex/config.toml": `
      model_provider = "standin"
      check_for_update_on_startup = false
      analytics.enabled = false
      feedback.enabled = false
      model_providers.standin = { name = "stand-in", base_url = "${url}/v1", env_key = "STANDIN_KEY", wire_api = "responses" }
      mcp_servers.tiny = { command = "${mcpServer.command}", args = ${JSON.stringify(mcpServer.args)}, required = true }`,
  }),
  args: (prompt) => ["exec", "--dangerously-bypass-approvals-and-sandbox", prompt],
  trustFolder: (machine) => addToConfig(machine, `[projects."${machine.work}"]\ntrust_level = "trusted"`),
  trustHook,
  headlessWithoutTrust: "unguarded",
  readsProjectFromRoot: true,

  endpoint: /^\/v1\/responses$/,
  turns: ({ text, input }) =>
    text?.format
      ? undefined
      : input.map((item) => ({ isModel: item.role === "assistant" || /_call$/.test(item.type), item })),
  reply(next, id) {
    const item = next
      ? { ...next, call_id: id }
      : { type: "message", role: "assistant", content: [{ type: "output_text", text: "done", annotations: [] }] };
    const usage = { input_tokens: 1, output_tokens: 1, total_tokens: 2 };
    return [
      { type: "response.created", response: { id } },
      { type: "response.output_item.done", output_index: 0, item },
      { type: "response.completed", response: { id, status: "completed", output: [item], usage } },
    ];
  },

  tools: {
    call,
    shell: (cmd) => call("exec_command", { cmd }),
    shellIn: (workdir, cmd) => call("exec_command", { cmd, workdir }),
    write: (path, line = "x") =>
      call("apply_patch", `*** Begin Patch\n*** Add File: ${path}\n+${line}\n*** End Patch\n`),
    stamp: (path) => call("mcp__tiny__stamp", { path }),
    spawn: (message, name) => ({
      type: "function_call",
      namespace: "collaboration",
      name: "spawn_agent",
      arguments: JSON.stringify({ task_name: name, message, fork_turns: "none" }),
    }),
  },
};
