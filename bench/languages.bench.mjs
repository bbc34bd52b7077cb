// What reading an inline script costs, warm, and how that grows with its length.
import { analyze } from "../dist/grammar.js";
import { heading, measure, report } from "./measure.mjs";

/** Ten lines each, of the kind that agents write. */
const PARTS = {
  "python3 -": [
    "import json, re\nfrom pathlib import Path\n",
    (n) => `def fix_${n}(path, old, new="x"):
    text = path.read_text(encoding="utf-8")
    assert text.count(old) == 1, f"no anchor in {path}"
    path.write_text(re.sub(r"\\s+$", "", text.replace(old, new)))
for name in ("a", "b"):
    fix_${n}(Path("src") / f"{name}_${n}.py", "import os")
with open("data/${n}.json") as file:
    rows = [row for row in json.load(file)["rows"] if row["size"] > ${n}]
for row in rows:
    print(f"{row['name']:<20} {row['size']}")
`,
  ],
  "node -": [
    'const fs = require("fs"), path = require("path");\n',
    (n) => `function fix${n}(file, old, fresh = "x") {
  const text = fs.readFileSync(file, "utf8");
  if (!text.includes(old)) throw new Error(\`no anchor in \${file}\`);
  fs.writeFileSync(file, text.replace(old, fresh).trimEnd());
}
for (const name of ["a", "b"]) fix${n}(path.join("src", \`\${name}${n}.js\`), "var");
const rows${n} = JSON.parse(fs.readFileSync("data/${n}.json")).rows.filter((row) => row.size > ${n});
for (const { name, size } of rows${n}) {
  console.log(name.padEnd(20), size);
}
`,
  ],
};

for (const [program, [start, part]] of Object.entries(PARTS)) {
  const reading = (lines) => {
    const command = `${program} <<'EOF'\n${start}${Array.from({ length: lines / 10 }, (_, n) => part(n)).join("")}EOF`;
    const { effects, doubts } = analyze(command);
    if (doubts.length > 0 || effects.writes.length !== lines / 5) throw new Error(`${program} was not followed whole`);
    return () => analyze(command);
  };
  const { short, long } = measure({ short: reading(200), long: reading(2000) }, { rounds: 20, warmUp: 5 });
  heading(program);
  report("200 lines", short, { atMost: 10, unit: " ms" });
  report("2,000 lines against 200", long / short, { atMost: 15 });
}
