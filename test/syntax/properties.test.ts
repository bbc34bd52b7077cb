import fc from "fast-check";
import { expect, test } from "vitest";
import { parse } from "../../grammar/syntax/parse.js";
import { outline } from "./outline.js";
import { VALID } from "./valid-cases.js";

const SETTINGS = { seed: 1, numRuns: 5000 };

const piece = fc.constantFrom(
  ...`( ) (( )) $( $(( \${ } $[ [ ] @( <( ; ;; & && | < > <<E <<-E = a=( # ! \\ ' " \` $' $ a 1 😀`.split(" "),
  ...[" ", "\t", "\n", "\\\n", "\nE\n", "\0", "{ ", "[[ ", " ]]", " =~ ", "if ", "; then ", "; fi", "case a in "],
);
const valid = fc.constantFrom(...Object.values(VALID).flatMap((rows) => rows.map(([command]) => command)));
const mutated = fc
  .tuple(valid, fc.nat(), fc.nat(2), fc.oneof(piece, valid))
  .map(([command, place, removed, inserted]) => {
    const offset = place % (command.length + 1);
    return command.slice(0, offset) + inserted + command.slice(offset + removed);
  });
const anyText = fc.oneof(mutated, fc.string({ unit: piece }), fc.string({ unit: "binary" }));

/** The nodes that lie outside the one that holds them. A here-document's text need only lie inside the command. */
function strays(node, parent, whole) {
  if (typeof node !== "object" || node === null) return [];
  const isLocated = "start" in node;
  if (isLocated && !(parent.start <= node.start && node.start <= node.end && node.end <= parent.end)) return [node];
  return Object.entries(node).flatMap(([key, child]) => {
    if (key === "body" && "target" in node) return strays(child, whole, whole);
    return strays(child, isLocated ? node : parent, whole);
  });
}

test("any text gives a tree whose spans nest, and no fault of the parser's own", () => {
  fc.assert(
    fc.property(anyText, (text) => {
      const script = parse(text);
      const whole = { start: 0, end: text.length };
      // `parse` turns whatever is thrown into a syntax error that quotes it.
      expect(script.error?.message ?? "").not.toMatch(/^\w*Error\b/);
      expect(strays(script, whole, whole)).toEqual([]);
    }),
    SETTINGS,
  );
});

test("a parse leaves nothing behind for the next", () => {
  fc.assert(
    fc.property(anyText, fc.constantFrom(...Object.values(VALID).flat()), (before, [command, tree]) => {
      parse(before);
      expect(outline(parse(command).statements)).toBe(tree);
    }),
    SETTINGS,
  );
});

test("a command on an earlier line is kept, whatever follows", () => {
  fc.assert(
    fc.property(anyText, (text) => {
      expect(outline(parse(`first 1\n${text}`).statements.slice(0, 1))).toBe("‹first 1›");
    }),
    SETTINGS,
  );
});

test("the kind of space between words does not change the tree", () => {
  const word = fc.constantFrom(
    ..."ls a -b 'c' '' \"d\" \"\" e=f g[ 2 #h if do export { } *( é ; && | |& ( ) > >& $x `i` <<E".split(" "),
  );
  const shape = ({ statements, comments, error }) =>
    JSON.stringify([statements, comments, error?.start]).replace(/\\t|\\n/g, " ");
  fc.assert(
    fc.property(fc.constantFrom("", "for x in", "echo $(", "f()"), fc.array(word, { maxLength: 8 }), (start, words) => {
      const [spaced, tabbed] = [" ", "\t"].map((blank) => parse([start.replaceAll(" ", blank), ...words].join(blank)));
      expect(shape(spaced)).toBe(shape(tabbed));
    }),
    SETTINGS,
  );
});
