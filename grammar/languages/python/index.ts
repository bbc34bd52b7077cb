import { libraryOf } from "../interpreter/library.js";
import type { Dialect } from "../interpreter/run.js";
import { BUILTINS } from "./builtins.js";
import { FILES } from "./files.js";
import { MODULES, memberName } from "./modules.js";
import { PROCESSES } from "./processes.js";
import { lowerPython } from "./statements.js";

export function python(): Dialect {
  const library = libraryOf(MODULES, BUILTINS, FILES, PROCESSES);
  return {
    name: "python",
    parse: lowerPython,
    library,
    hiddenMembers:
      /^__(?!(?:name|qualname|doc|module|version|file|init)__)\w+__$|^(?:f_(?:globals|locals|builtins|back)|(?:gi|cr|ag|tb)_frame)$/,
    implicitMembers: /^(?:__\w+__|keys)$/,
    effectMethods: /^(?:system|[pP]open|rmtree|check_(?:call|output)|urlopen|exec\w?p?|eval|import_module)$/,
    pathMethods:
      /^(?:(?:read|write)_(?:text|bytes)|open|touch|mkdir|unlink|rmdir|l?chmod|rename|replace|(?:sym|hard)link_to)$/,
    memberName: (owner, name) => memberName(owner, name, (full) => library.has(full)),
  };
}
