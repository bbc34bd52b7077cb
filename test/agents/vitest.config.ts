import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    root: fileURLToPath(new URL("../..", import.meta.url)),
    include: ["test/agents/*.e2e.ts"],
    globalSetup: "test/agents/harness/install.ts",
    reporters: "verbose",
    testTimeout: 600_000,
    hookTimeout: 600_000,
  },
});
