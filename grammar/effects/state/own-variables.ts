// Variables that the shell sets by itself, whatever a command has put in them.
import { SOME_NUMBER } from "../marks.js";
import type { Shell } from "./shell.js";
import { anyValue, NO_SOURCES, textValue, type Value } from "./value.js";

const NUMBERS = new Set(
  "$ ? ! RANDOM SRANDOM BASHPID PPID SECONDS EPOCHSECONDS UID EUID LINENO HISTCMD BASH_SUBSHELL".split(" "),
);
const OTHERS = new Set(
  `PIPESTATUS FUNCNAME GROUPS DIRSTACK EPOCHREALTIME SHELLOPTS BASHOPTS BASH_COMMAND BASH_SOURCE BASH_LINENO BASH_ARGC
  BASH_ARGV BASH_VERSINFO`.split(/\s+/),
);

/** What the shell itself may have put in the variable, if it is one of these. */
export function ownValue(shell: Shell, name: string): Value | undefined {
  if (NUMBERS.has(name)) return textValue(SOME_NUMBER);
  return OTHERS.has(name) || (name === "_" && !shell.usesLastArgument) ? anyValue(NO_SOURCES) : undefined;
}
