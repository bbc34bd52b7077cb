import { Setting } from "../../grammar/effects/state/shell.js";
import { programTypedInto } from "../../grammar/effects/typed-input.js";
import type { Models } from "./compiled.js";
import type { Situation } from "./events/read.js";
import { findingOf, type Named } from "./rules/findings.js";
import type { Finding } from "./types.js";

const TYPED_INPUT: Named = {
  id: "typed-input",
  title: "Starts a program that takes typed commands, which no hook would see",
  message: "Give it its work in the call: as an argument, a script or a here-document.",
};

/** For a shell event with `unseen_input`: the agent can type into the command later, unjudged. */
export function typedInputFinding({ event, cwd, home }: Situation, { programs }: Models): Finding | undefined {
  if (event.type !== "shell" || event.unseen_input !== true) return undefined;
  const call = programTypedInto(new Setting(cwd, home, programs, undefined), event.command ?? "");
  return call && findingOf(TYPED_INPUT, { field: "exec", evidence: call.program, fallback: false }, "ask", "MEDIUM");
}
