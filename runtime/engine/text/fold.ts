/** Cyrillic, Greek and other letters that pass for Latin ones, and the marks that pass for `-`, `/` and quotes. */
const LOOK_ALIKES: Readonly<Record<string, string>> = {
  a: "аАαΑɑ",
  b: "ВΒЬ",
  c: "сСϲϹ",
  d: "ԁ",
  e: "еЕΕε",
  g: "ɡ",
  h: "һНΗ",
  i: "іІιΙıӏ",
  j: "јЈϳ",
  k: "кКκΚ",
  m: "мМΜ",
  n: "Νո",
  o: "оОοΟօ",
  p: "рРρΡ",
  q: "ԛ",
  s: "ѕЅ",
  t: "тТτΤ",
  u: "υս",
  v: "νѵ",
  w: "ԝ",
  x: "хХχΧ",
  y: "уУΥγ",
  z: "Ζ",
  "-": "‐‑‒–—−",
  "/": "⁄∕",
  "'": "‘’",
  '"': "“”",
};

const INVISIBLE = /[\p{Cf}\p{Default_Ignorable_Code_Point}]/gu;

let latinFor: Map<string, string> | undefined;

/** The text as it looks: compatibility forms and look-alikes made plain, and invisible characters gone. */
export function foldLookAlikes(text: string): string {
  latinFor ??= new Map(
    Object.entries(LOOK_ALIKES).flatMap(([latin, others]) =>
      [...others].map((char): [string, string] => [char, char === char.toLowerCase() ? latin : latin.toUpperCase()]),
    ),
  );
  const table = latinFor;
  return text
    .normalize("NFKC")
    .replace(/[^\0-~]+/g, (run) => run.replace(INVISIBLE, "").replace(/./g, (char) => table.get(char) ?? char));
}
