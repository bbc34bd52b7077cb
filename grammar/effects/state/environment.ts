// The variables that the command has exported to a call.
import { display, isExact, withoutGlobs } from "../marks.js";
import type { Shell } from "./shell.js";
import { attributesOf, variableValue } from "./variables.js";

export interface Environment {
  /** `shown` is for people. In `marked`, unknown parts keep their marks. */
  shown: Record<string, string>;
  marked: Record<string, string>;
  /** Of all the values. */
  length: number;
}

/** These start nothing. Past this many variables they list none, or a file of `export`s would cost its length squared. */
const DECLARES = new Set(["export", "declare", "typeset", "local", "readonly", "unset"]);
const MAX_LISTED_BY_DECLARATION = 100;

/** Calls share one environment until something that it depends on changes. */
const latest = new WeakMap<Shell, { state: string; environment: Environment }>();

const stateOf = ({ store, frame, clobberedAt }: Shell): string =>
  `${store.shellChanges} ${frame.startedAt} ${frame.remoteAt} ${frame.clearedAt} ${clobberedAt}`;

export function environmentOf(shell: Shell, program: string): Environment {
  const { exported, budget } = shell;
  if (exported.size === 0 || (exported.size > MAX_LISTED_BY_DECLARATION && DECLARES.has(program)))
    return { shown: {}, marked: {}, length: 0 };
  budget.spend(exported.size / 4);
  let known = latest.get(shell);
  if (known?.state !== stateOf(shell)) {
    const environment = collect(shell);
    known = { state: stateOf(shell), environment };
    latest.set(shell, known);
  }
  budget.spendOnText(known.environment.length);
  return known.environment;
}

function collect(shell: Shell): Environment {
  const variables: [name: string, text: string][] = [];
  let length = 0;
  for (const name of shell.exported) {
    if (!attributesOf(shell, name).includes("x")) continue;
    const { kind, text } = variableValue(shell, name);
    length += text.length;
    if (kind === "text" || kind === "list") variables.push([name, text]);
  }
  const listed = (show: (text: string) => string): Record<string, string> =>
    Object.fromEntries(variables.map(([name, text]) => [name, show(text)]));
  const shown = listed(display);
  return { shown, marked: variables.every(([, text]) => isExact(text)) ? shown : listed(withoutGlobs), length };
}
