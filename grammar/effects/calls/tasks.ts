// Hands a task runner's call to its reader.
import { RUNNERS } from "../../tasks/index.js";
import type { TaskCall, Word } from "../../tasks/runner.js";
import type { Arg } from "../state/shell.js";
import { currentDirectory } from "../state/variables.js";
import type { GivenFlag } from "./arguments.js";
import type { Invocation } from "./invocation.js";
import { startsCommand } from "./prepared.js";
import { TaskProject } from "./task-project.js";
import type { Act } from "./uses.js";

function taskCallOf({ shell, words, args, by }: Invocation, startFolder: string): TaskCall {
  const places = new Map(words.map((word, at) => [word, at]));
  const placed = (arg: Arg): Word => ({ text: arg.text, at: places.get(arg) ?? words.length });
  const given = (flag: string, end = Infinity): GivenFlag[] =>
    args.flags.filter(({ names, arg }) => names.includes(flag) && placed(arg).at < end);
  const model = args.models[1];
  const values = new Set(args.flags.flatMap((flag) => flag.values));
  const at = words.findIndex((word) => !values.has(word) && model?.names.includes(word.text));
  return {
    program: by,
    words: words.map(({ text }) => text),
    subcommand: model && { text: model.name, at },
    operands: args.operands.map(placed),
    startFolder,
    folder: currentDirectory(shell),
    has: (flag, end) => given(flag, end).length > 0,
    values: (flag, end) => given(flag, end).flatMap((each) => each.values.map(({ text }) => text)),
  };
}

/** Follows the tasks that the call runs, if its model says that it is a runner. */
export function runTasks(call: Invocation, startFolder: string): TaskProject | undefined {
  const { args, shell } = call;
  const runner = args.models[0]?.runner;
  if (!runner || args.onlyAsksForHelp || shell.remote) return undefined;
  // Nearly every call of these two runs no task, and must stay cheap.
  if (runner === "git" ? args.models.length > 1 : runner === "node" && !args.has("--run")) return undefined;
  const project = new TaskProject(call);
  RUNNERS[runner](taskCallOf(call, startFolder), project);
  return project;
}

/** A task's name is no program or script. The words after it stay guesses, since the task may be opaque. */
export function withoutTasks(call: Invocation, acts: readonly Act[], { claimed }: TaskProject): Act[] {
  return acts.filter(({ use, arg, argument }) => {
    if (!startsCommand(use) || !claimed.has(arg.text)) return true;
    call.markOpaque();
    for (const word of argument.rest ?? []) call.guess(word);
    return false;
  });
}
