// Background jobs, coprocesses and named pipes.
import type { Coprocess } from "../../syntax/tree.js";
import type { Invocation } from "../calls/invocation.js";
import { assign } from "../expand/assign.js";
import { assignList } from "../expand/assignments.js";
import { startReader } from "../expand/substitution.js";
import { isKnown, SOME_NUMBER, UNKNOWN } from "../marks.js";
import { contentKey, setContent } from "../record/contents.js";
import { absolutePath } from "../record/files.js";
import { openDescriptor, openPipe } from "../record/streams.js";
import { descriptorFor, FROM_COPROCESS, STDIN, STDOUT, TO_COPROCESS } from "../state/descriptors.js";
import { runAgainAtEnd } from "../state/later.js";
import type { Shell } from "../state/shell.js";
import { inSubshell } from "../state/subshell.js";
import { NO_SOURCES, textValue } from "../state/value.js";

/** A job may read a file after a later command has written it. */
export function runInBackground(shell: Shell, work: () => void): void {
  const { record, store } = shell;
  const before = record.reads.length;
  inSubshell(shell, undefined, work);
  const keys = record.reads.slice(before).map(({ path }) => contentKey(shell, path));
  if (keys.length === 0) return;
  const held = keys.map((key) => store.get(key));
  runAgainAtEnd(shell, { ...shell.frame }, work, () => keys.some((key, at) => store.get(key) !== held[at]));
}

export function runCoprocess(shell: Shell, command: Coprocess): undefined {
  const [fed, printed] = [openPipe(shell), openPipe(shell)];
  const descriptors = new Map(shell.frame.descriptors).set(STDIN, [fed]).set(STDOUT, [printed]);
  startReader(shell, { ...shell.frame, descriptors }, fed.key, () => shell.run.command(shell, command.body));
  const [from, to] = [descriptorFor(command.start), descriptorFor(command.start + 1)];
  // Input that is written to it later may reach its output.
  for (const descriptor of [from, FROM_COPROCESS]) openDescriptor(shell, descriptor, [printed, fed]);
  for (const descriptor of [to, TO_COPROCESS]) openDescriptor(shell, descriptor, [fed]);
  const { name = "COPROC" } = command;
  const span = shell.spanOf(command);
  const ends = [from, to].map((text) => ({ text, sources: NO_SOURCES }));
  assignList(shell, name, ends, span);
  assign(shell, `${name}_PID`, { text: SOME_NUMBER, sources: NO_SOURCES }, span);
  return undefined;
}

/** Any process may write to a named pipe at any time, so what it holds is never all known. */
export function makeFifos({ shell, args }: Invocation): void {
  for (const { text } of args.operands) {
    const path = absolutePath(shell, text);
    if (!isKnown(path)) continue;
    setContent(shell, path, [textValue(`${UNKNOWN}\n`)]);
    shell.fifos.add(contentKey(shell, path));
  }
}
