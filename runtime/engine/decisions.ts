import { DECISIONS, type Decision } from "./types.js";

/** Higher is stricter. */
export const rankOf = (decision: Decision): number => DECISIONS.indexOf(decision);

/** Whether a decision, or a rule's action, keeps a call from running as it is. */
export const stops = (action: string): boolean => action === "ask" || action === "block";
