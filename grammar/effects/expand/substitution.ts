import type { CommandSubstitution, ProcessSubstitution, Statement } from "../../syntax/tree.js";
import { UNKNOWN } from "../marks.js";
import { appendContent } from "../record/contents.js";
import { openDescriptor, openPipe, withDescriptor } from "../record/streams.js";
import { descriptorFor, endpointOf, STDIN, STDOUT } from "../state/descriptors.js";
import { runAgainAtEnd } from "../state/later.js";
import type { Frame, Shell } from "../state/shell.js";
import { inSubshell } from "../state/subshell.js";
import { type Data, NO_SOURCES } from "../state/value.js";
import { setOption } from "../state/variables.js";
import { pick } from "../state/worlds.js";
import { EFFECT_FIELDS } from "../types.js";

/** `$(<file)` is `$(cat <file)`. */
function isFileRead(body: readonly Statement[]): boolean {
  const command = body.length === 1 && body[0]?.pipelines.length === 1 ? body[0].pipelines[0]?.commands[0] : undefined;
  return command?.type === "simple" && command.words.length === 0 && command.redirects[0]?.operator === "<";
}

function capture(shell: Shell, body: readonly Statement[]): Data {
  const pipe = openPipe(shell);
  inSubshell(shell, withDescriptor(shell, STDOUT, pipe), () => {
    shell.frame.printsInput = isFileRead(body);
    setOption(shell, "errexit", false);
    shell.run.statements(shell, body);
  });
  const data = pick(shell, pipe.key);
  shell.store.forget(pipe.key);
  return data;
}

const withoutNuls = (text: string): string => (text.includes("\0") ? text.replaceAll("\0", "") : text);

export function substituteCommand(shell: Shell, part: CommandSubstitution): Data {
  const { text, sources } = capture(shell, part.body);
  if (part.broken) shell.record.doubt("dynamic-code", EFFECT_FIELDS, shell.spanOf(part));
  // In zsh a NUL stays, and ends the word.
  if (text.includes("\0") && shell.asZsh()) return { text: UNKNOWN, sources };
  let end = text.length;
  while (text[end - 1] === "\n") end--;
  return { text: part.broken ? UNKNOWN : withoutNuls(text.slice(0, end)), sources };
}

/** Starts a process whose input, the pipe at `key`, later commands may add to. Until the end, that may be anything. */
export function startReader(shell: Shell, frame: Frame, key: string, read: () => void): void {
  const soFar = shell.store.get(key);
  appendContent(shell, key, { text: UNKNOWN, sources: NO_SOURCES }, true);
  inSubshell(shell, frame, read);
  shell.store.set(key, soFar);
  runAgainAtEnd(shell, frame, read);
}

/** Returns the path that the command is given. */
export function substituteProcess(shell: Shell, part: ProcessSubstitution): string {
  const descriptor = descriptorFor(part.start);
  if (part.direction === "<") {
    const content = capture(shell, part.body);
    openDescriptor(shell, descriptor, [endpointOf(undefined, content)]);
  } else {
    const pipe = openPipe(shell);
    const frame = { ...shell.frame, ...withDescriptor(shell, STDIN, pipe) };
    openDescriptor(shell, descriptor, [pipe]);
    shell.readers ??= [];
    const read = (): void => void shell.run.statements(shell, part.body);
    shell.readers.push((staysOpen) => {
      if (staysOpen) return startReader(shell, frame, pipe.key, read);
      inSubshell(shell, frame, read);
      shell.store.forget(pipe.key);
    });
  }
  return `/dev/fd/${descriptor}`;
}
