// Code that a program is given: in a word, on its input or in a file.
import { LANGUAGES } from "../../languages/index.js";
import type { Launch } from "../../languages/language.js";
import { BUILD_FILES, PROMPTS } from "../../programs/places.js";
import { hasOnlyKnownSlashes } from "../expand/transforms.js";
import { isKnown, isOpenEnded, UNKNOWN } from "../marks.js";
import { writtenAt } from "../record/contents.js";
import { absolutePath } from "../record/files.js";
import { hide } from "../record/inert.js";
import { input, NOTHING, withInput } from "../record/streams.js";
import { STDIN } from "../state/descriptors.js";
import { type Arg, argOf } from "../state/shell.js";
import { INHERITED, mergeSources, sourcesOf, type Value } from "../state/value.js";
import { choose, pick } from "../state/worlds.js";
import { EFFECT_FIELDS } from "../types.js";
import { CodeRecorder } from "./code-recorder.js";
import { descriptorOf, readFile } from "./files.js";
import type { Invocation } from "./invocation.js";
import { reachHost } from "./network.js";
import { runRemembered } from "./remembered.js";
import { runInNewShell } from "./shell-text.js";

/** `own` is a program given by path, whose first line says what it is written in. */
type ScriptKind = "shell" | "other" | "own";

/** Reading code costs about this many times as much as copying it. */
const CODE_COST = 20;
const FETCHED = /^https?:\/\//i;
const SHELL_SCRIPT = /^(?!#!)|^#!.*\b(?:ba|da|k|z|a)?sh\b/;

export const flowsAsCode = (call: Invocation, { sources }: Arg): void =>
  call.shell.record.flow(sources, call.effect, "code");

export function runForeignCode(call: Invocation, arg: Arg): void {
  flowsAsCode(call, arg);
  call.doubt(arg, isKnown(arg.text) ? "inline-code" : "dynamic-code");
}

/**
 * What the command itself put into a script or downloaded to it, or what its URL gives.
 * Undefined for one that was there before, or that the project's own tools built.
 */
export function scriptContent(call: Invocation, arg: Arg): Arg | undefined {
  const { shell } = call;
  const descriptor = arg.text === "-" ? STDIN : descriptorOf(call, arg);
  if (descriptor !== undefined) {
    const { text, sources } = input(shell, descriptor);
    return call.madeUp(text, sources);
  }
  if (FETCHED.test(arg.text)) {
    reachHost(call, arg);
    return argOf(UNKNOWN, mergeSources(arg.sources, call.hosts), arg.span);
  }
  const { paths, sources } = readFile(call, arg);
  call.loaded = mergeSources(call.loaded, sources);
  runRemembered(call, sources);
  if (paths.length === 0 && !isKnown(arg.text)) call.doubt(arg, "unresolved-word");
  const keys = paths.flatMap((path) => writtenAt(shell, path, false));
  const value: Value = keys.length > 0 ? pick(shell, choose(shell, keys)) : INHERITED;
  const isDownloaded = sources.some((source) => "host" in source);
  return value.kind === "text" || isDownloaded ? argOf(value.text, sources, arg.span) : undefined;
}

export function runScript(call: Invocation, arg: Arg, kind: ScriptKind, words: readonly Arg[] = []): void {
  const content = scriptContent(call, arg);
  if (!content) {
    call.markOpaque();
    if (call.args.has("stdin") && call.words.some(({ text }) => PROMPTS.has(text))) {
      const { text, sources } = input(call.shell);
      runForeignCode(call, call.madeUp(text, sources));
    }
    // A program given by path has its words read by its model, or else guessed from with its flags.
    if (kind !== "own") for (const word of words) call.guess(word);
  } else if (kind === "other") {
    runCode(call, "code", [content]);
  } else if (kind === "own" && !SHELL_SCRIPT.test(content.text)) {
    runForeignCode(call, content);
  } else {
    flowsAsCode(call, content);
    const isInput = arg.text === "-" || descriptorOf(call, arg) === STDIN;
    const changes = isInput ? withInput(call.shell, NOTHING) : {};
    call.extraText += runInNewShell(call.shell, content, call.by, [arg, ...words], changes);
  }
}

/** A builder runs its build file, so one that the command wrote is code. */
export function runBuildFiles(call: Invocation): void {
  const { shell } = call;
  for (const name of BUILD_FILES) {
    for (const key of writtenAt(shell, absolutePath(shell, name), false)) {
      const written = shell.store.get(key).filter(({ kind, text }) => kind === "text" && text !== UNKNOWN);
      for (const { text, sources } of written) runForeignCode(call, call.madeUp(text, sources));
    }
  }
}

/** Hands code to its language's reader. Several pieces are one script, as with `sed -e a -e b`. */
export function runCode(call: Invocation, role: "code" | "sed" | "awk", pieces: readonly Arg[]): void {
  const [first] = pieces;
  if (!first) return;
  const { args, shell } = call;
  const code = argOf(pieces.map(({ text }) => text).join("\n"), sourcesOf(pieces), first.span);
  const launch: Launch = {
    program: call.by,
    name: call.name,
    operands: args.operands.filter(({ span }) => span !== code.span || args.has("script")),
    has: (name) => args.has(name),
  };
  const name = role === "code" ? args.model.language : role;
  const language = name && LANGUAGES[name];
  if (!language || language.refuses?.(launch)) {
    runForeignCode(call, code);
    return;
  }
  const recorder = new CodeRecorder(call, code, language, launch);
  // An unquoted `*` is the script's own. One from a loop over files stands for a name, which may be anything.
  const mayHoldMore = pieces.some(({ text, spread }) => (spread ? !hasOnlyKnownSlashes(text) : isOpenEnded(text)));
  if (mayHoldMore) recorder.doubt("inline-code", EFFECT_FIELDS);
  // A general language's code is run, whatever it does. A filter that is followed whole only changes text.
  if (role === "code") {
    flowsAsCode(call, code);
    shell.budget.spendOnText(code.text.length * CODE_COST);
  }
  if (code.text !== UNKNOWN) language.read(code, recorder);
  recorder.finish();
  if (recorder.doubted === "none") for (const piece of pieces) hide(shell.frame.origin, piece);
}
