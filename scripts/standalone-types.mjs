// The engine's public types as one file without imports, for `build --standalone`.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const PUBLIC = ["PolicyEvent", "EvaluateOptions", "CompiledRule", "Finding", "Verdict", "Host"];
const DECLARATION = /^(?:export )?(?:declare )?(?:interface|type|const|class) (\w+)/;
const NAMED_FROM = /^(?:import|export) (?:type )?\{(.*)\} from "(.*)\.js";/;

/** Where a name that `file` uses is declared, and how. tsc starts each statement at a line's start, and indents the rest. */
function declarationOf(name, file) {
  for (const statement of readFileSync(file, "utf8").split(/\n(?=[a-z])/)) {
    if (DECLARATION.exec(statement)?.[1] === name) return { file, text: statement.replace(/^export /, "").trimEnd() };
    const [, names, from] = NAMED_FROM.exec(statement) ?? [];
    if (names?.split(/\W+/).includes(name)) return declarationOf(name, join(file, "..", `${from}.d.ts`));
  }
  return undefined;
}

export function writeStandaloneTypes(tsc) {
  const folder = mkdtempSync(join(tmpdir(), "policyc-types-"));
  try {
    const options = ["--project", "tsconfig.types.json", "--removeComments", "--outDir", folder];
    execFileSync(process.execPath, [tsc, ...options], { stdio: ["ignore", 2, 2] });
    const needed = new Map();
    const need = (name, file) => {
      const [found, known] = [declarationOf(name, file), needed.get(name)];
      if (found && known && found.file !== known.file) throw new Error(`two public types are named ${name}`);
      if (!found || known) return;
      needed.set(name, found);
      for (const used of new Set(found.text.match(/(?<!")\b[A-Z]\w*/g))) need(used, found.file);
    };
    for (const name of PUBLIC) need(name, join(folder, "runtime/engine/index.d.ts"));
    const texts = [...needed.values()].map(({ text }) => text);
    writeFileSync("dist/standalone-engine.d.ts", `${texts.join("\n")}\nexport type { ${PUBLIC.join(", ")} };\n`);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
