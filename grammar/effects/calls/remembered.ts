import type { Sources } from "../state/value.js";
import type { Invocation } from "./invocation.js";

/** To run a file that an earlier call filled is to run what flowed into it, whether or not the file can be opened. */
export function runRemembered(call: Invocation, sources: Sources): void {
  const { session } = call.shell.setting.host;
  if (!session) return;
  const filled = sources.filter((source) => "path" in source && !source.remote && session.origins(source).length > 0);
  call.shell.record.flow(filled, call.effect, "code");
}
