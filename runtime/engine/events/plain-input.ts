// What a tool without a model plainly runs: a shell command or SQL, told by its name, the key and the value.
import { findModel } from "../../../grammar/programs/catalog.js";
import { shellQuote } from "../../../grammar/quote.js";
import { isObject } from "../is-object.js";
import { commandsIn, entriesIn, textsIn } from "./tools.js";

export interface PlainInput {
  /** Each with the folder that the input gives for it. */
  commands: { command: string; folder: string | undefined }[];
  sql: string[];
}

const anyOf = (words: string): RegExp => new RegExp(`(?:^| )(?:${words.trim().replace(/\s+/g, "|")})(?: |$)`);

const TERMINAL = anyOf("terminal shell bash zsh sh tmux iterm2? pty ssh");
const RUNNER = anyOf("exec execute run command commands cmd process spawn cli");
const DATABASE = anyOf(
  "\\w*sql\\w* query db database postgres pg migration execute exec run statement duckdb mariadb bigquery snowflake d1",
);
/** Such a tool is asked about a text, and does not run it. */
const LOOKS_UP = anyOf("search docs? documentation lookup history lint format validate");

const COMMAND_KEY = /^(?:(?:shell|bash|terminal) )?(?:commands?|cmd|command ?line|cmdline|argv)$/;
const TYPED_KEY = /^(?:script|code|input|text|keys|line)$/;
const SQL_KEY = /(?:^| )(?:sql|ddl)(?: (?:query|queries|statements?|text|script|command))?$/;
const QUERY_KEY = /^(?:query|queries|statements?|stmt|command|script|migration|q|)$/;
const FOLDER_KEY = /^(?:cwd|work(?:ing)? ?dir(?:ectory)?|dir|directory)$/;

const LEADING_COMMENT = /\s+|--[^\n]*|\/\*.*?(?:\*\/|$)/sy;
const SQL_VERB =
  /^\(?(?:select|with|insert|update|delete|merge|replace|create|alter|drop|truncate|grant|revoke|begin|start|set|use|do|call|exec|explain|pragma|vacuum|copy|lock|show)\b/i;

/** `runCommand`, `run_command` and `run-command` are the same words. */
const wordsOf = (name: string): string =>
  name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replace(/[^a-z\d]+/gi, " ")
    .toLowerCase();

function startsAsSql(text: string): boolean {
  let at = 0;
  for (LEADING_COMMENT.lastIndex = 0; LEADING_COMMENT.test(text); ) at = LEADING_COMMENT.lastIndex;
  return SQL_VERB.test(text.slice(at));
}

/** An editor's `command: "view"` names an action. A program with words after it does not. */
function startsAsCommand(text: string): boolean {
  const program = /^\s*(?:\w+=\S*\s+)*(\S+)\s+\S/.exec(text)?.[1];
  return program !== undefined && (program.includes("/") || findModel(program) !== undefined);
}

/** The value under the first key of this kind. */
const besides = (holder: unknown, kind: RegExp): unknown =>
  isObject(holder) ? Object.entries(holder).find(([key]) => kind.test(wordsOf(key)))?.[1] : undefined;

/** `{ command: "git", args: ["status"] }` is one command. */
function withArguments(commands: string[], holder: unknown): string[] {
  const given = besides(holder, /^(?:args|arguments)$/);
  if (given === undefined || isObject(given)) return commands;
  const words = textsIn(given).map(([, text]) => (Array.isArray(given) ? shellQuote(text) : text));
  return commands.map((command) => [command, ...words].join(" "));
}

const READS = anyOf(
  "read get list ls view show cat head tail stat describe find search grep glob inspect tree info exists lookup count",
);
const CHANGES =
  anyOf(`write create add set put save store download export upload edit update patch modify replace append
  insert delete remove rm move rename copy make generate apply sync fix format run exec execute install extract clone
  pull checkout mark restore clear reset and or then screenshot snapshot pdf`);
/** Such a key names where the result goes, or picks among the things that one tool can do. */
const OUTPUT_KEY = anyOf(`out\\w* dest\\w* dst save\\w* write\\w* overwrite local download export to content contents
  replace\\w* action operation op mode method command`);

/** Its name has a verb that reads and none that changes anything, and its input has no place for a result. */
export function onlyReads([name = ""]: readonly string[], input: unknown): boolean {
  const words = wordsOf(name.replace(/^mcp__.+?__/, ""));
  return READS.test(words) && !CHANGES.test(words) && !entriesIn(input).some(([key]) => OUTPUT_KEY.test(wordsOf(key)));
}

export function plainInputOf(names: readonly string[], input: unknown): PlainInput {
  const tool = wordsOf(names.join(" "));
  const looksUp = names.some((name) => LOOKS_UP.test(wordsOf(name.split("__").at(-1) ?? "")));
  const plain: PlainInput = { commands: [], sql: [] };
  for (const [typed, value, holder] of entriesIn(input)) {
    const key = wordsOf(typed);
    if (typeof value === "string" && !looksUp) {
      const isSql = SQL_KEY.test(key) || (QUERY_KEY.test(key) && DATABASE.test(tool) && startsAsSql(value));
      if (isSql) plain.sql.push(value);
    }
    // A list is read whole, under its key.
    const isText = typeof value === "string" ? !Array.isArray(holder) : Array.isArray(value) && !value.some(isObject);
    const isTyped = (TYPED_KEY.test(key) || key === "") && TERMINAL.test(tool);
    if (!isText || looksUp || !(isTyped || COMMAND_KEY.test(key))) continue;
    const commands = withArguments(commandsIn(value), holder);
    if (!TERMINAL.test(tool) && !RUNNER.test(tool) && !commands.some(startsAsCommand)) continue;
    const folder = besides(holder, FOLDER_KEY);
    for (const command of commands)
      plain.commands.push({ command, folder: typeof folder === "string" ? folder : undefined });
  }
  return plain;
}
