import { libraryOf } from "../interpreter/library.js";
import type { Dialect } from "../interpreter/run.js";
import { BUILTINS } from "./builtins.js";
import { FILES } from "./files.js";
import { lowerJavaScript } from "./lower.js";
import { MODULES, memberName } from "./modules.js";

export const javascript = (): Dialect => ({
  name: "javascript",
  parse: lowerJavaScript,
  library: libraryOf(BUILTINS, FILES, MODULES),
  hiddenMembers: /^(?:constructor|prototype|__proto__|caller|callee|__(?:define|lookup)[GS]etter__)$/,
  implicitMembers: /^(?:toString|toJSON|valueOf|then|next|return|inspect)$/,
  effectMethods: /Sync$|^(?:require|spawn|execFile|(?:read|write)File\w+|createRequire|binding)$/,
  memberName,
});
