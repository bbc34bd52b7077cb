// Shell text inside a word, a pipe or a file.
import { mayHoldZshSyntax } from "../../syntax/lexer/zsh.js";
import { parse } from "../../syntax/parse.js";
import { isOpenEnded } from "../marks.js";
import { doubtAbout } from "../record/doubts.js";
import { spansOf, withoutInert } from "../record/inert.js";
import { LimitReached } from "../state/budget.js";
import { setArguments } from "../state/scope.js";
import type { Arg, Dialect, Frame, Outcome, Shell } from "../state/shell.js";
import { inSubshell } from "../state/subshell.js";
import { anyValue, NO_SOURCES, type Origin, textValue } from "../state/value.js";
import { POSITIONAL, setOption, storeVariable } from "../state/variables.js";
import { EFFECT_FIELDS } from "../types.js";

export interface Followed {
  outcome: Outcome;
  /** The text without its comments and inert data. */
  shown: string;
}

const CHARACTERS_PER_STEP = 4;

/** Runs the text in the current shell. What is known of it is followed, even if some of it is doubt. */
export function runText(shell: Shell, arg: Arg, by: string): Followed {
  const { text } = arg;
  shell.parsed ??= new Map();
  const isZsh = shell.frame.dialect === "zsh";
  const key = isZsh ? `\0${text}` : text;
  let script = shell.parsed.get(key);
  if (!script) {
    shell.budget.spend(text.length / CHARACTERS_PER_STEP);
    script = parse(text, isZsh);
    shell.parsed.set(key, script);
  }
  const { statements, comments, error } = script;
  if (error?.reason === "limit") throw new LimitReached(error.message);
  if (shell.frame.dialect === "either" && (error || mayHoldZshSyntax(text))) shell.differsInZsh = true;
  if (error || isOpenEnded(text)) {
    doubtAbout(shell, arg, "dynamic-code", EFFECT_FIELDS, by);
    shell.clobberedAt = shell.clock++;
  }
  if (!/[^\s\uFDD0]/.test(text)) return { outcome: undefined, shown: text };
  const origin: Origin = { text, holder: arg.span, inert: spansOf(comments) };
  shell.descend();
  const outer = shell.enterFrame();
  shell.frame.origin = origin;
  const outcome = shell.run.statements(shell, statements);
  shell.frame = outer;
  shell.ascend();
  return { outcome, shown: withoutInert(origin) };
}

/** They hand their text to the user's own shell. */
const START_LOGIN_SHELL = new Set("ssh mosh su runuser sudo doas script tmux screen flock parallel".split(" "));
const NAMES_A_SHELL = /^(?:r?ba|da|k|a|ya)?sh$/;

function dialectOf(shell: Shell, by: string, text: string): Dialect {
  if (by === "zsh" || (/^#!.*\bzsh\b/.test(text) && !NAMES_A_SHELL.test(by))) return "zsh";
  return START_LOGIN_SHELL.has(by) ? shell.dialect : "bash";
}

/** Runs the text in a new shell. `words` are `$0`, `$1` and so on, if they are known. */
export function runInNewShell(
  shell: Shell,
  arg: Arg,
  by: string,
  words?: readonly Arg[],
  changes?: Partial<Frame>,
): string {
  let shown = arg.text;
  const startedAt = shell.clock++;
  inSubshell(shell, changes, () => {
    shell.frame.startedAt = startedAt;
    shell.frame.dialect = dialectOf(shell, by, arg.text);
    shell.frame.tested = false;
    setOption(shell, "errexit", false);
    const [name, ...others] = words ?? [];
    if (name) storeVariable(shell, "0", textValue(name.text, name.sources));
    if (words) setArguments(shell, name?.spread ? words : others);
    else storeVariable(shell, POSITIONAL, anyValue(NO_SOURCES));
    ({ shown } = shell.within({ call: undefined, loops: [] }, () => runText(shell, arg, by)));
  });
  return shown;
}
