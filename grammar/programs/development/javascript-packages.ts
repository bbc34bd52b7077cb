import type { ProgramModel, Uses } from "../model.js";
import {
  all,
  CODE_FROM_ELSEWHERE,
  EDITS_PROFILES,
  each,
  heeding,
  OPAQUE,
  OPEN,
  optional,
  PACKAGE,
  programOrScript,
  RUN_PACKAGE,
  SENTENCE_OR_GUESS,
  TASK,
  valued,
  WRITES_WITHIN,
} from "../shorthand.js";
import { NODE_ENVIRONMENT } from "./javascript.js";

/** Installing runs each package's scripts. */
const INSTALLS = {
  opaque: true,
  options: { word: "--tag --omit --include --save-prefix --install-strategy --before --cpu --os --libc" },
  operands: all(PACKAGE),
} as const;
const CREATES = { opaque: true, operands: [{ use: PACKAGE }, ...all("guess")] } as const;

const INSTALL_SWITCHES = `-g|--global --ignore-scripts --offline --prefer-offline --dry-run --json --verbose --silent
  -h -v`;
const CONNECTION = "--registry --proxy --https-proxy";

const TEST_FILTER = "(?:-[tg]|--grep|--testNamePattern|--test-name-pattern)$";

/** Words after a script's name are most often a test runner's. */
const RUNS_SCRIPT = {
  opaque: true,
  operands: [
    { use: "word" },
    ...all([
      { as: "data", after: `^${TEST_FILTER}` },
      { as: "guess", after: `^(?!${TEST_FILTER})` },
    ]),
  ],
  options: { data: "-t|--testNamePattern|--test-name-pattern --testPathPattern --grep", load: "--env-file" },
} as const;

const SETTING: Uses = [
  "word",
  { as: "command", after: "^(?:script-shell|shell|editor|git|browser)$" },
  { as: "command", match: "^(?:script-shell|shell|editor|git|browser)=([^]+)" },
  { as: "url", after: "(?:registry|proxy)$" },
  { as: "url", match: "^[^=]*(?:registry|proxy)=(.+)" },
];

const CHANGES_SETTINGS = {
  openFlags: true,
  operands: all(SETTING),
  effects: [{ as: "write", value: "~/.npmrc" }],
} as const;

const COMMON: readonly ProgramModel[] = [
  { names: ["run", "run-script", "rum", "urn"], ...RUNS_SCRIPT },
  { names: ["test", "t", "tst"], ...RUNS_SCRIPT, operands: all(SENTENCE_OR_GUESS) },
  ...each("init|create|innit", CREATES),
  {
    names: ["publish"],
    opaque: true,
    options: { word: "--tag --access", data: "--otp" },
    operands: all({ as: "send", within: true }),
  },
  { names: ["pack"], ...INSTALLS, flags: valued("--pack-destination", WRITES_WITHIN) },
  { names: ["version"], ...TASK, options: { data: "-m|--message" } },
  {
    names: ["config", "c"],
    ...OPEN,
    subcommands: [...each("set delete|rm", CHANGES_SETTINGS), ...each("get list|ls", OPEN)],
  },
  ...each("update|up|upgrade|udpate link|ln rebuild|rb dedupe|ddp prune audit", INSTALLS),
  ...each(
    `view|info|show|v ls|list|la|ll outdated explain|why root bin cache unpublish deprecate dist-tag|dist-tags owner|author
      access token whoami login|adduser logout search|find|s|se ping doctor help`,
    OPEN,
  ),
];

const NPM_SWITCHES = `${INSTALL_SWITCHES} -s -q|--quiet -y|--yes --no --no-install -f|--force --workspaces|--ws
  --include-workspace-root --if-present --legacy-peer-deps --no-audit --no-fund --prefer-online --ignore-existing`;
const NPM_OPTIONS = {
  url: CONNECTION,
  word: "-w|--workspace",
  data: "--loglevel",
  name: "--prefix --cache",
  load: "--userconfig --globalconfig",
  command: "--script-shell",
} as const;

const PROGRAM_OR_ARCHIVE = programOrScript("tgz");

const EXECUTES = {
  syntax: "posix",
  flags: [
    ...valued("-p|--package", RUN_PACKAGE),
    ...valued("-c|--call", "command"),
    ...valued("--node-options", NODE_ENVIRONMENT.NODE_OPTIONS ?? "code"),
  ],
  operands: PROGRAM_OR_ARCHIVE,
} as const;

const npm: ProgramModel = {
  names: ["npm"],
  runner: "npm",
  switches: NPM_SWITCHES,
  options: NPM_OPTIONS,
  subcommands: [
    ...COMMON,
    ...each(
      `install|i|add|in|ins|inst|insta|instal|isnt|isnta|isntal|isntall ci|clean-install|ic|install-clean
        uninstall|un|unlink|remove|rm|r install-test|it install-ci-test|cit`,
      INSTALLS,
    ),
    { names: ["exec", "x"], ...EXECUTES },
    { names: ["explore"], operands: [{ use: "word" }, { use: "shell-words" }] },
    { names: ["set"], ...CHANGES_SETTINGS },
    ...each("start stop restart", OPAQUE),
    ...each("pkg prefix get query fund diff sbom shrinkwrap profile team org repo docs bugs completion", OPEN),
  ],
};

const pnpm: ProgramModel = {
  names: ["pnpm"],
  runner: "npm",
  switches: `${INSTALL_SWITCHES} -s -r|--recursive -w|--workspace-root --parallel --stream --sequential --if-present
    --no-bail --aggregate-output --ignore-workspace --frozen-lockfile --no-frozen-lockfile`,
  options: {
    url: CONNECTION,
    directory: "-C|--dir|--prefix",
    word: "-F|--filter --filter-prod",
    data: "--reporter --loglevel --workspace-concurrency",
  },
  // Any other word is a script of the project, or a program that it has installed.
  operands: "module",
  subcommands: [
    ...COMMON,
    ...each(
      "install|i add remove|rm|uninstall|un unlink fetch import deploy patch patch-commit approve-builds",
      INSTALLS,
    ),
    ...each("exec dlx", {
      syntax: "posix",
      switches: "-c|--shell-mode",
      flags: valued("--package", RUN_PACKAGE),
      operands: [
        { use: "shell-words", when: ["-c"] },
        ...PROGRAM_OR_ARCHIVE.map((slot) => ({ ...slot, unless: ["-c"] })),
      ],
    }),
    ...each("start build dev lint format clean watch", OPAQUE),
    { names: ["setup"], ...EDITS_PROFILES },
    ...each("store env licenses self-update", OPEN),
  ],
};

const yarn: ProgramModel = {
  names: ["yarn", "yarnpkg"],
  runner: "npm",
  switches: `${INSTALL_SWITCHES} -s --frozen-lockfile --immutable --non-interactive --production --check-files --force`,
  options: { url: CONNECTION, directory: "--cwd", data: "--network-timeout" },
  operands: "module",
  opaque: true,
  subcommands: [
    ...COMMON,
    ...each("install add remove unlink global set plugin npm", INSTALLS),
    { names: ["workspaces"], ...INSTALLS, options: { word: "--include --exclude --from", data: "-j|--jobs" } },
    { names: ["workspace"], syntax: "posix", operands: [{ use: "word" }, { use: "module" }] },
    { names: ["dlx"], ...EXECUTES, switches: "-q|--quiet" },
    { names: ["exec"], syntax: "posix", operands: "shell-words" },
    ...each("start build dev lint format clean watch", OPAQUE),
  ],
};

const BUNX = { ...EXECUTES, switches: "-b|--bun --no-install --silent --verbose -y" } as const;

const bun: ProgramModel = {
  names: ["bun"],
  runner: "npm",
  language: "javascript",
  switches: `${INSTALL_SWITCHES} -b|--bun --watch --hot --smol --no-install --if-present --revision --workspaces`,
  options: {
    code: "-e|--eval -p|--print",
    url: "--registry",
    directory: "--cwd",
    word: "-F|--filter",
    load: "--env-file --tsconfig-override",
    data: "--port --elide-lines --conditions",
  },
  flags: [...optional("-c|--config", "load"), ...valued("-r|--preload", ["word", CODE_FROM_ELSEWHERE])],
  operands: [
    { use: "script", unless: ["-e", "-p"] },
    { use: "guess", many: true, when: ["-e", "-p"] },
  ],
  stdin: { as: "code", unless: ["-e", "-p", "operand", "-v", "-h", "--revision"] },
  subcommands: [
    {
      names: ["run"],
      language: "javascript",
      opaque: true,
      operands: "script",
      stdin: { as: "code", unless: ["operand"] },
    },
    { names: ["test"], opaque: true, options: { data: "-t|--test-name-pattern --timeout" }, operands: "word" },
    { names: ["x"], ...BUNX },
    { names: ["exec"], operands: "command" },
    { names: ["repl"], stdin: "code" },
    {
      names: ["build"],
      opaque: true,
      options: { write: "--outfile" },
      flags: valued("--outdir", WRITES_WITHIN),
      operands: "load",
    },
    ...each("install|i add|a remove|rm update link unlink patch publish audit ci", {
      ...INSTALLS,
      switches: "-p|--production -E|--exact",
    }),
    ...each("init create|c", CREATES),
    ...each("pm outdated info why upgrade", OPEN),
  ],
};

export const JAVASCRIPT_PACKAGES: readonly ProgramModel[] = heeding(
  { ...NODE_ENVIRONMENT, npm_config_registry: "url", NPM_CONFIG_REGISTRY: "url", npm_config_script_shell: "command" },
  [
    npm,
    { names: ["npx", "pnpx"], ...EXECUTES, switches: NPM_SWITCHES, options: NPM_OPTIONS },
    pnpm,
    yarn,
    bun,
    { names: ["bunx"], ...BUNX },
    {
      names: ["corepack"],
      operands: "module",
      subcommands: each("enable disable prepare install use up pack cache", OPEN),
    },
  ],
);
