// Variables that mean something to zsh alone.
import type { Shell } from "../state/shell.js";
import { textValue, type Value, type Values } from "../state/value.js";
import { INHERITED_PATH, POSITIONAL, storeVariable, variableKey } from "../state/variables.js";
import { EFFECT_FIELDS, type Span } from "../types.js";
import { isOpen, itemsOf } from "./lookup.js";

type Heed = (shell: Shell, value: Value, old: Values, span: Span) => void;

const joined = (value: Value): string => [...itemsOf(value).values()].join(":");

/** A bash script may use the name for data of its own, which zsh refuses. Only what `effective` finds takes effect. */
const unseen =
  (effective: RegExp, isTable = false): Heed =>
  (shell, value, _, span) => {
    const hasPairs = value.kind === "list" && (isOpen(value) || itemsOf(value).size % 2 === 0);
    if ((hasPairs || !isTable) && effective.test(joined(value)))
      shell.record.doubt("dynamic-code", EFFECT_FIELDS, span);
  };

/** zsh goes by the folders that it was really in. */
const keptFolder =
  (name: string): Heed =>
  (shell, _, old) => {
    if (name === "PWD" || old.some(({ kind }) => kind !== "inherited")) shell.store.add(variableKey(name), old);
  };

const path: Heed = (shell, value) => {
  // A bash script's `path=src/a` only leaves zsh without programs, unless the command has put some there.
  const inherited = shell.isSecondReading && value.kind === "text" ? `${INHERITED_PATH}:` : "";
  storeVariable(shell, "PATH", textValue(inherited + joined(value), value.sources));
};

const SPECIAL = new Map<string, Heed>([
  ["path", path],
  ["cdpath", (shell, value) => storeVariable(shell, "CDPATH", textValue(joined(value), value.sources))],
  ["argv", (shell, value) => storeVariable(shell, POSITIONAL, value)],
  ["PWD", keptFolder("PWD")],
  ["OLDPWD", keptFolder("OLDPWD")],
  ["commands", unseen(/:[^:\s]*[/\uFDD0][^:\s]*(?::|$)|^[^:\s]*\/[^:\s]*:/, true)],
  ["options", unseen(/(?:^|:)(?:on|off|\uFDD0)(?::|$)/, true)],
  ...["functions", "aliases", "galiases", "saliases", "nameddirs"].map((name) => [name, unseen(/./s, true)] as const),
  ..."NULLCMD READNULLCMD ARGV0 STTY dirstack chpwd_functions zshexit_functions module_path"
    .split(" ")
    .map((name) => [name, unseen(/./s)] as const),
]);

/** Called once the variable has its new value. */
export function heedInZsh(shell: Shell, name: string, value: Value, old: Values, span: Span): void {
  const heed = SPECIAL.get(name);
  if (heed && shell.asZsh()) heed(shell, value, old, span);
}
