// Moves the program models out of the hook's bundle, into a file from which runtime/hook/start/stored-models.ts reads them singly.
import { mkdirSync, writeFileSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { build } from "esbuild";

const LISTS = { system: "SYSTEM_PROGRAMS", development: "DEVELOPMENT_PROGRAMS" };

async function modelsOf(folder) {
  const entryPoints = [`grammar/programs/${folder}/index.ts`];
  const { outputFiles } = await build({ entryPoints, bundle: true, format: "esm", write: false });
  const exported = await import(
    `data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString("base64")}`
  );
  return exported[LISTS[folder]];
}

export const storeModels = {
  name: "store-models",
  async setup(bundle) {
    const lines = [];
    const places = {};
    let end = 0;
    for (const folder of Object.keys(LISTS)) {
      places[folder] = (await modelsOf(folder)).map((model) => {
        const [start, line] = [end, `${JSON.stringify(model)}\n`];
        lines.push(line);
        end += Buffer.byteLength(line);
        return [model.names, start, end];
      });
    }
    mkdirSync("dist", { recursive: true });
    writeFileSync("dist/hook-models.jsonl", lines.join(""));

    bundle.onLoad({ filter: /grammar[\\/]programs[\\/](system|development)[\\/]index\.ts$/ }, ({ path }) => {
      const folder = basename(dirname(path));
      const contents = `import { storedModels } from "./stored-models.js";
        export const ${LISTS[folder]} = storedModels(JSON.parse(${JSON.stringify(JSON.stringify(places[folder]))}));`;
      return { contents, resolveDir: "runtime/hook/start" };
    });
  },
};
