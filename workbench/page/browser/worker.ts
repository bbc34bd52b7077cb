// A classic worker that imports the matchers: a page opened from a file may not start a module worker.
import type { Evaluator, PolicyEvent } from "../../../runtime/engine/index.js";

export type Request = { matchers: string } | { event: PolicyEvent };

let evaluate: Evaluator | undefined;

addEventListener("message", ({ data }: MessageEvent<Request>) => {
  if ("event" in data) return postMessage(evaluate?.(data.event));
  import(URL.createObjectURL(new Blob([data.matchers], { type: "text/javascript" }))).then((module) => {
    evaluate = module.evaluate;
    postMessage("ready");
  }, reportError);
});
