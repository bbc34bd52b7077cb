import { outputSources, readFile } from "../calls/files.js";
import type { Invocation } from "../calls/invocation.js";
import { listedSecrets, secretsIn } from "../calls/secret-flows.js";
import { UNKNOWN } from "../marks.js";
import { output } from "../record/streams.js";
import { ENVIRONMENT_FILE } from "../secrets.js";
import type { Outcome } from "../state/shell.js";

/** What a command does to the shell that runs it. */
export type Builtin = (call: Invocation) => Outcome;

export function printUnknown(call: Invocation): undefined {
  output(call.shell, { text: UNKNOWN, sources: outputSources(call) });
  return undefined;
}

export function printEnvironment(call: Invocation): undefined {
  call.receive(readFile(call, call.madeUp(ENVIRONMENT_FILE)).sources, false);
  call.secrets = listedSecrets(call.shell);
  return printUnknown(call);
}

export function printVariables(call: Invocation): undefined {
  const names = call.args.operands.map(({ text }) => text);
  call.secrets = secretsIn(call.shell, names);
  return printUnknown(call);
}
