// Files of SQL that a database's client is given, and those that they include.
import type { FileOrigin } from "../../session.js";
import { parentOf, resolvePath } from "../paths.js";
import { absolutePath } from "../record/files.js";
import { type Arg, argOf } from "../state/shell.js";
import { NO_SOURCES, type Sources } from "../state/value.js";
import type { AnyEffect, Span } from "../types.js";
import { runForeignCode } from "./code.js";
import { modelFor } from "./describe.js";
import { readFile } from "./files.js";
import { followScript } from "./follow.js";
import { Invocation } from "./invocation.js";
import { finds } from "./regexes.js";
import { openScript, type ScriptFile, writtenText } from "./script-files.js";

/** psql's `\i` and `\ir`, MySQL's `source` and `\.`, and SQLite's `.read`. */
const INCLUDE =
  /(?<=^|[;\n])[ \t]*(\\(?:ir?|include(?:_relative)?|\.)|source|\.read)[ \t]+(?:'([^'\n]+)'|"([^"\n]+)"|([^\s;|`]+))/gi;
/** MySQL runs what is in `/*!`, and takes `--` for a comment only before a space. */
const STRING_OR_COMMENT = /'[^']*'|"[^"]*"|`[^`]*`|(--(?=\s)[^\n]*|\/\*(?!M?!)[\s\S]*?(?:\*\/|$))/g;
/** With these, dialects differ on where a string ends. */
const UNCLEAR_STRINGS = /\\['"]|\$\w*\$|^[ \t]*(?:[#.]|\\).*['"`]/m;
const STATEMENT = /\S[\s\S]*?(?:;[ \t]*$|$(?![\s\S]))/gm;
/** Past this many, the statements that are left count as one. */
const MAX_STATEMENTS = 200;

const blank = (text: string): string => text.replace(/[^\n]/g, " ");

function withoutComments(text: string): string {
  if (UNCLEAR_STRINGS.test(text)) return text.replace(/^[ \t]*--\s[^\n'"$]*$/gm, blank);
  return text.replace(STRING_OR_COMMENT, (whole, comment) => (comment ? blank(whole) : whole));
}

/** Each statement is a call of its own, so that a finding can name its line. */
function runStatement(call: Invocation, text: string, span: Span): void {
  const { shell } = call;
  const words = call.words.map((word) => ({ ...argOf(word.text, NO_SOURCES, span), shown: word.shown }));
  const statement = new Invocation(shell, words, modelFor(call.name.text, shell.setting.programs));
  statement.extraText = text;
  const own = text.replace(INCLUDE, "");
  if (call.args.model.stdin.some(({ as, match }) => as === "code" && (match === undefined || finds(match, own))))
    runForeignCode(statement, argOf(text, NO_SOURCES, span));
  statement.describe();
}

export function runQueries(call: Invocation, file: ScriptFile): void {
  followScript(call, file, (code) => {
    const text = withoutComments(code.text);
    const [start] = code.span;
    let count = 0;
    for (const { 0: statement, index } of text.matchAll(STATEMENT)) {
      const isLast = ++count === MAX_STATEMENTS;
      const own = isLast ? text.slice(index) : statement;
      runStatement(call, own, [start + index, start + index + own.length]);
      if (isLast) break;
    }
    runIncluded(call, { ...code, text }, file.path);
  });
}

const isWebHost = (source: AnyEffect | FileOrigin): boolean =>
  "host" in source && /^(?:curl|wget|https?|xhs?)$/.test(source.by);

/** A client's own commands, such as `\!` and `.shell`, make SQL from the web a script. A dump from a server is data. */
export function runFetched({ shell, args, effect }: Invocation, sources: Sources): void {
  if (!args.model.stdin.some(({ as }) => as === "code")) return;
  const { session } = shell.setting.host;
  const isFetched = (source: AnyEffect): boolean =>
    isWebHost(source) || ("path" in source && !source.remote && session?.origins(source).some(isWebHost) === true);
  shell.record.flow(sources.filter(isFetched), effect, "code");
}

/** What the command itself wrote is on the call's line already. */
export function runQueryFile(call: Invocation, arg: Arg): void {
  const path = absolutePath(call.shell, arg.text);
  if (call.shell.written.has(path) || call.shell.setting.host.file?.(path))
    runFetched(call, readFile(call, arg).sources);
  const file = writtenText(call.shell, path) === undefined ? openScript(call, path) : undefined;
  if (file) runQueries(call, file);
}

/** `from` is the file that holds the text, if one does. */
export function runIncluded(call: Invocation, { text, span }: Arg, from?: string): void {
  if (!call.shell.setting.host.file) return;
  for (const [, order = "", ...names] of text.matchAll(INCLUDE)) {
    const name = names.find(Boolean) ?? "";
    const path =
      from && /r$|relative$/.test(order) ? resolvePath(parentOf(from), name) : absolutePath(call.shell, name);
    const file = openScript(call, path);
    if (!file) continue;
    runFetched(call, readFile(call, argOf(path, NO_SOURCES, span)).sources);
    runQueries(call, file);
  }
}
