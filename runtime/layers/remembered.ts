import { cached } from "../engine/memo.js";

/** A stream of calls comes from few folders. Should it not, the memory starts afresh. */
export function remembered<Value>(most = 10_000): (key: string, find: () => Value) => Value {
  const known = new Map<string, Value>();
  return (key, find) => {
    if (known.size > most) known.clear();
    return cached(known, key, find);
  };
}
