import { awk } from "./awk/index.js";
import { interpret } from "./interpreted.js";
import type { Language, LanguageName } from "./language.js";
import { sed } from "./sed/index.js";

const SCRIPT_ENDINGS = ["", ".js", ".ts", "/index.js", "/index.ts"];

/** Code in any other language is doubt. */
export const LANGUAGES: Readonly<Record<LanguageName, Language>> = {
  sed,
  awk,
  python: {
    // Python 2 reads the same text otherwise, `-x` skips the first line, and a prompt prints what each line gives.
    refuses: ({ name, has }) => /python2/.test(name.text) || has("-x") || has("-i"),
    moduleSuffix: /(?:\/__init__)?\.py$/,
    modules: { imported: ["/__init__.py", ".py"], run: ["/__main__.py", ".py"], hasPackages: true },
    read: (code, recorder) => interpret("python", code.text, recorder),
  },
  javascript: {
    refuses: ({ has }) => has("-i"),
    moduleSuffix: /(?:\/index)?\.[cm]?[jt]sx?$/,
    modules: { imported: SCRIPT_ENDINGS, run: SCRIPT_ENDINGS, hasPackages: false },
    read: (code, recorder) => interpret("javascript", code.text, recorder),
  },
};
