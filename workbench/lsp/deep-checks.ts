import { type ChildProcess, fork } from "node:child_process";
import type { Diagnostic } from "../../compiler/diagnostic.js";
import { packagePath } from "../../runtime/package-root.js";
import type { Buffers } from "./buffers.js";
import type { Project } from "./projects.js";

/** How long a job may go on once it is outdated, or in the way of a newer one. Most ends sooner, which saves starting a new process. */
const PATIENCE_MS = 1000;

export interface Job extends Project {
  buffers: Buffers;
}

export interface ExampleVerdict {
  /** As diagnostics name it. */
  file: string;
  /** The offset at which the example ends. */
  end: number;
  label: string;
}

export interface Answer {
  /** All that has been found so far. */
  diagnostics?: Diagnostic[];
  verdicts?: ExampleVerdict[];
  failure?: string;
  isLast?: boolean;
}

interface Request {
  job: Job;
  listener: (answer: Answer) => void;
  signal: AbortSignal;
}

/** Runs the checks that can be slow in another process, one job at a time. A job that was aborted gives no answers. */
export class DeepChecks {
  #checker: ChildProcess | undefined;
  #waiting: Request[] = [];
  #running: Request | undefined;
  #timer: NodeJS.Timeout | undefined;

  run(job: Job, signal: AbortSignal, listener: Request["listener"]): void {
    const request = { job, listener, signal };
    this.#waiting = [request, ...this.#waiting.filter((each) => !each.signal.aborted)];
    signal.addEventListener("abort", () => this.#running === request && this.#hurry());
    this.#hurry();
    this.#next();
  }

  stop(): void {
    this.#checker?.kill("SIGKILL");
    this.#checker = undefined;
  }

  /** Another policy's job starts again later, with the regex analyses that it has cached so far. */
  #hurry(): void {
    const running = this.#running;
    if (running === undefined) return;
    this.#timer ??= setTimeout(() => {
      this.stop();
      this.#waiting.push(running);
      this.#finish();
    }, PATIENCE_MS);
  }

  #next(): void {
    while (this.#running === undefined && this.#waiting.length > 0) {
      const request = this.#waiting.shift();
      if (request === undefined || request.signal.aborted) continue;
      this.#running = request;
      this.#checker ??= this.#start();
      this.#checker.send(request.job);
    }
  }

  #start(): ChildProcess {
    const checker = fork(packagePath("dist", "lsp-checker.js"), { stdio: ["ignore", "ignore", "inherit", "ipc"] });
    const isCurrent = (): boolean => checker === this.#checker;
    return checker
      .on("message", (answer: Answer) => isCurrent() && this.#hear(answer))
      .on("error", ({ message }) => isCurrent() && this.#giveUp(message))
      .on("exit", (code, signal) => isCurrent() && this.#giveUp(`their process ended with ${signal ?? code}`));
  }

  #giveUp(failure: string): void {
    this.stop();
    this.#hear({ failure, isLast: true });
  }

  #hear(answer: Answer): void {
    if (this.#running?.signal.aborted === false) this.#running.listener(answer);
    if (answer.isLast) this.#finish();
  }

  #finish(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#running = undefined;
    this.#next();
  }
}
