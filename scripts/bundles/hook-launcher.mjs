export default {
  entryPoints: ["runtime/hook/start/policyc-hook.sh"],
  loader: { ".sh": "copy" },
  outdir: "dist",
};
