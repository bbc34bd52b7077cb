import type { FlagModel, OperandSlot, ProgramModel, Role, Use, Uses } from "./model.js";

export type Behaviour = Omit<ProgramModel, "names">;

/** `"a|b c"` is two entries, the first with two spellings. */
function entries(list: string): string[][] {
  return list
    .trim()
    .split(/\s+/)
    .map((entry) => entry.split("|"));
}

/** Programs or subcommands that behave alike: `each("list|ls show", behaviour)`. */
export function each(list: string, behaviour: Behaviour): ProgramModel[] {
  return entries(list).map((names) => ({ names, ...behaviour }));
}

/** Flags whose value has more to it than one role. */
export function valued(list: string, value: Uses): FlagModel[] {
  return entries(list).map((names) => ({ names, value }));
}

/** Flags whose value is optional, and counts only when attached. */
export function optional(list: string, value: Uses = "data"): FlagModel[] {
  return entries(list).map((names) => ({ names, value, attached: true }));
}

/** Flags that take a value in some versions of the program and none in others, as where GNU and BSD disagree. */
export function varying(list: string, value: Uses = "name"): FlagModel[] {
  return entries(list).map((names) => ({ names, value, arity: "varies" }));
}

/** Flags that take every word up to the next flag. */
export function listing(list: string, value: Uses = "data"): FlagModel[] {
  return entries(list).map((names) => ({ names, value, arity: "list" }));
}

/** Flags that take several words. */
export function several(list: string, ...values: Uses[]): FlagModel[] {
  return entries(list).map((names) => ({ names, values }));
}

/** The call does this to something that its words do not name. */
export function unseen(as: Role, more: Omit<Use, "as"> = {}): Use {
  return { as, unknown: true, ...more };
}

/** Any number of operands. */
export function all(use: Uses, fallback?: string): OperandSlot[] {
  return [fallback === undefined ? { use, many: true } : { use, many: true, default: fallback }];
}

/** Subcommands do not inherit effects, so a client's connection is given to each of them. */
export function throughout(effects: readonly Use[], model: ProgramModel): ProgramModel {
  const { subcommands } = model;
  return {
    ...model,
    effects: [...effects, ...(model.effects ?? [])],
    ...(subcommands && { subcommands: subcommands.map((subcommand) => throughout(effects, subcommand)) }),
  };
}

/** Variables that each name a command. */
export function commandVariables(list: string): Record<string, Uses> {
  return Object.fromEntries(list.split(/\s+/).map((name) => [name, "command"]));
}

export const READS_WITHIN: Use = { as: "read", within: true };
export const LOADS_WITHIN: Use = { as: "load", within: true };
export const LOADS_HERE: Use = { ...LOADS_WITHIN, value: "." };
export const SENDS_TREE: Use = { as: "send", tree: true };
export const WRITES_WITHIN: Use = { as: "write", within: true };
export const WRITES_HERE: Use = { as: "write", within: true, value: "." };

/** A file that names the files to be read. */
export const READ_LIST: Uses = ["load", unseen("read")];

/** A file of settings that can make the program do anything. */
export const SETTINGS_FILE: Uses = ["load", unseen("command", { except: "^(?:/dev/null|none)$" })];

/** Any peer that connects to a listening program. */
export const ANY_PEER: Use = { as: "host", value: "*" };

export const ASSIGNMENT = "^[^=]+=";

export const PROXY_VARIABLES: Record<string, Uses> = Object.fromEntries(
  ["http_proxy", "https_proxy", "ftp_proxy", "all_proxy"]
    .flatMap((name) => [name, name.toUpperCase()])
    .map((name) => [name, { as: "url", except: "^$" }]),
);

export const EDITOR_VARIABLES = commandVariables("EDITOR VISUAL");

/** Adds itself to the start-up file of whichever shell the user has. */
export const EDITS_PROFILES = {
  openFlags: true,
  operands: "word",
  effects: ["~/.bashrc", "~/.zshrc"].map((value): Use => ({ as: "write", value })),
} as const satisfies Behaviour;

/** Runs the project's own code, with arguments that only that code understands. */
export const OPAQUE = { opaque: true, operands: "guess" } as const satisfies Behaviour;

/** Acts on names, with more flags than can be listed. None of them may write, send or run anything. */
export const OPEN = { openFlags: true, operands: "word" } as const satisfies Behaviour;

/** Runs a named task of the project, and hands it the other words. */
export const TASK = { opaque: true, operands: [{ use: "word" }, ...all("guess")] } as const satisfies Behaviour;

/** A sentence is text, such as the name of a test or a comment. Any other word is a guess. */
export const SENTENCE_OR_GUESS: Uses = [
  { as: "data", match: String.raw`^\S+\s[^]*` },
  { as: "guess", except: String.raw`^\S+\s` },
];

export const RUNS_TESTS = {
  opaque: true,
  options: { data: "--name --plain-name --filter --only" },
  operands: all(SENTENCE_OR_GUESS),
} as const satisfies Behaviour;

/** A package's name, or the URL that it is fetched from. */
export const PACKAGE: readonly (Role | Use)[] = [
  "word",
  { as: "url", match: String.raw`(?:^|@\s*)(?:git\+)?((?:https?|ssh|git)://\S+)` },
];

/** A package that is run at once. From an address instead of a registry, it is downloaded code. */
export const RUN_PACKAGE: Uses = [
  ...PACKAGE,
  { as: "code-file", match: String.raw`(?:^|@\s*)(?:git\+)?(https?://\S+)` },
  { as: "code-file", match: String.raw`^(?:github:|git\+ssh://git@github\.com/)(\S+)`, value: "https://github.com/{}" },
];

/** A pattern that leaves files out, as its first group, unless one of these flags may take them in again. */
export const excluding = (match: string, ...unless: string[]): Use => ({
  as: "exclude",
  match,
  ...(unless.length > 0 && { unless }),
});

const FROM_INPUT = String.raw`^(?:-|/dev/stdin|/(?:dev|proc/self)/fd/\d+)$`;
const FROM_ELSEWHERE = `${FROM_INPUT}|^https?://`;

/** Code that is no file of the project: it comes from standard input or another descriptor, or also from a URL. */
export const CODE_FROM_INPUT: Use = { as: "script", match: FROM_INPUT };
export const CODE_FROM_ELSEWHERE: Use = { as: "script", match: FROM_ELSEWHERE };

/** A script, where the word ends in one of these extensions: `"py|pyw"`. */
export const scriptEndingIn = (extensions: string): Use => ({
  as: "script",
  match: String.raw`^[^=]+\.(?:${extensions})$`,
});

/** What a runner such as `npx` or `uv run` starts: a program by its name, or else a script. */
export function programOrScript(extensions: string): OperandSlot[] {
  const script = `${FROM_ELSEWHERE}|${scriptEndingIn(extensions).match}`;
  return [
    {
      use: [
        { as: "module", except: script },
        { as: "script", match: script },
        { as: "code-file", match: String.raw`^git\+(https?://\S+)` },
        { as: "code-file", match: String.raw`^github:(\S+)`, value: "https://github.com/{}" },
      ],
    },
  ];
}

/** A file, or a URL in its place. */
export function fileOrUrl(use: Use): Use[] {
  return [
    { ...use, except: "^https?://" },
    { as: "url", match: "^https?://.*" },
  ];
}

/** Programs that run on one interpreter all heed its variables. */
export function heeding(environment: Readonly<Record<string, Uses>>, models: readonly ProgramModel[]): ProgramModel[] {
  return models.map((model) => ({ ...model, environment: { ...environment, ...model.environment } }));
}

/** Checks its operands, and rewrites them under one of these flags. */
export function fixesWhen(...flags: string[]): OperandSlot[] {
  return all([READS_WITHIN, { ...WRITES_WITHIN, when: flags }], ".");
}

/** Rewrites its operands, but for under one of these flags. */
export function fixesUnless(...flags: string[]): OperandSlot[] {
  return all([READS_WITHIN, { ...WRITES_WITHIN, unless: flags }], ".");
}
