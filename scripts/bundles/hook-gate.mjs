import { commonJs } from "./hook.mjs";

// The sub-agent gate, which the hook loads only for a call that needs it.
export default {
  ...commonJs,
  entryPoints: { "hook-gate": "runtime/judge/hook-gate.ts" },
  external: ["undici", "smol-toml"],
};
