import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { translatePattern } from "../../compiler/regex/translate.js";
import { sharedCases, sharedPath, sharedTest } from "../support/shared.js";
import { hasPython, pythonSearch, pythonTest } from "./python.js";

const isAscii = (text) => /^\p{ASCII}*$/u.test(text);

/** The indexes of the texts that match. The ASCII form must agree wherever it applies. */
function search(pattern, texts, options) {
  const translated = translatePattern(pattern, options);
  if ("error" in translated) return translated.error.includes("not supported") ? "refused" : null;
  const exact = new RegExp(translated.source, translated.flags);
  const ascii = new RegExp(translated.ascii.source, translated.ascii.flags);
  return texts.flatMap((text, index) => {
    const found = exact.test(text);
    if (isAscii(text) && ascii.test(text) !== found) throw new Error(`the forms of ${pattern} differ on ${text}`);
    return found ? [index] : [];
  });
}

// Pattern, a text that it matches, and a near miss.
const TABLE = [
  ["a$", "a\n", "a\n\n"],
  ["a\\Z", "a", "a\n"],
  ["\\Aa", "ab", "\na"],
  ["(?m)^a$", "b\na\nb", "b\ra\rb"],
  ["a.b", "a\nb", "ab"],
  ["a(?-s:.)b", "a\rb", "a\nb"],
  ["^.$", "😀", "ab"],
  ["\\brm\\b", "→rm", "érm"],
  ["\\B", " ", ""],
  ["\\B", "😀", "a😀a"],
  ["^\\w$", "²", "\u0345"],
  ["(?a)\\w", "a", "é"],
  ["\\d", "٣", "²"],
  ["\\s", "\x1c", "\ufeff"],
  ["[\\S]", "\ufeff", "\x85"],
  ["[\\W_]", "_", "é"],
  ["[^\\W\\d]", "é", "٣"],
  ["kiss", "\u212aİſS", "kíss"],
  ["[h-j]", "ı", "l"],
  ["[^k]", "j", "\u212a"],
  ["ſ", "S", "ß"],
  ["σ", "ς", "o"],
  ["(?a)k", "K", "\u212a"],
  ["git (?-i:-D)", "GIT -D", "git -d"],
  ["(?-i:a(?i:b))", "aB", "AB"],
  ["(?P<q>['\"])(?-i:a)(?P=q)", "'a'", "'a\""],
  ["(\\w)-\\1", "a-A", "a-b"],
  ["(a)\\1[0]", "aa0", "a0"],
  ["(?x) a \\  b [ ] # note", "a b ", "ab"],
  ["a(?#note)+b", "aab", "b"],
  ["^a{,2}$", "aa", "aaa"],
  ["a{x}{", "a{x}{", "ax"],
  ["a{}", "a{}", "a"],
  ["(?>a|ab)c", "ac", "abc"],
  ["^a*+.", "aab", "aa"],
  ["(?>(a))(b)\\2", "abb", "aba"],
  ["(?<=(?>a|b))c", "bc", "cc"],
  ["[]a]", "]", "b"],
  ["[^]]", "a", "]"],
  ["[a-]", "-", "b"],
  ["[\\b]", "\b", "b"],
  ["[[:alpha:]]", "a]", "z"],
  ["\\`\\\"\\'\\-\\é", "`\"'-é", "`"],
  ["\\101\\0\\x2e\\u00e9\\U0001F600\\a", "a\0.É😀\x07", "a"],
];

test.each(TABLE)("%s matches %j and not %j", (pattern, hit, miss) => {
  expect(search(pattern, [hit, miss])).toEqual([0]);
});

test("without dotAll a dot stops at a newline, and only there", () => {
  expect(search("a.b", ["a\rb", "a\nb"], { dotAll: false })).toEqual([0]);
});

const INVALID = [
  ["a(b", "never closed", 1],
  ["a)", "closes nothing", 1],
  ["a[b", "never closed", 1],
  ["*.env", "nothing to repeat", 0],
  ["a**", "repeats a repeat", 2],
  ["a{3,2}", "backwards", 1],
  ["[z-a]", "not a range", 1],
  ["[\\w-.]", "not a range", 1],
  ["a\\", "lone backslash", 1],
  ["\\p{L}", "not an escape", 0],
  ["\\x4", "code", 0],
  ["(a)\\2", "no group", 3],
  ["(?<n>a)", "not a named group", 0],
  ["a(?i)b", "must come first", 1],
  ["(?-i)a", "only for a group", 0],
  ["(?<=a+)b", "fixed length", 0],
];

test.each([
  ...INVALID,
  ["(a)?(?(1)b|c)", "conditional groups", 4],
  ["\\N{DASH}", "\\N{…}", 0],
  ["(a)?b\\1", "may not have matched", 5],
  ["(a)(?-i:b)\\1", "ignores case", 10],
  ["(?>(?:|a)*)b", "can be empty", 9],
  ["(".repeat(5000), "nested", 100],
])("refusal %# names what is wrong", (pattern, words, offset) => {
  expect(translatePattern(pattern)).toEqual({
    error: expect.stringContaining(words),
    help: expect.any(String),
    offset,
  });
});

function expectAgreement(patterns, texts) {
  const expected = pythonSearch(patterns, texts);
  let compared = 0;
  for (const [index, pattern] of patterns.entries()) {
    const found = search(pattern, texts);
    if (found === "refused") continue;
    expect(found, pattern).toEqual(expected[index]);
    if (found) compared++;
  }
  return compared;
}

pythonTest("Python agrees with the tables", () => {
  const patterns = [...TABLE, ...INVALID].map(([pattern]) => pattern);
  const texts = TABLE.flatMap(([, ...pair]) => pair);
  expect(expectAgreement(patterns, texts)).toBe(TABLE.length);
});

pythonTest("Python agrees on generated patterns, valid or not", () => {
  const seed = Number(process.env.SEED ?? 4);
  const atoms = String.raw`a b A k ı é 😀 - . ^ $ \b \B \A \Z \w \W \d \s \S \n \1 [ab] [^a] [\W1] [^\W_] [A-z] [^\sK]`;
  const opens = "( ( (?: (?> (?= (?! (?<= (?<! (?-i: (?i: (?m: (?-s: (?x:".split(" ");
  const counts = fc.constantFrom("", "", "", "", ..."* + ? *? +? *+ ++ ?+ {2} {,2} {1,}? {2}+".split(" "));
  const { sequence } = fc.letrec((tie) => ({
    sequence: fc.array(fc.tuple(tie("atom"), counts, fc.constantFrom("", "", "", "|")), { minLength: 1, maxLength: 3 }),
    atom: fc.oneof(
      { maxDepth: 2 },
      { weight: 3, arbitrary: fc.constantFrom(...atoms.split(" ")) },
      { weight: 1, arbitrary: fc.tuple(fc.constantFrom(...opens), tie("sequence"), fc.constant(")")) },
    ),
  }));
  const soup = fc.array(fc.constantFrom(..."a1 ,-^$|*+?(){}[]\\#:<=P", "(?", "(?x)"), { maxLength: 6 });
  const patterns = fc.sample(fc.oneof(sequence, soup), { seed, numRuns: 2000 });
  const unit = fc.constantFrom(..."aaabbAkKİé😀-_1٣ \n\x1c\u212a");
  const texts = fc.sample(fc.string({ unit, maxLength: 5 }), { seed, numRuns: 80 });
  const written = patterns.map((parts) => parts.flat(Infinity).join(""));
  expect(expectAgreement(written, texts)).toBeGreaterThan(900);
});

sharedTest("Prismor's patterns all translate, and Python agrees on a sample of commands", ({ skip }) => {
  if (!hasPython) skip("needs python3");
  const { rules, settings } = parse(readFileSync(sharedPath("cases/prismor/policy.yaml"), "utf8"));
  const patterns = rules
    .flatMap((rule) => [rule.patterns ?? [], Object.values(rule.pattern_groups ?? {})])
    .concat(settings.manifest_patterns)
    .flat(2);
  const commands = sharedCases("verdicts").flatMap(({ command }) => command ?? []);
  expect(expectAgreement(patterns, commands)).toBe(patterns.length);
});
