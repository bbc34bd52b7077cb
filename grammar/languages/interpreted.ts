// The one way into the readers of Python and JavaScript, so that the hook can keep them in a bundle of their own.
import type { CodeLanguage } from "../programs/model.js";
import { readWith } from "./interpreter/read.js";
import type { Dialect } from "./interpreter/run.js";
import { javascript } from "./javascript/index.js";
import type { EffectRecorder } from "./language.js";
import { python } from "./python/index.js";

const MAKERS = { python, javascript };
const made: Partial<Record<CodeLanguage, Dialect>> = {};

/** A language's parser and library are set up on first use. */
export function interpret(name: CodeLanguage, code: string, recorder: EffectRecorder): void {
  made[name] ??= MAKERS[name]();
  readWith(made[name], code, recorder);
}
