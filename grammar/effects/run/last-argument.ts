// `$_`, the last word of the command before.
import type { Arg, Outcome, Shell } from "../state/shell.js";
import type { Junction } from "../state/store.js";
import { stamped, textValue } from "../state/value.js";
import { storeVariable, variableKey } from "../state/variables.js";
import { settle } from "../state/worlds.js";

/** Bash sets it once the command has run, so the command's own redirects still see the old one. zsh sets it before. */
export function withLastArgument(shell: Shell, words: readonly Arg[], run: () => Outcome): Outcome {
  const isZsh = shell.asZsh();
  // To zsh, the assignments of `export` and its kin are no words.
  const last = isZsh ? words.findLast(({ word }) => word !== undefined) : words.at(-1);
  const value = textValue(last?.elements ? last.text.replace(/\+?=$/, "") : (last?.text ?? ""), last?.sources);
  const keep = (): void => shell.store.add(variableKey("_"), [stamped(value, shell.clock++)]);
  if (isZsh && last) storeVariable(shell, "_", value);
  const outcome = run();
  const after = (junction?: Junction): Junction => {
    junction?.resume();
    if (isZsh) keep();
    else storeVariable(shell, "_", value);
    return shell.junction().arrive();
  };
  if (outcome) return settle(shell, after(outcome.success), after(outcome.failure));
  after();
  return undefined;
}

/** zsh empties it as a compound command starts. */
export function enterCompound(shell: Shell): void {
  if (shell.usesLastArgument && shell.asZsh())
    shell.store.add(variableKey("_"), [stamped(textValue(""), shell.clock++)]);
}
