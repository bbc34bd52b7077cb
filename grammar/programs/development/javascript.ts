import type { FlagModel, ProgramModel, Uses } from "../model.js";
import {
  all,
  CODE_FROM_ELSEWHERE,
  each,
  fixesUnless,
  fixesWhen,
  heeding,
  OPAQUE,
  OPEN,
  optional,
  PACKAGE,
  READS_WITHIN,
  RUN_PACKAGE,
  TASK,
  valued,
  WRITES_WITHIN,
} from "../shorthand.js";

const TUNING = String.raw`--(?:max[-_](?:old|semi)[-_]space[-_]size=\d+|no-warnings|no-deprecation|trace-[a-z-]+|enable-source-maps|experimental-(?:vm-modules|strip-types)|openssl-legacy-provider)`;

/** `NODE_OPTIONS` can load code into any program that runs on Node. */
export const NODE_ENVIRONMENT: Readonly<Record<string, Uses>> = {
  NODE_OPTIONS: { as: "code", except: String.raw`^\s*(?:${TUNING}(?:\s+|$))*$` },
};

const PRELOADS = "-r|--require --import --loader|--experimental-loader";
const NO_SCRIPT = ["-e", "-p"];

const NODE_FLAGS: readonly FlagModel[] = [
  ...valued(PRELOADS, ["word", { as: "load", match: "^[./].*" }, { as: "code", match: "^data:" }, CODE_FROM_ELSEWHERE]),
  ...optional("--inspect --inspect-brk --inspect-wait", "word"),
  ...optional("--max-old-space-size|--max_old_space_size --max-semi-space-size --stack-size --stack-trace-limit"),
];

const NODE: Omit<ProgramModel, "names"> = {
  language: "javascript",
  syntax: "posix",
  switches: `-p|--print -c|--check -i|--interactive -v -h --test --test-only --test-force-exit --test-update-snapshots
    --watch --no-warnings --no-deprecation --trace-warnings --trace-deprecation --trace-uncaught --enable-source-maps
    --expose-gc --preserve-symlinks --experimental-strip-types --no-experimental-strip-types
    --experimental-transform-types --experimental-vm-modules --experimental-sqlite --experimental-test-coverage
    --experimental-test-module-mocks --cpu-prof --heap-prof --prof --no-cache -T|--transpile-only --esm --files --swc
    --abort-on-uncaught-exception --permission --allow-child-process --allow-worker --experimental-require-module
    --experimental-json-modules --experimental-modules --experimental-detect-module --trace-exit --throw-deprecation
    --use-strict --openssl-legacy-provider --watch-preserve-output`,
  options: {
    code: "-e|--eval",
    word: "--run",
    load: "--env-file --env-file-if-exists --tsconfig -P|--project",
    data: `--input-type -C|--conditions --test-name-pattern --test-skip-pattern --test-reporter --test-concurrency
      --test-timeout --disable-warning --unhandled-rejections --watch-path --allow-fs-read --allow-fs-write --dns-result-order
      --test-shard --test-coverage-include --test-coverage-exclude -O|--compiler-options`,
    write: "--test-reporter-destination --redirect-warnings",
  },
  flags: NODE_FLAGS,
  operands: [
    { use: "code", when: ["-p"], unless: ["-e"] },
    { use: "script", unless: [...NO_SCRIPT, "--check"] },
    { use: "read", when: ["--check"] },
    { use: "guess", many: true, when: NO_SCRIPT },
  ],
  stdin: [
    { as: "code", unless: [...NO_SCRIPT, "operand", "-v", "-h", "--test", "--run", "--check"] },
    { as: "code", when: ["-i"] },
    { as: "code", when: ["-p"], unless: ["-e", "operand"] },
  ],
  opaque: ["--test", "--run", "--require", "--import", "--loader"],
};

const DENO_RUN = {
  syntax: "posix",
  opaque: true,
  options: { load: "-c|--config --import-map --lock --cert" },
  switches: "-A|--allow-all -q|--quiet --no-prompt --cached-only --unstable",
  flags: [
    ...optional("--env-file|--env", "load"),
    ...optional(
      "-R|--allow-read -W|--allow-write -N|--allow-net -E|--allow-env -S|--allow-sys --allow-run --allow-ffi -r|--reload --watch --no-check",
      "guess",
    ),
    ...valued("--preload|--import", "script"),
  ],
  operands: "script",
} as const satisfies Omit<ProgramModel, "names">;

const deno: ProgramModel = {
  names: ["deno"],
  ...DENO_RUN,
  stdin: { as: "code", unless: ["operand"] },
  subcommands: [
    ...each("run serve x", { ...DENO_RUN, language: "javascript", stdin: { as: "code", unless: ["operand"] } }),
    { names: ["eval"], language: "javascript", openFlags: true, operands: "code" },
    { names: ["repl"], options: { code: "--eval" }, stdin: "code" },
    { names: ["task"], ...TASK },
    ...each("test bench", {
      opaque: true,
      syntax: "gnu",
      options: { data: "--filter" },
      operands: all(["guess", CODE_FROM_ELSEWHERE]),
    }),
    { names: ["fmt"], syntax: "gnu", openFlags: true, switches: "--check", operands: fixesUnless("--check") },
    ...each("lint check doc", { syntax: "gnu", openFlags: true, switches: "--fix", operands: fixesWhen("--fix") }),
    { names: ["install", "i"], opaque: true, operands: all(RUN_PACKAGE) },
    ...each("add remove uninstall cache compile info outdated publish upgrade init", {
      opaque: true,
      operands: all(PACKAGE),
    }),
  ],
};

const TEST_RUNNER = {
  opaque: true,
  options: {
    data: `-t|--testNamePattern|--test-name-pattern -g|--grep --grep-invert --fgrep --testPathPattern --testPathPatterns
      --testPathIgnorePatterns --collectCoverageFrom --reporter --reporters --project --timeout --testTimeout --exclude`,
    load: "-c|--config --env-file",
    write: "--outputFile",
  },
  operands: "word",
} as const;

const BUILDS = {
  ...TASK,
  options: { load: "-c|--config --env-file", data: "--host --port --mode --filter", write: "--outfile" },
  flags: valued("--outDir|--outdir|--out-dir", WRITES_WITHIN),
} as const;

const TOOLS: readonly ProgramModel[] = [
  {
    names: ["tsc", "tsgo", "vue-tsc"],
    syntax: "single-dash",
    openFlags: true,
    switches: "-noEmit -b|-build -w|-watch -v -skipLibCheck -strict -showConfig -listFiles -listFilesOnly",
    options: {
      load: "-p|-project",
      data: "-t|-target -m|-module -moduleResolution -lib -jsx -types",
      write: "-outFile -tsBuildInfoFile",
    },
    flags: valued("-outDir -declarationDir -generateTrace", WRITES_WITHIN),
    operands: "load",
    effects: [{ ...WRITES_WITHIN, value: ".", unless: ["-noEmit", "-outDir", "-v", "-showConfig", "-listFilesOnly"] }],
  },
  ...each("vitest jest mocha ava jasmine karma cypress", TEST_RUNNER),
  { names: ["playwright"], ...TASK, subcommands: [{ names: ["test"], ...TEST_RUNNER }] },
  ...each("eslint oxlint stylelint standard xo markdownlint markdownlint-cli2", {
    opaque: true,
    switches: "--fix",
    options: {
      data: "--ext --rule --format --max-warnings --ignore-pattern --stdin-filename",
      load: "-c|--config --ignore-path",
      write: "-o|--output-file",
    },
    operands: fixesWhen("--fix"),
  }),
  {
    names: ["prettier"],
    openFlags: true,
    switches: "-w|--write -c|--check -l|--list-different -u|--ignore-unknown",
    options: {
      data: "--parser --log-level --print-width --tab-width --trailing-comma --prose-wrap --end-of-line --stdin-filepath",
      word: "--plugin",
      load: "--config --ignore-path",
    },
    opaque: ["--plugin"],
    operands: all([READS_WITHIN, { ...WRITES_WITHIN, when: ["--write"] }]),
  },
  {
    names: ["biome"],
    subcommands: [
      ...each("check lint format ci migrate", {
        openFlags: true,
        switches: "--write|--fix|--apply|--apply-unsafe",
        options: {
          data: "--reporter --max-diagnostics --diagnostic-level --only --skip --since",
          load: "--config-path",
        },
        operands: fixesWhen("--write"),
      }),
      ...each("init explain rage version start stop clean search", OPEN),
    ],
  },
  ...each(
    `vite next nuxt|nuxi astro webpack rollup esbuild tsup parcel swc babel nx ng nest expo storybook
      svelte-check knip typedoc changeset husky lint-staged gulp grunt electron
      tsdown commitlint madge depcheck patch-package vsce react-native eas graphql-codegen dprint serve http-server`,
    BUILDS,
  ),
  {
    names: ["turbo"],
    ...BUILDS,
    runner: "turbo",
    options: { ...BUILDS.options, word: "-F|--filter", data: "--concurrency --cache-dir", directory: "--cwd" },
    flags: optional("--dry-run|--dry --graph"),
  },
  { names: ["lerna"], ...BUILDS, runner: "lerna", options: { word: "--scope --ignore", data: "--concurrency" } },
  ...each("npm-run-all|npm-run-all2 run-s run-p", { opaque: true, runner: "npm-run-all", operands: "guess" }),
  ...each("postcss tailwindcss", { ...BUILDS, options: { ...BUILDS.options, write: "-o|--output" } }),
];

/** Small programs that stand in for shell commands in package scripts. */
const SHELL_STAND_INS: readonly ProgramModel[] = [
  {
    names: ["rimraf", "del-cli", "premove"],
    switches: "-g|--glob -G|--no-glob -v|--verbose -f|--force --preserve-root --no-preserve-root",
    operands: all({ as: "delete", tree: true }),
  },
  { names: ["shx"], syntax: "posix", switches: "--silent", operands: "program" },
  {
    names: ["cross-env"],
    syntax: "posix",
    operands: [{ use: "variable", takes: "^\\w+=", many: true }, { use: "module" }],
  },
  {
    names: ["dotenv", "dotenv-cli"],
    syntax: "posix",
    switches: "-o|--override",
    options: { load: "-e", variable: "-v" },
    operands: "module",
  },
  {
    names: ["concurrently"],
    runner: "concurrently",
    switches: "-k|--kill-others --kill-others-on-fail -r|--raw -g|--group",
    options: { data: "-n|--names -c|--prefix-colors -p|--prefix -s|--success -m|--max-processes" },
    operands: "command",
  },
  { names: ["pm2"], ...TASK },
  {
    names: ["nodemon"],
    ...OPAQUE,
    options: { command: "-x|--exec", name: "-w|--watch -i|--ignore", data: "-e|--ext" },
  },
  ...each("c8 nyc", {
    syntax: "posix",
    switches: "--all --check-coverage",
    options: { data: "-r|--reporter --include --exclude" },
    operands: "module",
  }),
];

export const JAVASCRIPT: readonly ProgramModel[] = heeding(NODE_ENVIRONMENT, [
  { names: ["node", "nodejs"], ...NODE, runner: "node" },
  ...each("tsx ts-node|ts-node-esm vite-node", NODE),
  deno,
  {
    names: ["zx"],
    opaque: true,
    options: { code: "-e|--eval" },
    operands: "script",
    stdin: { as: "code", unless: ["-e", "operand"] },
  },
  ...TOOLS,
  ...SHELL_STAND_INS,
]);
