import type { Located } from "../../../grammar/syntax/tree.js";
import type { CallWords } from "../calls.js";
import { insert, type Kind, type Replacement, replace } from "../kind.js";
import { quote, requote, type Token } from "../token.js";

type Path = Token & { value: string };

const isPath = (token: Token): token is Path => Boolean(token.value) && !/^-|:/.test(token.value ?? "");

const pathsOf = (call: CallWords): Path[] => [...call.paths, ...call.targets].filter(isPath);

/** What follows `folder` in a path, from its slash on. */
const restAfter = (folder: string | undefined, { value }: Path): string | undefined =>
  folder && folder !== "/" && `${value}/`.startsWith(`${folder}/`) ? value.slice(folder.length) : undefined;

/** A slash must stay unquoted for the `~` before it to expand. */
const under = (head: string, path: Path, rest: string): Replacement =>
  replace(path, head + (rest && `/${requote(path, rest.slice(1))}`));

const absolute = (path: Path, cwd: string): Replacement =>
  under(cwd === "/" ? "" : quote(cwd), path, `/${path.value.replace(/^\.\/+(?=.)/, "")}`);

export const homeFolder: Kind = {
  name: "home",
  respell: ({ calls, home }) =>
    ["~", '"$HOME"', quote(home ?? "")].map((head) =>
      calls.flatMap(pathsOf).flatMap((path) => {
        const rest = restAfter(home, path);
        return rest === undefined ? [] : [under(head, path, rest)];
      }),
    ),
};

export const pathSpelling: Kind = {
  name: "path",
  respell({ calls, cwd }) {
    const fromHere = calls.filter(({ movesDirectory }) => !movesDirectory).flatMap(pathsOf);
    const relative = fromHere.filter(({ value }) => !value.startsWith("/"));
    // Bash itself gives meaning to some names under /dev, as they are spelled.
    const files = calls.flatMap(pathsOf).filter(({ value }) => !value.startsWith("/dev/"));
    return [
      cwd ? relative.map((path) => absolute(path, cwd)) : [],
      fromHere.flatMap((path) => {
        const rest = restAfter(cwd, path);
        return rest ? [under(".", path, rest)] : [];
      }),
      files.flatMap(({ raw, start }) => {
        const slash = raw.search(/\/[^/]+\/*$/);
        return slash < 0 ? [] : [insert(start + slash, "/.")];
      }),
    ];
  },
};

export const directory: Kind = {
  name: "directory",
  respell({ calls, script, cwd }) {
    const [statement, ...later] = script.statements;
    const [pipeline, ...conditional] = statement?.pipelines ?? [];
    if (!statement || !pipeline || !cwd || later.length + conditional.length > 0) return [];
    const isRead = ({ start }: Located): boolean => calls.some(({ program }) => program.start === start);
    if (!pipeline.commands.every(isRead) || calls.some(({ needsDirectory }) => needsDirectory)) return [];
    const paths = calls.flatMap(pathsOf);
    if (paths.length !== calls.flatMap(({ paths, targets }) => [...paths, ...targets]).length) return [];
    return paths.flatMap((path) => {
      const [, folder, name] = /^([^*?[]*)\/([^/-][^/]*\/?)$/.exec(path.value) ?? [];
      if (folder === undefined || !name || /^\.\.?\/?$|^[~#]/.test(name) || /^(\/dev|\/proc|\.$|-)/.test(folder))
        return [];
      const others = paths.filter((other) => other !== path && !other.value.startsWith("/"));
      return [
        [
          insert(statement.start, `cd ${quote(folder || "/")} && `),
          replace(path, path.glob ? `./${name}` : quote(name)),
          ...others.map((other) => absolute(other, cwd)),
        ],
      ];
    });
  },
};
