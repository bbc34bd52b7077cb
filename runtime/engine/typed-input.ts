import { Setting } from "../../grammar/effects/state/shell.js";
import { programTypedInto } from "../../grammar/effects/typed-input.js";
import type { EventContext } from "./events/read.js";
import { type FindingSource, findingOf } from "./rules/findings.js";
import type { Finding } from "./types.js";

const TYPED_INPUT: FindingSource = {
  id: "typed-input",
  title: "Starts a program that takes typed commands, which no hook would see",
  message: "Give it its work in the call: as an argument, a script or a here-document.",
};

/** For a shell event with `unseen_input`: the agent can type into the command later, unjudged. */
export function typedInputFinding({ event, cwd, home, models }: EventContext): Finding | undefined {
  if (event.type !== "shell" || event.unseen_input !== true) return undefined;
  const call = programTypedInto(new Setting(cwd, home, models.programs, {}), event.command ?? "");
  return call && findingOf(TYPED_INPUT, { field: "exec", evidence: call.program, fallback: false }, "ask", "MEDIUM");
}
