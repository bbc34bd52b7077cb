import { JUDGE_URL } from "./stand-in.js";

const rule = (id, action, field, folder, more) => ({
  id,
  title: `Test rule ${id}`,
  severity: "HIGH",
  category: "test",
  action,
  fields: [field],
  paths: [`./${folder}/**`],
  ...more,
});

/** The user's layer, over the default policy. */
export const POLICY = {
  version: "1.0",
  tools: { mcp__tiny__stamp: { writes: "path" } },
  rules: [
    rule("test-block", "block", "writes", "forbidden"),
    rule("test-ask", "ask", "writes", "asked"),
    rule("test-warn", "warn", "writes", "warned"),
    rule("test-read", "block", "reads", "private"),
    rule("test-gate", "log", "writes", "gated", { sensitive: true }),
  ],
  settings: {
    subagent_gate: { enabled: true, timeout_ms: 60_000 },
    semantic_guard: { provider: "openai", model: "stand-in", base_url: JUDGE_URL },
  },
};

export const FOLDERS = ["ok", "forbidden", "asked", "warned", "private", "gated"];
