// What belongs to one call of a function or script: its arguments and its local variables.
import type { Arg, FunctionCall, Shell } from "./shell.js";
import { indexed, joinValues, listValue, sourcesOf, textValue } from "./value.js";
import { keysOf, POSITIONAL, storeVariable } from "./variables.js";

const LOCAL = [textValue("local")];

const markerKey = (call: FunctionCall, name: string): string => `local ${call.depth} ${name}`;
const hiddenKey = (call: FunctionCall, key: string): string => `hidden ${call.depth} ${key}`;

export const functionKey = (name: string): string => `function ${name}`;
export const aliasKey = (name: string): string => `alias ${name}`;

export function setArguments(shell: Shell, argv: readonly Pick<Arg, "text" | "sources" | "spread">[]): void {
  const open = argv.some(({ spread }) => spread);
  storeVariable(shell, POSITIONAL, listValue(indexed(argv.map(({ text }) => text)), sourcesOf(argv), open));
}

/** Hides the caller's variable until `call` returns. False if it is hidden already. */
export function makeLocal({ store }: Shell, call: FunctionCall, name: string): boolean {
  const marker = markerKey(call, name);
  if (store.get(marker).every(({ kind }) => kind === "text")) return false;
  for (const key of keysOf(name)) {
    if (store.has(marker)) store.add(hiddenKey(call, key), store.get(key));
    else store.set(hiddenKey(call, key), store.get(key));
  }
  store.set(marker, LOCAL);
  call.locals.add(name);
  return true;
}

export function dropLocals({ store }: Shell, call: FunctionCall): void {
  for (const name of call.locals) {
    const marker = markerKey(call, name);
    if (!store.has(marker)) continue;
    const onEveryPath = store.get(marker).every(({ kind }) => kind === "text");
    for (const key of keysOf(name)) {
      const hidden = store.get(hiddenKey(call, key));
      store.set(key, onEveryPath ? hidden : joinValues(hidden, store.get(key)));
      store.forget(hiddenKey(call, key));
    }
    store.forget(marker);
  }
}
