export { type Compilation, type CompileOptions, compile } from "./compile.js";
export type { Diagnostic } from "./diagnostic.js";
export { type LintOptions, type LintResult, lint } from "./lint.js";
