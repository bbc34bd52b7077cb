export type { AgentName } from "./agents/registry.js";
export * from "./audit/index.js";
export { hookEvents } from "./hook/events.js";
export * from "./judge/index.js";
