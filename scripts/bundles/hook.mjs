// Few calls hold Python or JavaScript, so their readers are a bundle of their own, which no snapshot holds.
const LOADER = `import { packagePath } from "./runtime/package-root.ts";
export function interpret(...given) {
  const file = packagePath("dist", "hook-languages.cjs");
  require("node:module").createRequire(file)(file).interpret(...given);
}`;

export const loadLanguagesLate = {
  name: "load-languages-late",
  setup(build) {
    build.onLoad({ filter: /languages[\\/]interpreted\.ts$/ }, () => ({ contents: LOADER, resolveDir: "." }));
  },
};

// The hook starts on every tool call. CommonJS loads sooner than ESM, and only it can become a start-up snapshot.
export const commonJs = {
  outdir: "dist",
  outExtension: { ".js": ".cjs" },
  format: "cjs",
  platform: "node",
  mainFields: ["module", "main"],
  define: { "import.meta.url": "bundleUrl" },
  banner: { js: '"use strict";\nconst bundleUrl = require("node:url").pathToFileURL(__filename).href;' },
};

/** A start-up snapshot cannot hold `child_process`, and most calls start no git. So it is loaded on first use. */
const lateSpawn = {
  name: "late-spawn",
  setup(build) {
    build.onResolve({ filter: /^node:child_process$/ }, ({ importer, path }) =>
      /host.git.run\.ts$/.test(importer) ? { path, namespace: "late" } : undefined,
    );
    build.onLoad({ filter: /./, namespace: "late" }, ({ path }) => ({
      contents: `export const spawnSync = (...args) =>
        (process.getBuiltinModule?.("${path}") ?? require("${path}")).spawnSync(...args);`,
    }));
  },
};

export default {
  ...commonJs,
  entryPoints: { hook: "runtime/hook/start/entry.ts" },
  // A snapshot holds its source, and every byte of it is read on every call.
  minify: true,
  plugins: [lateSpawn, loadLanguagesLate],
  // Only `hook status` loads these.
  external: ["*/obstacles.js"],
  // Code in a snapshot cannot `import()`.
  supported: { "dynamic-import": false },
};
