import type { ProgramModel } from "../model.js";
import {
  all,
  CODE_FROM_ELSEWHERE,
  CODE_FROM_INPUT,
  each,
  fixesWhen,
  OPAQUE,
  OPEN,
  PACKAGE,
  RUNS_TESTS,
  scriptEndingIn,
  TASK,
  valued,
  WRITES_WITHIN,
} from "../shorthand.js";

const INSTALLS = { opaque: true, operands: all(PACKAGE) } as const;

/** Runs the named tasks of the project's build file. */
const TASKS = { opaque: true, operands: "word" } as const;

const RUBY: readonly ProgramModel[] = [
  {
    names: ["gem"],
    switches: "-v -q|--quiet",
    options: { url: "-s|--source --host" },
    subcommands: [
      ...each("install|i update build pristine", { ...INSTALLS, options: { word: "-v|--version --platform" } }),
      { names: ["push"], options: { data: "-k|--key --otp" }, operands: "send" },
      ...each("list search info uninstall cleanup env|environment which contents outdated yank owner sources", OPEN),
    ],
  },
  {
    names: ["bundle", "bundler"],
    ...TASK,
    subcommands: [
      { names: ["exec", "e"], syntax: "posix", options: { load: "--gemfile" }, operands: "module" },
      {
        names: ["add"],
        ...INSTALLS,
        options: { word: "-v|--version -g|--group -r|--require", url: "--git -s|--source" },
      },
    ],
  },
  {
    names: ["rake"],
    ...TASKS,
    options: { code: "-e|--execute -p|--execute-print -E|--execute-continue", script: "-f|--rakefile" },
  },
  {
    names: ["rails"],
    ...TASKS,
    subcommands: [
      {
        names: ["runner", "r"],
        options: { word: "-e|--environment" },
        operands: [{ use: [{ as: "code", except: "^-$" }, CODE_FROM_INPUT] }, ...all("code")],
      },
      { names: ["console", "c"], ...TASKS, stdin: "code" },
      { names: ["dbconsole", "db"], ...TASKS, stdin: "query" },
    ],
  },
  { names: ["rspec"], ...OPAQUE, options: { data: "-e|--example -t|--tag -f|--format", write: "-o|--out" } },
  {
    names: ["rubocop"],
    opaque: true,
    switches: "-a|--autocorrect -A|--autocorrect-all -x|--fix-layout",
    options: { data: "--only --except -f|--format", load: "-c|--config", write: "-o|--out" },
    operands: fixesWhen("-a", "-A", "-x"),
  },
];

const PHP: readonly ProgramModel[] = [
  {
    names: ["composer", "composer.phar"],
    ...TASKS,
    options: { directory: "-d|--working-dir" },
    subcommands: [
      ...each("install|i require|r update|u|upgrade remove|rm", INSTALLS),
      { names: ["exec"], syntax: "posix", operands: "module" },
    ],
  },
  ...each("phpunit pest phpstan psalm phpcs php-cs-fixer pint", {
    ...OPAQUE,
    options: { data: "--filter", load: "-c|--configuration" },
  }),
];

const JVM: readonly ProgramModel[] = [
  {
    names: ["mvn", "mvnw"],
    ...TASKS,
    syntax: "single-dash",
    options: { load: "-f|-file -s|-settings", word: "-pl|-projects -P|-activate-profiles", write: "-l|-log-file" },
  },
  {
    names: ["gradle", "gradlew"],
    ...TASKS,
    options: {
      data: "--tests -D -P",
      word: "-x|--exclude-task",
      directory: "-p|--project-dir",
      script: "-I|--init-script",
    },
  },
  ...each("sbt ant lein", TASKS),
  { names: ["jbang"], opaque: true, operands: all(["guess", CODE_FROM_ELSEWHERE]) },
];

const SOURCE_FILE = ["guess", CODE_FROM_INPUT, scriptEndingIn("cs|dart|exs|fsx|swift|zig")] as const;

/** `run` takes a task's name or a file of code. */
const RUN: ProgramModel = {
  names: ["run"],
  opaque: true,
  operands: [{ use: [...SOURCE_FILE, "word"] }, ...all("guess")],
};

const dotnet: ProgramModel = {
  names: ["dotnet"],
  ...TASK,
  options: { data: "--filter -c|--configuration -f|--framework -k|--api-key", name: "--project" },
  flags: [...valued("-o|--output", WRITES_WITHIN), ...valued("-s|--source", PACKAGE)],
  subcommands: [
    { names: ["nuget"], ...OPEN, subcommands: [{ names: ["push"], openFlags: true, operands: "send" }] },
    RUN,
    ...each("ef tool add remove new", TASKS),
  ],
};

/** Package managers and runners of other languages. */
export const ECOSYSTEMS: readonly ProgramModel[] = [
  ...RUBY,
  ...PHP,
  ...JVM,
  dotnet,
  ...each("swift dart flutter mix cabal stack zig pod dune opam nimble", {
    opaque: true,
    options: { code: "-e|--eval", data: "--filter" },
    operands: [{ use: ["word", ...SOURCE_FILE.slice(1)] }, ...all("guess")],
    subcommands: [RUN, { names: ["test"], ...RUNS_TESTS }],
  }),
  {
    names: ["xcodebuild"],
    ...TASKS,
    syntax: "single-dash",
    options: { data: "-scheme -destination -configuration -sdk" },
  },
];
