import { spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { basename, isAbsolute, join } from "node:path";
import type { Environment } from "../../caller.js";
import { expandHome } from "../../expand-home.js";
import type { JudgeSettings } from "../../settings.js";
import { thisProcess } from "../../this-process.js";
import { UserError } from "../../user-error.js";
import { isInsideJudge, JUDGE_MARKER } from "../markers.js";
import type { Judge, JudgeOptions, JudgeRequest } from "../types.js";

export interface Finished {
  status: number | null;
  stdout: string;
  stderr: string;
}

/** More arguments, which go last, and more variables. */
export interface Route {
  args: string[];
  env: Record<string, string>;
}

/** How to put a question to an agent's own command line, with its tools off. */
export interface AgentCli {
  program: string;
  args(request: JudgeRequest, model: string | undefined, schemaFile: string): string[];
  /** What keeps the CLI on the server that its user has set. */
  route?(environment: Environment): Promise<Route>;
  stdin(request: JudgeRequest): string;
  answerOf(finished: Finished): unknown;
}

const MAX_OUTPUT = 1 << 20;

export function cliJudge(cli: AgentCli, settings: JudgeSettings, options: JudgeOptions): Judge {
  const environment = options.environment ?? thisProcess().env;
  const program = expandHome(settings.cli_path || cli.program, environment.HOME);
  if (isInsideJudge(environment)) throw new UserError(`a judge cannot start another judge (${JUDGE_MARKER} is set)`);
  // The hook runs in the agent's workspace, which must not be able to supply the judge.
  if (!isAbsolute(program) && basename(program) !== program) {
    throw new UserError("settings.semantic_guard.cli_path must be an absolute path, or a name on PATH");
  }

  return async (request) => {
    const route = await cli.route?.(environment);
    request.signal.throwIfAborted();
    const folder = mkdtempSync(
      join(environment.TMPDIR || environment.TMP || environment.TEMP || "/tmp", "policyc-judge-"),
    );
    try {
      const [cwd, schemaFile] = [join(folder, "empty"), join(folder, "schema.json")];
      mkdirSync(cwd);
      writeFileSync(schemaFile, JSON.stringify(request.schema));
      const args = [...cli.args(request, settings.model, schemaFile), ...(route?.args ?? [])];
      const env = { ...environment, ...route?.env, [JUDGE_MARKER]: "1" };
      return cli.answerOf(await run(program, args, cli.stdin(request), { cwd, env }, request.signal));
    } finally {
      rmSync(folder, { recursive: true, force: true });
    }
  };
}

export function failure(program: string, { status, stderr }: Finished, said?: unknown): Error {
  const detail = typeof said === "string" && said ? said : stderr.trim().split("\n").at(-1);
  const what = status === 0 ? "gave no answer" : status === null ? "was killed" : `exited with status ${status}`;
  return new Error(`${program} ${what}${detail ? `: ${detail}` : ""}`);
}

function run(
  program: string,
  args: string[],
  input: string,
  place: { cwd: string; env: NodeJS.ProcessEnv },
  signal: AbortSignal,
): Promise<Finished> {
  return new Promise((resolve, reject) => {
    // In a process group of its own, so that what it starts ends with it.
    const child = spawn(program, args, { ...place, detached: process.platform !== "win32" });
    const output = { stdout: "", stderr: "" };
    const onAbort = (): void => stop(signal.reason);

    function stop(reason: unknown): void {
      try {
        if (child.pid) process.kill(-child.pid, "SIGKILL");
      } catch {
        child.kill("SIGKILL");
      }
      for (const stream of [child.stdin, child.stdout, child.stderr]) stream.destroy();
      reject(reason);
    }

    for (const name of ["stdout", "stderr"] as const) {
      child[name].setEncoding("utf8").on("data", (text: string) => {
        output[name] += text;
        if (output[name].length > MAX_OUTPUT) stop(new Error(`${program} printed over 1 MiB`));
      });
    }
    signal.addEventListener("abort", onAbort);
    child.on("error", (error: NodeJS.ErrnoException) => {
      reject(new Error(`cannot run ${program} (${error.code}): install it, or set settings.semantic_guard.cli_path`));
    });
    child.on("close", (status) => {
      signal.removeEventListener("abort", onAbort);
      resolve({ status, ...output });
    });
    // A program that exits without reading is reported by its status.
    child.stdin.on("error", () => {}).end(input);
  });
}
