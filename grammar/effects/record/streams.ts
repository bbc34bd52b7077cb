// Pipes and file descriptors: what a command is fed, and where its output goes.

import { UNKNOWN } from "../marks.js";
import { AGENT_OUTPUT, isSecret } from "../secrets.js";
import { type Endpoint, endpointOf, isPickedByShell, STDIN, STDOUT } from "../state/descriptors.js";
import type { Frame, Shell } from "../state/shell.js";
import { type Data, mergeSources, NO_SOURCES, type Sources, sourcesOf, textValue } from "../state/value.js";
import { choose, pick } from "../state/worlds.js";
import type { WriteEffect } from "../types.js";
import { appendContent } from "./contents.js";

export const NOTHING: Data = { text: "", sources: NO_SOURCES };

const TERMINAL = [endpointOf(undefined, undefined)];
const EMPTY = [textValue("")];

/** All that the descriptors which pass `test` have led to. */
export function everOpenedOn(shell: Shell, test: (descriptor: string) => boolean): Endpoint[] {
  const { everOpened } = shell;
  const passing = new Set([...new Set(everOpened.map(([descriptor]) => descriptor))].filter(test));
  const found = new Set(everOpened.flatMap(([descriptor, endpoints]) => (passing.has(descriptor) ? endpoints : [])));
  shell.budget.spend(everOpened.length / 8 + found.size);
  return [...found];
}

/** The shell picks numbers from 10 up, and a command may spell one out. */
function unopened(shell: Shell, descriptor: string): Endpoint[] {
  const picked = descriptor.length > 1 ? everOpenedOn(shell, isPickedByShell) : undefined;
  return picked?.length ? picked : TERMINAL;
}

export const endpointsOf = (shell: Shell, descriptor: string): Endpoint[] =>
  shell.frame.descriptors.get(descriptor) ?? shell.opened.get(descriptor) ?? unopened(shell, descriptor);

/** Opens a descriptor for the rest of the command. */
export function openDescriptor(shell: Shell, descriptor: string, endpoints: Endpoint[]): void {
  shell.opened.set(descriptor, endpoints);
  shell.everOpened.push([descriptor, endpoints]);
}

export const isRedirected = (shell: Shell, descriptor: string): boolean => endpointsOf(shell, descriptor) !== TERMINAL;

export function openPipe(shell: Shell): Endpoint & { key: string } {
  const key = `|${shell.clock++}`;
  shell.store.set(key, EMPTY);
  return endpointOf(key, undefined) as Endpoint & { key: string };
}

export function withDescriptor(shell: Shell, descriptor: string, endpoint: Endpoint): Pick<Frame, "descriptors"> {
  return { descriptors: new Map(shell.frame.descriptors).set(descriptor, [endpoint]) };
}

export function inputSources(shell: Shell, descriptor = STDIN): Sources {
  let sources = NO_SOURCES;
  for (const { key, content, effects } of endpointsOf(shell, descriptor)) {
    const held = key !== undefined ? sourcesOf(shell.store.get(key)) : (content?.sources ?? NO_SOURCES);
    sources = mergeSources(sources, mergeSources(effects, held));
  }
  return sources;
}

/** What can be read from a descriptor, in this world. */
export function wholeInput(shell: Shell, descriptor = STDIN): Data & { shared: boolean } {
  const { key, content, effects, reader, readers } = choose(shell, endpointsOf(shell, descriptor));
  const data = key ? pick(shell, key) : content;
  const shared = readers === "several" || (readers === 1 && reader !== shell.frame.command);
  return { text: data?.text ?? UNKNOWN, sources: mergeSources(effects, data?.sources ?? NO_SOURCES), shared };
}

/** As `wholeInput`, but where another command may have read first, what is left is not known. */
export function input(shell: Shell, descriptor = STDIN): Data {
  const { text, sources, shared } = wholeInput(shell, descriptor);
  return { text: shared && text !== UNKNOWN ? choose(shell, [text, UNKNOWN]) : text, sources };
}

export function consumeInput(shell: Shell, descriptor = STDIN): void {
  for (const endpoint of endpointsOf(shell, descriptor)) {
    if (endpoint.key === undefined && !endpoint.content) continue;
    const { command } = shell.frame;
    if (endpoint.readers === 0) {
      endpoint.readers = 1;
      endpoint.reader = command;
    } else if (endpoint.reader !== command) endpoint.readers = "several";
  }
}

export const withInput = (shell: Shell, content: Data): Pick<Frame, "descriptors"> =>
  withDescriptor(shell, STDIN, endpointOf(undefined, content));

function showToAgent(shell: Shell, sources: Sources): void {
  const { command, uncalled } = shell.frame;
  if (!command || uncalled || !sources.some(isSecret)) return;
  const effect: WriteEffect = { path: AGENT_OUTPUT, by: ">", op: "write", span: shell.spanOf(command) };
  const listed = shell.record.effect("writes", effect, { text: AGENT_OUTPUT, redirect: true });
  shell.record.flow(sources.filter(isSecret), listed);
}

export function output(shell: Shell, data: Data, descriptor = STDOUT): void {
  const endpoints = endpointsOf(shell, descriptor);
  if (endpoints.includes(TERMINAL[0] as Endpoint)) showToAgent(shell, data.sources);
  if (endpoints === TERMINAL) return;
  const sources = shell.record.carried(data.sources);
  for (const endpoint of endpoints) {
    const { key, content, effects } = endpoint;
    for (const effect of effects) shell.record.flow(sources, effect);
    shell.record.adds(effects, data.text);
    // A here-document is a pipe or a file, which can be opened again and written to.
    if (content && content !== NOTHING)
      endpoint.content = { text: UNKNOWN, sources: mergeSources(content.sources, sources) };
    if (key) appendContent(shell, key, { text: data.text, sources }, endpoints.length === 1);
  }
}
