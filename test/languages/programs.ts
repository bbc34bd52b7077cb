// Random programs that only open, write and remove plainly named files in their working folder.
import fc from "fast-check";

/** Each form is its Python and its JavaScript. `E` is an expression, `C` a condition, `V` a variable, `B` a block. */
const NAMES = [
  ['"a"', '"a"'],
  ['"b"', '"b"'],
  ['"c.t"', '"c.t"'],
  ["‹V›", "‹V›"],
  ["‹V›", "‹V›"],
];

const EXPRESSIONS = [
  ['(‹E› + "x")', '(‹E› + "x")'],
  ["(‹E› if ‹C› else ‹E›)", "(‹C› ? ‹E› : ‹E›)"],
  ['("%s-%d" % (‹E›, n))', "`${‹E›}-${n}`"],
  ['f"{‹V›}{n + 1}"', "(‹V› + (n + 1))"],
  ["‹E›.upper()", "‹E›.toUpperCase()"],
  ['‹E›.replace("a", "q")', '‹E›.replace("a", "q")'],
  ['‹E›.split(".")[0]', '‹E›.split(".")[0]'],
  ["‹E›[:2]", "‹E›.slice(0, 2)"],
  ["items[0]", "items[0]"],
  ["items[-1]", "items.at(-1)"],
  ['"_".join(items[:2])', 'items.slice(0, 2).join("_")'],
  ['table["k"]', "table.k"],
  ['table.get("m", ‹E›)', "(table.m ?? ‹E›)"],
  ["box.name", "box.name"],
  ["(lambda x, y=‹E›: y if ‹C› else x)(‹E›)", "((x, y = ‹E›) => (‹C› ? y : x))(‹E›)"],
  ["sorted([‹E›, ‹E›])[0]", "[‹E›, ‹E›].sort()[0]"],
  ['[x + "y" for x in items][-1]', 'items.map((x) => x + "y").pop()'],
  ['os.path.basename(os.path.join("d", ‹E›))', 'path.basename(path.join("d", ‹E›))'],
  ['Path(‹E›).with_suffix(".u").name', '(path.parse(‹E›).name + ".u")'],
  ["json.loads(json.dumps(‹E›))", "JSON.parse(JSON.stringify(‹E›))"],
];

const CONDITIONS = [
  ["n % 2 == 0", "n % 2 === 0"],
  ['‹V› == "a"', '‹V› === "a"'],
  ['‹V›.endswith("x")', '‹V›.endsWith("x")'],
  ["n > 0", "n > 0"],
];

const EFFECTS = [
  ['open(‹E›, "w").close()', 'fs.writeFileSync(‹E›, "");'],
  ['Path(‹E›).write_text("")', 'fs.appendFileSync(‹E›, "");'],
  ["attempt(lambda: open(‹E›).close())", "attempt(() => fs.readFileSync(‹E›));"],
  ["attempt(lambda: os.remove(‹E›))", "attempt(() => fs.unlinkSync(‹E›));"],
];

const SIMPLE = [
  ...EFFECTS,
  ...EFFECTS,
  ["‹V› = ‹E›", "‹V› = ‹E›;"],
  ["‹V› = ‹E›", "‹V› = ‹E›;"],
  ["p, q = q, ‹E›", "[p, q] = [q, ‹E›];"],
  ["n += 1", "n++;"],
  ["items.append(‹E›)", "items.push(‹E›);"],
  ["alias.insert(0, ‹E›)", "alias.unshift(‹E›);"],
  ["items[0] = ‹E›", "items[0] = ‹E›;"],
  ["items.reverse()", "items.reverse();"],
  ['table["k"] = ‹E›', "table.k = ‹E›;"],
  ["table.update(m=‹E›)", "Object.assign(table, { m: ‹E› });"],
  ["box.put(‹E›)", "box.put(‹E›);"],
];

const COMPOUND = [
  ["if ‹C›:‹B›", "if (‹C›) {‹B›}"],
  ["if ‹C›:‹B›\nelse:‹B›", "if (‹C›) {‹B›} else {‹B›}"],
  ["for ‹V› in [‹E›, ‹E›]:‹B›", "for (‹V› of [‹E›, ‹E›]) {‹B›}"],
  ["for ‹V› in items[:3]:‹B›\n  if ‹C›: continue‹B›", "for (‹V› of items.slice(0, 3)) {‹B› if (‹C›) continue; ‹B›}"],
  ['for _ in json.loads("[1,2,3]"):‹B›\n  if ‹C›: break‹B›', "for (let i = 0; i < 3; i++) {‹B› if (‹C›) break; ‹B›}"],
  [
    "try:‹B›\n  if ‹C›: raise ValueError()‹B›\nexcept ValueError:‹B›",
    "try {‹B› if (‹C›) throw new Error(); ‹B›} catch {‹B›}",
  ],
  [
    "def f():\n  global p, q, n‹B›\n  if ‹C›: return‹B›\nf()\nf()",
    "{ const f = () => {‹B› if (‹C›) return; ‹B›}; f(); f(); }",
  ],
  ["def g():\n  global p, q, n‹B›\natexit.register(g)", "setImmediate(() => {‹B›});"],
  ["def h(_):\n  global p, q, n‹B›\nlist(map(h, items[:2]))", "(async () => { await 0; ‹B›})();"],
];

const START = [
  `import os, json, atexit
from pathlib import Path
class Box:
  def __init__(self): self.name = "box"
  def put(self, name): self.name = name
def attempt(work):
  try: work()
  except OSError: pass
p, q, n, items, table, box = "p", "q", 0, ["i", "j"], {"k": "k"}, Box()
alias = items
`,
  `const fs = require("fs"), path = require("path");
class Box { name = "box"; put(name) { this.name = name; } }
function attempt(work) { try { work(); } catch {} }
let p = "p", q = "q", n = 0;
const items = ["i", "j"], alias = items, table = { k: "k" }, box = new Box();
`,
];

export function programs(language) {
  const column = language === "python" ? 0 : 1;
  return fc.infiniteStream(fc.noBias(fc.nat(9999))).map((numbers) => {
    const pick = (options) => options[numbers.next().value % options.length];
    const filled = (forms, depth) => pick(forms)[column].replace(/‹(.)›/g, (_, hole) => HOLES[hole](depth));
    const statement = (depth) => filled(depth < 2 ? pick([SIMPLE, SIMPLE, COMPOUND]) : SIMPLE, depth);
    const HOLES = {
      V: () => pick(["p", "q"]),
      C: () => filled(CONDITIONS, 9),
      E: () => filled(pick([NAMES, NAMES, EXPRESSIONS]), 9),
      B: (depth) => `\n${statement(depth + 1)}`.replaceAll("\n", "\n  "),
    };
    const statements = Array.from({ length: 5 }, () => statement(0));
    return `${START[column]}${statements.join("\n")}\n${filled(EFFECTS, 0)}\n`;
  });
}
