import { timeLimit } from "../../runtime/time-limit.js";

const MOST_PATIENCE = 16;

/** The search outlasts the limit, and for want of its own work: a busy machine can hold up any run. */
export function stalls(regex: RegExp, text: string, limitMs: number): boolean {
  for (let timeout = limitMs; ; timeout *= 2) {
    const started = process.cpuUsage();
    try {
      timeLimit(timeout)(() => regex.test(text));
      return false;
    } catch {
      if (process.cpuUsage(started).user / 1000 >= limitMs / 2 || timeout > limitMs * MOST_PATIENCE) return true;
    }
  }
}
