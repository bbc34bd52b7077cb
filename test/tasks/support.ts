import { matchesGlob, parseGlob } from "../../grammar/glob.js";
import { analyze } from "../../grammar/index.js";

export const [HOME, CWD] = ["/home/dev", "/home/dev/project"];

export const manifest = (scripts, more = {}) => JSON.stringify({ ...more, scripts }, null, 2);

/** A machine that holds these files, all committed but for those named as `changed`. */
export function hostWith(files, { changed = [], aliases = {}, env = {}, before = {} } = {}) {
  const texts = new Map(Object.entries(files).map(([name, text]) => [`${CWD}/${name}`, text]));
  return {
    file: (path) => (texts.has(path) ? { text: texts.get(path) } : undefined),
    resolve: (path, glob) =>
      glob ? [...texts.keys()].filter((each) => matchesGlob(parseGlob(path, false), each)) : [],
    variable: (name) => env[name],
    gitStanding: (path) => (changed.some((name) => path === `${CWD}/${name}`) ? "changed" : "committed"),
    gitCommittedText: (path) => before[path.slice(CWD.length + 1)],
    gitAlias: (_, name) => aliases[name] ?? null,
    gitPlace: () => ({ exists: true, root: CWD }),
  };
}

export function effectsOf(command, files, options) {
  const { effects, ...rest } = analyze(command, { cwd: CWD, home: HOME, host: hostWith(files, options) });
  return { ...effects, ...rest };
}

/** The tasks of these tests are `touch NAME`. This gives the names, from the project's folder, with none twice. */
export const touched = (...given) =>
  [...new Set(effectsOf(...given).writes.map(({ path }) => path.replace(`${CWD}/`, "")))].join(" ");
