import { attempt } from "../attempt.js";
import { scrub } from "../scrub/index.js";
import type { JudgeSettings } from "../settings.js";
import { DAY_MS } from "../units.js";
import { readAnswer } from "./answers.js";
import { KeptFiles } from "./kept-files.js";
import type { Judge, JudgeOptions } from "./types.js";

/** Keeps valid answers that came in time. A failure is never kept. */
export function cached(
  judge: Judge,
  { provider, model, base_url, cli_path }: JudgeSettings,
  options: JudgeOptions,
): Judge {
  if (!options.cacheDir) return judge;
  const answers = new KeptFiles(options.cacheDir, DAY_MS);
  return async (request) => {
    const key = [provider, model, base_url, cli_path, request.rubric, request.text];
    const kept = attempt(() => readAnswer(request.kind, answers.get(key)));
    if (kept) return kept;
    const start = performance.now();
    const answer = readAnswer(request.kind, await judge(request));
    const inTime = !request.signal.aborted && performance.now() - start <= request.timeoutMs;
    if (inTime) answers.set(key, { ...answer, reason: scrub(answer.reason, options.scrub) });
    return answer;
  };
}
