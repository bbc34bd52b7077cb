export default { entryPoints: { cli: "cli/start.ts" }, outdir: "dist", format: "esm", platform: "node" };
