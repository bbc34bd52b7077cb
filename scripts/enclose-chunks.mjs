// V8 assumes that a module's top-level functions and `var`s may change, so it checks them before every call.
// Inside a function it can see that they do not, which makes a verdict about 6% faster.
import { readFileSync, writeFileSync } from "node:fs";

const PURE = /^(?:grammar|runtime\/engine)\//;
const CHUNK = /^((?:import (?:\{[\w$,\s]*\} from )?"[^"]+";\n)*)(.*)\n(export \{[\w$,\s]*\};\n.*)$/s;

const namesIn = (statements) => [...statements.matchAll(/\{([^}]*)\}/g)].map(([, names]) => names).join(",");

/** Puts the code of each shared chunk of the analyser and engine into a function. */
export function encloseChunks({ outputs }) {
  for (const [path, { inputs, entryPoint }] of Object.entries(outputs)) {
    const own = Object.keys(inputs).filter((input) => !input.includes("node_modules/"));
    if (entryPoint || own.length === 0 || !own.every((input) => PURE.test(input))) continue;
    const changing = own.find((input) => /^export (?:let|var) /m.test(readFileSync(input, "utf8")));
    if (changing) throw new Error(`${changing} exports a variable, whose later values would not get out of its chunk`);
    const [, imports, code, exports] = CHUNK.exec(readFileSync(path, "utf8")) ?? [];
    if (code === undefined) throw new Error(`${path} does not end in a list of exports`);
    const taken = namesIn(imports).replace(/[\w$]+ as /g, "");
    const given = namesIn(exports.slice(0, exports.indexOf(";"))).replace(/ as [\w$]+/g, "");
    writeFileSync(
      path,
      `${imports}const [${given}] = ((${taken}) => {\n${code}\nreturn [${given}];\n})(${taken});\n${exports}`,
    );
  }
}
