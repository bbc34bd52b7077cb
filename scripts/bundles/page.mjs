// What `policyc docs` puts into its page.
export default {
  entryPoints: ["main.ts", "worker.ts", "style.css"].map((name) => `workbench/page/browser/${name}`),
  outdir: "dist/page",
  format: "iife",
  platform: "browser",
  target: "es2022",
  minify: true,
};
