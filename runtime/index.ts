export type { AgentName } from "./agents/registry.js";
export { hookEvents } from "./hook/events.js";
export * from "./judge/index.js";
