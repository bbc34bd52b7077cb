import { commonJs } from "./hook.mjs";

// The readers of Python and JavaScript, which the hook loads only for a call that holds such code.
export default { ...commonJs, minify: true, entryPoints: { "hook-languages": "grammar/languages/interpreted.ts" } };
