// What a variable holds if the command has not set it.
import { isPlainValue, looksRandom, secrecyOf } from "../../secret-names.js";
import { isExact, UNKNOWN } from "../marks.js";
import type { Shell } from "./shell.js";
import { INHERITED, textValue, type Values, valueOfKind } from "./value.js";

const NAME = /^[a-z_]\w*$/i;
/** Each shell or task runner sets these for itself, so another process's say nothing of the call's. */
const SET_ON_THE_WAY = new RegExp(
  `^(?:${`_ PWD OLDPWD SHLVL PATH IFS HOME OPTIND OPTARG OPTERR REPLY HOST HOSTNAME HOSTTYPE MACHTYPE OSTYPE COLUMNS LINES
  PS[0-4] HIST\\w+ BASH BASH_\\w+ ZSH_\\w+ S?RANDOM BASHPID PPID SECONDS EPOCH\\w+ E?[UG]ID GROUPS LINENO FUNCNAME PIPESTATUS
  DIRSTACK SHELLOPTS BASHOPTS USERNAME status path argv INIT_CWD npm_[a-z_]+ MAKE\\w*`.replace(/\s+/g, "|")})$`,
);
const PUBLIC = /(?:^|_)(?:PUBLIC|PUBLISHABLE|PUB|CACHE|PARTITION|SORT|PRIMARY|IDEMPOTENCY)_KEY$|(?:^|_)PUBLIC_/i;
const RULED_OUT = [textValue("yes")];

const ruledOutKey = (name: string): string => `not empty ${name}`;

/** The host's answer. Null where it does not speak for this shell. */
function given(shell: Shell, name: string): string | undefined | null {
  const { host } = shell.setting;
  if (!host.variable || shell.remote || !NAME.test(name) || SET_ON_THE_WAY.test(name)) return null;
  return host.variable(name);
}

/** The host lacks it, and nothing in the command may have set it. */
export function isNotGiven(shell: Shell, name: string): boolean {
  if (given(shell, name) !== undefined || shell.clobberedAt > 0) return false;
  shell.record.usedVariable(name);
  return true;
}

/** By its name, unless it is known to hold only a switch or a path. */
export function holdsSecret(shell: Shell, name: string): boolean {
  const secrecy = secrecyOf(name);
  if (!secrecy || name === "PWD" || PUBLIC.test(name)) return false;
  const value = given(shell, name);
  return secrecy === "always" ? !value || !isPlainValue(value) : Boolean(value && looksRandom(value));
}

/** The command has made sure of the variable, as by `${name:?}`. */
export function ruleOutEmpty(shell: Shell, name: string): void {
  if (shell.setting.host.variable) shell.store.set(ruledOutKey(name), RULED_OUT);
}

const isRuledOut = ({ store }: Shell, name: string): boolean =>
  store.get(ruledOutKey(name)).every(({ kind }) => kind === "text");

/** Undefined if nothing is known of it. A secret's text is never taken in. */
export function givenValues(shell: Shell, name: string): Values | undefined {
  if (holdsSecret(shell, name)) return [valueOfKind("inherited", UNKNOWN, [shell.record.secret(name)])];
  const text = given(shell, name);
  if (typeof text !== "string" || !isExact(text) || (text === "" && isRuledOut(shell, name))) return undefined;
  shell.record.usedVariable(name);
  const mayHaveChanged = shell.clobberedAt > 0 || shell.frame.clearedAt > 0;
  return mayHaveChanged ? [textValue(text), INHERITED] : [textValue(text)];
}

/**
 * The agent's shell may have a variable that the host lacks, from a profile or an earlier call. So the command is read
 * with all such variables unknown, and then once more with all of them empty. Asking is what calls for that reading.
 */
export function readsAsUnset(shell: Shell, name: string, stopsIfUnset: boolean): boolean {
  const text = given(shell, name);
  const isSure = isRuledOut(shell, name) || (text === undefined ? stopsIfUnset : Boolean(text));
  shell.record.expanded(name, !isSure);
  // Code that was not followed has most likely set it.
  if (isSure || text !== undefined || shell.clobberedAt > 0) return false;
  shell.record.usedVariable(name);
  shell.record.metUnset = true;
  return shell.takesUnsetAsEmpty;
}
