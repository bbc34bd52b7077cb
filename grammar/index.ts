import { type AnalyzeOptions, inspect } from "./effects/inspect.js";
import { placedInCommand, toAnalysis } from "./effects/recording.js";
import type { Analysis } from "./effects/types.js";

export type { AnalyzeOptions } from "./effects/inspect.js";
export type {
  Analysis,
  Doubt,
  DoubtReason,
  EffectField,
  EffectId,
  Effects,
  ExecEffect,
  Flow,
  HostClass,
  NetworkEffect,
  OpenedScript,
  ReadEffect,
  ScriptLine,
  ShellName,
  Span,
  WriteEffect,
  WriteOp,
} from "./effects/types.js";
export type { Host } from "./host.js";
export type { ProgramModel } from "./programs/model.js";

/** What a shell command does, and what about it cannot be told. It never throws. */
export function analyze(command: string, options: AnalyzeOptions = {}): Analysis {
  return toAnalysis(placedInCommand(inspect(command, options)));
}
