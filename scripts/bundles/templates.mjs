// The files that `policyc init` copies.
export default {
  entryPoints: ["workbench/init/templates/*"],
  loader: { ".yaml": "copy", ".yml": "copy" },
  outdir: "dist/templates",
};
