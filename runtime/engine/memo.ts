/** The value under `key`, which is made and stored on first use. */
export function cached<Key, Value>(cache: Map<Key, Value>, key: Key, make: (key: Key) => Value): Value {
  const known = cache.get(key);
  if (known !== undefined) return known;
  const value = make(key);
  cache.set(key, value);
  return value;
}

/** Works a value out once for each object, and keeps it for as long as the object lives. */
export function memo<Key extends object, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const made = new WeakMap<Key, Value>();
  return (key) => {
    let value = made.get(key);
    if (value !== undefined) return value;
    value = make(key);
    made.set(key, value);
    return value;
  };
}
