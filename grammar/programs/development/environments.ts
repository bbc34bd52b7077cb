import type { ProgramModel } from "../model.js";
import { all, each, OPAQUE, OPEN, several, TASK, unseen, valued } from "../shorthand.js";

const UNSAFE_NIX = ["--option", "--allow-unsafe-native-code-during-evaluation"];

const mise: ProgramModel = {
  names: ["mise"],
  switches: "-q|--quiet -v|--verbose -y|--yes --raw --silent -V -h",
  options: { directory: "-C|--cd", word: "-E|--env", data: "-j|--jobs" },
  // Any other word is a task of the project.
  ...TASK,
  subcommands: [
    { names: ["run", "r"], ...TASK },
    {
      names: ["exec", "x"],
      options: { command: "-c|--command" },
      operands: [{ use: "word", takes: String.raw`^[\w:/.-]+@[\w.-]+$`, many: true }, { use: "module" }],
    },
    ...each("install|i use|u upgrade|up", { opaque: true, operands: "word" }),
    ...each(
      "tasks ls|list ls-remote current which where trust env doctor uninstall prune settings activate version",
      OPEN,
    ),
  ],
};

const direnv: ProgramModel = {
  names: ["direnv"],
  subcommands: [
    { names: ["exec"], opaque: true, syntax: "posix", operands: [{ use: "name" }, { use: "program" }] },
    ...each("allow|permit|grant deny|block|revoke status version prune hook", { operands: "word" }),
    ...each("reload export", { opaque: true, operands: "word" }),
  ],
};

/** Programs that choose tool versions, or set the variables, for another program. */
export const ENVIRONMENTS: readonly ProgramModel[] = [
  mise,
  direnv,
  ...each("asdf pyenv rbenv nodenv goenv", {
    ...OPEN,
    subcommands: [{ names: ["exec"], syntax: "posix", operands: "module" }],
  }),
  {
    names: ["nvm"],
    ...OPEN,
    subcommands: [
      {
        names: ["exec"],
        switches: "--silent",
        operands: [{ use: "word", takes: String.raw`^(?:v?\d[\d.]*|node|default|lts/.+)$` }, { use: "program" }],
      },
      { names: ["run"], ...OPAQUE, options: { code: "-e|--eval -p|--print" } },
    ],
  },
  ...each("fnm volta", {
    ...OPEN,
    subcommands: each("exec run", {
      syntax: "posix",
      options: { word: "--using --node --npm --yarn" },
      operands: "module",
    }),
  }),
  ...each("doppler infisical dotenvx op", {
    ...OPEN,
    subcommands: [
      {
        names: ["run"],
        syntax: "posix",
        options: { word: "-p|--project -c|--config --env --path", load: "-f|--env-file", command: "--command" },
        operands: "module",
      },
    ],
  }),
  { names: ["nix-shell"], ...OPAQUE, options: { command: "--run --command", code: "-E|--expr" } },
  {
    names: ["nix"],
    ...TASK,
    flags: [{ names: ["-c", "--command"], value: "program", last: true }],
    options: { code: "--expr" },
    subcommands: [
      {
        names: ["eval"],
        ...TASK,
        // An expression that is only evaluated can read and fetch, unless an option lets it do more.
        switches: "--impure --raw --json --allow-unsafe-native-code-during-evaluation",
        options: { write: "--write-to" },
        flags: [
          ...several("--option", "word", "word"),
          ...valued("--expr", [unseen("read"), unseen("url"), { as: "code", when: UNSAFE_NIX }]),
        ],
      },
    ],
  },
  { names: ["devbox"], ...TASK, subcommands: [{ names: ["run"], syntax: "posix", operands: all("module") }] },
];
