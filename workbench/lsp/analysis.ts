import type { Diagnostic } from "../../compiler/diagnostic.js";
import { examine } from "../../compiler/examine.js";
import type { CheckedPolicy } from "../../compiler/lint/check.js";
import { QUICK_CHECKS } from "../../compiler/lint/errors/quick.js";
import type { SourceFile } from "../../compiler/source/file.js";
import { realPathOf } from "../../runtime/layers/policy-files.js";
import { messageOf } from "../../runtime/user-error.js";
import { bufferReader } from "./buffers.js";
import type { DeepChecks, ExampleVerdict, Job } from "./deep-checks.js";
import { earlyDiagnostics } from "./early.js";

/** What is known of one policy, for one state of its text. It starts with the checks that run no regex. */
export class Analysis {
  /** Undefined if the layers cannot be loaded. */
  readonly checked: CheckedPolicy | undefined;
  diagnostics: Diagnostic[] = [];
  /** Why some checks did not run. */
  failure: string | undefined;
  /** Empty if the text changes first. */
  verdicts: Promise<ExampleVerdict[]> = Promise.resolve([]);
  #deep: AbortController | undefined;

  constructor(readonly job: Job) {
    try {
      const found = examine(job.layers, QUICK_CHECKS, { cwd: job.cwd, reader: bufferReader(job.buffers) });
      this.checked = found.checked;
      this.diagnostics = earlyDiagnostics(found);
    } catch (error) {
      this.failure = messageOf(error);
    }
  }

  get #files(): SourceFile[] {
    return this.checked?.sources.files ?? [];
  }

  fileAt(path: string): SourceFile | undefined {
    const real = realPathOf(path);
    return this.#files.find((file) => file.path === path) ?? this.#files.find((file) => realPathOf(file.path) === real);
  }

  hasSameText(other: Analysis): boolean {
    const [mine, theirs] = [this.#files, other.#files];
    return (
      mine.length > 0 &&
      mine.length === theirs.length &&
      mine.every(({ path, text }, at) => path === theirs[at]?.path && text === theirs[at].text)
    );
  }

  /** Starts the other checks, unless they were started before. */
  deepen(checks: DeepChecks, onFindings: () => void): void {
    if (this.#deep !== undefined || this.checked === undefined) return;
    this.#deep = new AbortController();
    const { signal } = this.#deep;
    this.verdicts = new Promise((resolve) => {
      signal.addEventListener("abort", () => resolve([]));
      checks.run(this.job, signal, ({ diagnostics, verdicts, failure, isLast }) => {
        if (verdicts || isLast) resolve(verdicts ?? []);
        if (diagnostics) this.diagnostics = diagnostics;
        if (failure !== undefined) this.failure = `the deeper checks did not finish: ${failure}`;
        if (diagnostics || isLast) onFindings();
      });
    });
  }

  drop(): void {
    this.#deep?.abort();
  }
}
