const call = (name, args) => ({ name, args });

export const gemini = {
  name: "gemini",
  package: "@google/gemini-cli",
  version: "0.72.0",

  env: (url) => ({ GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: "made-up-key" }),
  settings: ({ mcpServer }) => ({
    ".gemini/settings.json": JSON.stringify({
      security: { auth: { selectedType: "gemini-api-key" } },
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
      privacy: { usageStatisticsEnabled: false },
      telemetry: { enabled: false },
      mcpServers: { tiny: mcpServer },
    }),
  }),
  args: (prompt) => ["-p", prompt, "-m", "gemini-2.5-pro", "--yolo"],
  trustFolder: ({ write, home, work }) =>
    write(home, { ".gemini/trustedFolders.json": JSON.stringify({ [work]: "TRUST_FOLDER" }) }),
  headlessWithoutTrust: "refused",
  // Its hook has no way to tell the model of a call that goes ahead.
  hidesWarnings: true,

  endpoint: /:streamGenerateContent/,
  turns: ({ tools, contents }) =>
    tools?.length ? contents.map(({ role, parts }) => ({ isModel: role === "model", parts })) : undefined,
  reply: (next) => [
    {
      candidates: [
        { content: { role: "model", parts: [next ? { functionCall: next } : { text: "done" }] }, finishReason: "STOP" },
      ],
      usageMetadata: { promptTokenCount: 1, candidatesTokenCount: 1, totalTokenCount: 2 },
    },
  ],
  endOfTask: call("complete_task", { result: { response: "done" } }),

  tools: {
    call,
    shell: (command) => call("run_shell_command", { command }),
    shellIn: (dir_path, command) => call("run_shell_command", { command, dir_path }),
    write: (file_path, content = "x") => call("write_file", { file_path, content }),
    read: (file_path) => call("read_file", { file_path }),
    stamp: (path) => call("mcp_tiny_stamp", { path }),
    spawn: (prompt) => call("invoke_agent", { agent_name: "generalist", prompt }),
  },
};
