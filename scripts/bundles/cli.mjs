import { commonJs, loadLanguagesLate } from "./hook.mjs";
import library from "./library.mjs";

// Every command loads these, and only what is in the bundle is in its code cache.
const ALSO_BUNDLED = ["@eslint-community/regexpp", "commander", "fastest-levenshtein", "picocolors"];

const importFromOutside = {
  name: "import-from-outside",
  setup(build) {
    build.onLoad({ filter: /import-module\.ts$/ }, () => ({ contents: "export const importModule = outsideImport;" }));
  },
};

// The commands as one script, which `cli/start.ts` runs with V8's code cache. A module still runs only when imported.
export default {
  ...commonJs,
  entryPoints: { commands: "cli/main.ts" },
  alias: library.alias,
  external: library.external.filter((name) => !ALSO_BUNDLED.includes(name)),
  minify: true,
  plugins: [loadLanguagesLate, importFromOutside],
  // Code from a cache cannot `import()`.
  supported: { "dynamic-import": false },
};
