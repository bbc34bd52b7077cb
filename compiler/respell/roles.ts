import type { Arguments, PlacedArg } from "../../grammar/effects/calls/arguments.js";
import { finds } from "../../grammar/effects/calls/regexes.js";
import type { Role } from "../../grammar/programs/model.js";

/** What a respelling may do with a word. `other` is left as it is, and so is the folder that it may depend on. */
export type Meaning = "path" | "address" | "text" | "program" | "rest" | "directory" | "other";

const ROLES_BY_MEANING: [Meaning, Role[]][] = [
  ["path", ["name", "read", "send", "load", "write", "edit", "delete", "chmod", "source", "destination"]],
  ["address", ["url", "host"]],
  ["text", ["data", "word", "query", "port", "variable", "sed", "awk"]],
  ["program", ["program"]],
  // The words after one of these are not the program's own.
  ["rest", ["shell-words", "module", "script", "shell-script"]],
  ["directory", ["directory"]],
];

export function meaningOf({ arg, uses }: PlacedArg, args: Arguments): Meaning {
  const applying = uses.filter(
    (use) =>
      args.holds(use) && (!use.match || finds(use.match, arg.text)) && !(use.except && finds(use.except, arg.text)),
  );
  // A name made from the word, such as its backup's, follows the word however that is spelled.
  const own = applying.filter(({ value }) => !value?.startsWith("{}"));
  const meanings = new Set(
    own.map((use) => {
      const isPiece = use.value ?? use.split ?? use.match;
      return isPiece || use.unknown ? undefined : ROLES_BY_MEANING.find(([, roles]) => roles.includes(use.as))?.[0];
    }),
  );
  return (meanings.size === 1 && [...meanings][0]) || "other";
}
