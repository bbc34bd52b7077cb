import { isExact } from "../effects/marks.js";
import { resolvePath } from "../effects/paths.js";
import type { Project, Runner, TaskCall, Word } from "./runner.js";

const WORD = /(?:'[^']*'|"(?:\\.|[^"\\])*"|\\.|[^\s'"\\])+/gs;
const QUOTING = /'([^']*)'|"((?:\\.|[^"\\])*)"|\\(.)/gs;

/** Git knows quotes and backslashes, and expands nothing. */
const wordsOf = (alias: string): string[] =>
  (alias.match(WORD) ?? []).map((word) =>
    word.replace(QUOTING, (_, single, double, escaped) => single ?? double?.replace(/\\(.)/gs, "$1") ?? escaped),
  );

function aliasOf(call: TaskCall, project: Project, folder: string, { text, at }: Word): string | undefined {
  const key = `alias.${text.toLowerCase()}=`;
  const settings = call.values("-c", at);
  const given = settings.findLast((setting) => setting.toLowerCase().startsWith(key));
  const mayRedefine =
    settings.some((setting) => !isExact(setting) || /^include/i.test(setting)) ||
    call.has("--config-env", at) ||
    call.has("--git-dir", at);
  return mayRedefine ? undefined : (given?.slice(key.length) ?? project.gitAlias(folder, text));
}

export const gitAlias: Runner = (call, project) => {
  const [name] = call.operands;
  if (call.subcommand || !name || !isExact(name.text)) return;
  const folder = call.values("-C", name.at).reduce(resolvePath, call.startFolder);
  const alias = aliasOf(call, project, folder, name);
  if (alias === undefined) return;
  project.claim(name.text);
  const rest = call.words.slice(name.at + 1);
  if (alias.startsWith("!")) {
    const text = rest.length > 0 ? `${alias.slice(1)} "$@"` : alias.slice(1);
    project.run({ place: undefined, text, folder: project.gitRoot(folder) ?? folder, words: rest });
  } else {
    const words = [...call.words.slice(1, name.at), ...wordsOf(alias), ...rest];
    project.run({ place: undefined, text: 'git "$@"', folder: call.startFolder, words });
  }
};
