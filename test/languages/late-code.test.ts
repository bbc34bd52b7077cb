// Values that reach an effect by a side road: through code that runs later, or through another name for an object.
import { expect, test } from "vitest";
import { node, python, summary } from "./read.js";

test.each([
  node("let a = 'x', b = 'x'; setTimeout(() => { b = a }); a = 'y'; await 0; a = 'x'; fs.rmSync(b)"),
  node("const o = { p: 'x' }; let b = 'x'; setTimeout(() => { b = o.p }); o.p = 'y'; await 0; fs.rmSync(b)"),
  node("const l = []; let a = 'x'; setTimeout(() => l.push(a)); a = 'y'; await 0; a = 'x'; fs.rmSync(l[0])"),
  node(
    "let a = 'x', b = 'x', c = 'x'; setTimeout(() => { c = b }); setTimeout(() => { b = a }); a = 'y'; fs.rmSync(c)",
  ),
  python(
    "a = b = 'x'\ndef f():\n global b\n b = a\nimport threading, os\nt = threading.Thread(target=f)\na = 'y'; t.start(); t.join(); a = 'x'; os.remove(b)",
  ),
])("a task passes on what it sees between two statements: %s", (command) =>
  expect(summary(command)).toBe("delete x, delete y"),
);

test.each([
  node("let a = 'x'; const p = Promise.resolve().then(() => a); a = 'y'; fs.rmSync(await p)"),
  python("import os; a = 'x'; g = (a for _ in [1]); a = 'y'; b = next(g); a = 'x'; os.remove(b)"),
  python("import os; a = 'x'; m = map(lambda _: a, [1]); a = 'y'; os.remove(next(m))"),
])("a result that is made late, from what has changed since, is doubt: %s", (command) =>
  expect(summary(command)).toBe("delete x, doubt"),
);

test.each([
  ...[
    "next(itertools.accumulate([l])).insert(0, 'y')",
    "json.loads(input()).get('k', l)[0] = 'y'",
    "m = json.loads(input()).get('k', l); m += ['y']",
    "json.loads(input()).get('k', l).reverse()",
    "try: raise Exception(l)\nexcept Exception as e: e.args[0].append('y')",
  ].map((change) => python(`import itertools, json, os\nl = ['x']\n${change}\nos.remove(l[0])`)),
  ...["try { throw o } catch (e) { e.p = 'y' }", "JSON.stringify(o, (k, v) => { v.p = 'y' })"].map((change) =>
    node(`const o = { p: 'x' }; ${change}; fs.rmSync(o.p)`),
  ),
])("an object that is changed through unknown data may hold anything: %s", (command) =>
  expect(summary(command)).toBe("delete x, doubt writes"),
);

test.each([
  python("import json, os; l = ['x']; d = json.loads(input()); d['k'] = json.dumps(l); os.remove(l[0])"),
  node(
    "const out = []; let n = 0; async function f(u) { await 0; n++; out.push({ u }); return `${u}!` }; await Promise.all(['a', 'b'].map(f)); for (const u of 'cd') f(u); fs.rmSync('x')",
  ),
  node("let n = 0, t = ''; process.stdin.on('data', (c) => { t += c; n++ }); n = 1; fs.rmSync('x')"),
])("code that changes nothing on the way is no doubt: %s", (command) => expect(summary(command)).toBe("delete x"));
