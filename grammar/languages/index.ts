import { awk } from "./awk/index.js";
import type { Language } from "./language.js";
import { sed } from "./sed/index.js";

/** Code in any other language is doubt. */
export const LANGUAGES: readonly Language[] = [sed, awk];
