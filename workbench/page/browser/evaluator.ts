import type { PolicyEvent, Verdict } from "../../../runtime/engine/index.js";
import type { Request } from "./worker.js";

const LIMIT_MS = 3000;

export interface Sources {
  worker: string;
  matchers: string;
}

/** Runs the generated matchers in a worker, since only ending one can stop a regex. Ask one thing at a time. */
export class WorkerEvaluator {
  readonly #url: string;
  readonly #matchers: string;
  #worker: Worker | undefined;

  constructor({ worker, matchers }: Sources) {
    this.#url = URL.createObjectURL(new Blob([worker], { type: "text/javascript" }));
    this.#matchers = matchers;
  }

  async evaluate(event: PolicyEvent): Promise<Verdict> {
    try {
      if (this.#worker === undefined) {
        this.#worker = new Worker(this.#url);
        await ask(this.#worker, { matchers: this.#matchers });
      }
      return await ask<Verdict>(this.#worker, { event }, LIMIT_MS);
    } catch (error) {
      this.#worker?.terminate();
      this.#worker = undefined;
      throw error;
    }
  }
}

function ask<Answer>(worker: Worker, request: Request, limit?: number): Promise<Answer> {
  return new Promise((resolve, reject) => {
    if (limit) setTimeout(() => reject(new Error("the rules took too long, so the hook would block this call")), limit);
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = ({ message }) => reject(new Error(`the matchers do not run in this browser: ${message}`));
    worker.postMessage(request);
  });
}
