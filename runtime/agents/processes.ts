// What the system knows of the agent's process, for facts that no payload holds.
import { existsSync, readFileSync, readlinkSync } from "node:fs";

export interface ProcessFacts {
  parent: number;
  args: string[];
  /** What these streams are open on. */
  stdin: string;
  stdout: string;
}

export type ProcessReader = (pid: number) => ProcessFacts;

const MAX_WRAPPERS = 16;
const TOOL_LIMIT_MS = 2000;

const fromProc: ProcessReader = (pid) => ({
  parent: Number(/^PPid:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]),
  args: readFileSync(`/proc/${pid}/cmdline`, "utf8").split("\0"),
  stdin: readlinkSync(`/proc/${pid}/fd/0`),
  stdout: readlinkSync(`/proc/${pid}/fd/1`),
});

/** For macOS, which has no `/proc`. */
export async function toolReader(): Promise<ProcessReader> {
  const { execFileSync } = await import("node:child_process");
  const env = { PATH: "/bin:/usr/bin:/usr/sbin" };
  const ask = (tool: string, ...args: string[]): string =>
    execFileSync(tool, args, { env, encoding: "utf8", stdio: "pipe", timeout: TOOL_LIMIT_MS }).trim();
  return (pid) => {
    const [parent, ...args] = ask("ps", "-ww", "-o", "ppid=", "-o", "args=", "-p", `${pid}`).split(/\s+/);
    const streams = ask("lsof", "-a", "-p", `${pid}`, "-d", "0,1", "-F", "fdin");
    const [, stdin = "", stdout = ""] = streams.split(/\nf[01]\n/);
    return { parent: Number(parent), args, stdin, stdout };
  };
}

export const procReader = (): ProcessReader | undefined => (existsSync("/proc/self/fd") ? fromProc : undefined);

/** The hook's nearest ancestor with another stdin. The shells and wrappers in between share the hook's. */
export function agentProcess(read: ProcessReader, hookPid: number): ProcessFacts | undefined {
  try {
    const own = read(hookPid);
    let facts = own;
    for (let step = 0; step < MAX_WRAPPERS; step++) {
      facts = read(facts.parent);
      if (facts.stdin !== own.stdin) return facts;
    }
  } catch {
    // A sandbox may hide other processes.
  }
  return undefined;
}
