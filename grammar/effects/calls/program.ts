// Carries out what a model says of a call.

import type { Role } from "../../programs/model.js";
import { isKnown, isOpenEnded, UNKNOWN } from "../marks.js";
import { writtenAt } from "../record/contents.js";
import { type Access, absolutePath, accessOf, touchFile } from "../record/files.js";
import { addLink } from "../record/links.js";
import { consumeInput, inputSources, isRedirected, output } from "../record/streams.js";
import { withoutSecrets } from "../secrets.js";
import { STDOUT } from "../state/descriptors.js";
import type { Arg } from "../state/shell.js";
import { mergeSources, textValue } from "../state/value.js";
import { currentDirectory, DIRECTORY, setDirectory, variableKey } from "../state/variables.js";
import type { Arguments } from "./arguments.js";
import { runBuildFiles, runCode, runForeignCode } from "./code.js";
import { inChild, runCommand, runInput } from "./commands.js";
import { appliesDiff, recordDiffWrites } from "./diffs.js";
import { mount, outputSources, readFile, writeFile } from "./files.js";
import { filesBehind, withFilesBehind } from "./follow.js";
import { reachGitRemotes } from "./git-remotes.js";
import type { Invocation } from "./invocation.js";
import { reachHost, reachRepository } from "./network.js";
import { startsCommand } from "./prepared.js";
import { knownContent, knownOutput } from "./printers.js";
import { runIncluded, runQueries, runQueryFile } from "./query-files.js";
import { otherReadings } from "./readings.js";
import { FIELDS_FED } from "./roles.js";
import { runCodeFile, runScript } from "./scripts.js";
import { passSecrets, printsOutput, sentSecrets } from "./secret-flows.js";
import { runTasks, withoutTasks } from "./tasks.js";
import { transferFiles } from "./transfer.js";
import { doubtUnplacedWords } from "./unplaced.js";
import { type Act, actsOf } from "./uses.js";

const accessBy = ({ args }: Invocation, { use }: Act, loaded?: true): Access =>
  accessOf(args.isOn(use.tree), args.isOn(use.within), loaded);

const gives = (acts: readonly Act[], role: Role): boolean => acts.some(({ use }) => use.as === role);

const argsWithRole = (acts: readonly Act[], role: Role): Arg[] =>
  acts.filter(({ use }) => use.as === role).map(({ arg }) => arg);

function recordInput(call: Invocation, act: Act, acts: readonly Act[]): void {
  const { use, arg } = act;
  switch (use.as) {
    case "word":
    case "query":
      if (isOpenEnded(arg.text) && !(arg.spread && isKnown(arg.text))) call.doubt(arg, "unresolved-word", ["exec"]);
      break;
    case "guess":
      call.guess(arg);
      break;
    case "read":
    case "send":
    case "edit":
      if (arg.text !== "-") call.receive(readFile(call, arg, accessBy(call, act)).sources, use.as === "send");
      break;
    case "load":
      if (arg.text !== "-")
        call.loaded = mergeSources(call.loaded, readFile(call, arg, accessBy(call, act, true)).sources);
      break;
    case "mount":
      mount(call, arg);
      break;
    case "url":
    case "host":
      reachHost(call, arg, argsWithRole(acts, "port").at(-1));
      break;
    case "repository":
      reachRepository(call, arg);
      break;
    case "code":
      // A variable, a URL or a preloaded module only leads to code.
      if (act.variable || use.match || gives(acts, "url")) runForeignCode(call, arg);
      else withFilesBehind(call, arg, (code) => runCode(call, "code", [code]));
      break;
    case "code-file":
      runCodeFile(call, arg);
      break;
  }
}

const takesQueries = ({ args }: Invocation): boolean => args.model.stdin.some(({ as }) => as === "query");

/** A file of queries that the command wrote is as good as typed. */
function addWrittenQueries(call: Invocation, acts: readonly Act[]): void {
  const { shell } = call;
  for (const { use, arg } of acts) {
    const keys = FIELDS_FED[use.as].includes("reads") ? writtenAt(shell, absolutePath(shell, arg.text), false) : [];
    for (const { kind, text } of keys.flatMap((key) => shell.store.get(key)))
      if (kind === "text") call.extraText += ` ${text}`;
  }
}

function openQueries(call: Invocation, acts: readonly Act[]): void {
  for (const { use, arg, argument } of acts) {
    if ((use.as === "read" || use.as === "code-file") && !argument.isOperand) runQueryFile(call, arg);
    if (use.as !== "query") continue;
    runIncluded(call, arg);
    for (const file of filesBehind(call, arg).files) runQueries(call, file);
  }
}

function recordOutput(call: Invocation, act: Act, content: string | undefined): void {
  const { use, arg } = act;
  if (use.as === "delete" || use.as === "chmod") touchFile(call.shell, arg, use.as, call.by, accessBy(call, act));
  else if ((use.as === "write" || use.as === "edit") && arg.text !== "-") {
    const contents = content === undefined ? undefined : [textValue(content, outputSources(call))];
    writeFile(call, arg, accessBy(call, act), contents);
  }
}

/** True if the program handed its output over to a command. */
function startCommands(call: Invocation, acts: readonly Act[]): boolean {
  const variables = argsWithRole(acts, "variable");
  let handedOver = false;
  for (const act of acts) {
    const { use, arg, argument, variable } = act;
    if (use.runsFile) {
      inChild(call, variables, use.local === true, () => {
        if (variable) call.shell.store.forget(variableKey(variable));
        runScript(call, arg, use.as === "script" ? "other" : "shell", argument.rest);
      });
    } else if (startsCommand(use)) {
      inChild(call, variables, use.local === true, () => runCommand(call, act));
      handedOver ||= argument.isOperand || use.as !== "command";
    }
  }
  return runInput(call, variables) || handedOver;
}

function act(call: Invocation, acts: readonly Act[], startFolder: string): void {
  const { shell, args } = call;
  const fed = inputSources(shell);
  shell.record.flow(fed, call.effect);
  call.receive(fed, true);
  call.excluded = argsWithRole(acts, "exclude");
  for (const one of acts) recordInput(call, one, acts);
  if (shell.written.size > 0 && takesQueries(call)) addWrittenQueries(call, acts);
  if (shell.setting.host.file && takesQueries(call)) openQueries(call, acts);
  passSecrets(call);
  if (args.model.transfer)
    transferFiles(call, args.model.transfer, argsWithRole(acts, "source"), argsWithRole(acts, "destination"));
  if (gives(acts, "sed") && args.has("sed")) runCode(call, "sed", argsWithRole(acts, "sed"));
  if (gives(acts, "awk") && args.has("awk")) runCode(call, "awk", argsWithRole(acts, "awk"));
  const tasks = runTasks(call, startFolder);
  if (shell.written.size > 0 && args.isOn(args.model.opaque) && !tasks?.hasRun) runBuildFiles(call);
  const mayStart = args.model.stdin.length > 0 || acts.some(({ use }) => startsCommand(use));
  const handedOver = mayStart && startCommands(call, tasks ? withoutTasks(call, acts, tasks) : acts);
  // The words of an alias were weighed in the call that it stands for.
  if (call.isFirstReading && (call.opaque || !tasks?.claimed.size)) doubtUnplacedWords(call);

  const [known, content] = call.doubtful || call.opaque ? [] : [knownOutput(call), knownContent(call)];
  if (appliesDiff(call)) recordDiffWrites(call);
  for (const one of acts) recordOutput(call, one, content);
  const sent = call.doubtful ? [call.inputs, call.loaded].reduce(mergeSources, call.sent) : call.sent;
  for (const host of call.hosts) shell.record.flow(mergeSources(withoutSecrets(sent), sentSecrets(call, acts)), host);
  if (!handedOver) consumeInput(shell);
  const isOutputFollowed = isRedirected(shell, STDOUT) || (call.secrets.length > 0 && printsOutput(call));
  if (isOutputFollowed && (!handedOver || call.doubtful || call.hosts.length > 0))
    output(shell, { text: known ?? UNKNOWN, sources: outputSources(call) });
}

function runReading(call: Invocation): void {
  const { shell, args } = call;
  if (args.isOn(args.model.opaque)) call.markOpaque();
  const acts = actsOf(call);
  const startFolder = args.models[0]?.runner ? currentDirectory(shell) : "";
  const before = gives(acts, "directory") ? shell.store.get(DIRECTORY) : undefined;
  if (before) for (const { text } of argsWithRole(acts, "directory")) setDirectory(shell, absolutePath(shell, text));
  call.call.run?.runsIn(shell);
  if (call.by === "git") reachGitRemotes(call);
  act(call, acts, startFolder);
  if (before) shell.store.set(DIRECTORY, before);
}

/** Each way to read the words is a branch of its own. */
function runReadings(call: Invocation, others: readonly Arguments[]): void {
  const { shell, args } = call;
  const [before, after] = [shell.junction().arrive(), shell.junction()];
  for (const reading of [args, ...others]) {
    before.resume();
    call.args = reading;
    call.isFirstReading = reading === args;
    runReading(call);
    after.arrive();
  }
  after.resume();
  call.args = args;
}

export function runProgram(call: Invocation): void {
  const { ambiguity } = call.args;
  const others = ambiguity && otherReadings(call, ambiguity);
  if (others?.length) runReadings(call, others);
  else runReading(call);
  if (call.links) for (const [at, target] of call.links) addLink(call.shell, at, target);
}
