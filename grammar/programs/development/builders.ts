import type { ProgramModel, Uses } from "../model.js";
import {
  all,
  commandVariables,
  each,
  fixesWhen,
  OPAQUE,
  OPEN,
  optional,
  READS_WITHIN,
  RUNS_TESTS,
  SENTENCE_OR_GUESS,
  several,
  TASK,
  valued,
  WRITES_WITHIN,
} from "../shorthand.js";

const TOOL_VARIABLES = "SHELL CC CXX LD AR RM MAKE";

/** A target, or `NAME=value`. Make expands a value, so one can hold a command. */
const MAKE_WORD: Uses = [
  "word",
  { as: "command", match: `^(?:${TOOL_VARIABLES.replaceAll(" ", "|")}):?=([^]+)` },
  { as: "command", match: String.raw`^[\w.]+\s*!=([^]+)` },
  { as: "code", match: String.raw`^[\w.]+:*=.*\$[({](?:shell|file|eval)\s` },
  { as: "guess", match: String.raw`^[\w.]+=(.+)` },
];

/** It only records where things are to be installed. */
const configure: ProgramModel = {
  names: ["configure"],
  ...OPAQUE,
  options: {
    name: `--prefix --exec-prefix --bindir --sbindir --libdir --libexecdir --includedir --sysconfdir --localstatedir
      --runstatedir --sharedstatedir --datadir --datarootdir --mandir --infodir --docdir`,
  },
};

const make: ProgramModel = {
  names: ["make", "gmake"],
  opaque: true,
  runner: "make",
  switches: `-B|--always-make -k|--keep-going -n|--dry-run|--just-print|--recon -s|--silent -i|--ignore-errors
    -e|--environment-overrides -q|--question -t|--touch -p -r -w -v -h --no-print-directory`,
  options: { directory: "-C|--directory", code: "-E|--eval", name: "-I|--include-dir -o|--old-file -W|--what-if" },
  flags: [...optional("-j|--jobs -l|--load-average -O|--output-sync"), ...valued("-f|--file|--makefile", "script")],
  operands: all(MAKE_WORD),
  environment: { MAKEFLAGS: { as: "code", match: "--eval|SHELL" } },
};

const cmake: ProgramModel = {
  names: ["cmake"],
  ...OPAQUE,
  options: {
    name: "-S --install",
    data: "-G -D -U --preset --config -t|--target",
    load: "--toolchain",
    script: "-C -P",
  },
  flags: [
    ...valued("-B --build --prefix", WRITES_WITHIN),
    // `cmake -E` is a box of file commands with names and flags of their own.
    { names: ["-E"], value: "code", last: true },
  ],
};

const COMPILER: Omit<ProgramModel, "names"> = {
  syntax: "single-dash",
  openFlags: true,
  switches: "-c -S -E -g -v -w -M -MM -MD -MMD -fsyntax-only -shared -static -Wall -Wextra -Werror",
  options: {
    write: "-MF",
    read: "-include -imacros",
    name: "-I -L -isystem -iquote -isysroot",
    data: "-D -U -l -x -std -MT -arch -target -framework -Xlinker",
    code: "-wrapper -fplugin -specs -B",
  },
  flags: valued("-o", [
    "write",
    { as: "write", match: String.raw`^(.+?)(?:\.\w+)?$`, value: "{}.d", when: ["-MD", "-MMD"], unless: ["-MF"] },
  ]),
  operands: all({ as: "read", match: "^@?(.+)" }),
  effects: [{ ...WRITES_WITHIN, value: ".", unless: ["-o", "-E", "-M", "-MM", "-fsyntax-only"] }],
};

const RUNNERS: readonly ProgramModel[] = [
  make,
  configure,
  cmake,
  {
    names: ["ninja"],
    opaque: true,
    options: { directory: "-C", script: "-f", data: "-j -k -l -d -t" },
    operands: "word",
  },
  ...each("bats shellspec behave cucumber|cucumber-js robot", {
    ...RUNS_TESTS,
    flags: valued("-f -n -t --test --example", SENTENCE_OR_GUESS),
  }),
  { names: ["ctest"], ...OPAQUE, options: { data: "-R|--tests-regex -E|--exclude-regex -L -C", name: "--test-dir" } },
  {
    names: ["just"],
    ...TASK,
    runner: "just",
    syntax: "posix",
    switches: "-l|--list -n|--dry-run -s|--show -e|--edit -q|--quiet -v|--verbose -u|--unsorted --yes --no-deps",
    options: {
      directory: "-d|--working-directory",
      load: "-E|--dotenv-path --dotenv-filename",
      command: "--shell --chooser",
      data: "--color --command-color --shell-arg --tempdir --timestamp-format",
    },
    flags: [
      ...valued("-f|--justfile", "script"),
      ...several("--set", "word", "guess"),
      { names: ["-c", "--command"], value: "program", last: true },
    ],
  },
  {
    names: ["task", "go-task"],
    ...TASK,
    options: { directory: "-d|--dir" },
    flags: valued("-t|--taskfile", "script"),
  },
  {
    names: ["bazel", "bazelisk"],
    ...TASK,
    options: { command: "--run_under --workspace_status_command", data: "--test_filter --config" },
  },
  ...each(
    "meson scons buck2 pants mage earthly autoreconf autoconf automake hugo jekyll doxygen mdbook conan vcpkg fastlane",
    TASK,
  ),
  ...each("pre-commit prek lefthook", { ...TASK, options: { load: "-c|--config" }, operands: "word" }),
  { names: ["act"], ...TASK, options: { load: "--env-file --secret-file -W|--workflows", data: "-j|--job" } },
];

const LINTERS: readonly ProgramModel[] = [
  {
    names: ["shellcheck"],
    switches: "-a|--check-sourced -x|--external-sources --norc --list-optional -V",
    options: {
      data: "-e|--exclude -i|--include -f|--format -o|--enable -s|--shell -S|--severity -W -P|--source-path",
      load: "--rcfile",
    },
    flags: optional("-C|--color"),
    operands: "read",
  },
  {
    names: ["shfmt"],
    syntax: "single-dash",
    switches: "-w|-write -d|-diff -l|-list -s|-simplify -bn -ci -sr -kp -fn -mn -p|-posix -f|-find",
    options: { data: "-i|-indent -ln|-language-dialect -filename" },
    operands: all([READS_WITHIN, { ...WRITES_WITHIN, when: ["-w"] }]),
  },
  {
    names: ["clang-format", "clang-format-*"],
    syntax: "single-dash",
    openFlags: true,
    switches: "-i",
    options: { data: "-style" },
    operands: all(["read", { as: "write", when: ["-i"] }]),
  },
  ...each("clang-tidy swiftlint zizmor", {
    openFlags: true,
    switches: "--fix",
    options: { data: "--format" },
    operands: fixesWhen("--fix"),
  }),
  { names: ["typos"], openFlags: true, switches: "-w|--write-changes", operands: fixesWhen("-w") },
  ...each("yamllint hadolint actionlint cppcheck vale cloc tokei scc", {
    openFlags: true,
    switches: "--fix",
    options: { load: "-c|--config", data: "-f|--format", write: "--out|--report-file --output|--output-file" },
    operands: all([READS_WITHIN, { ...WRITES_WITHIN, when: ["--fix"] }]),
  }),
  {
    names: ["tflint"],
    openFlags: true,
    switches: "--fix",
    options: { load: "-c|--config --var-file", data: "-f|--format", directory: "--chdir" },
    operands: fixesWhen("--fix"),
  },
  // Scanners: what they are pointed at may be a folder, an image or a URL.
  ...each("semgrep trivy gitleaks trufflehog grype syft snyk checkov osv-scanner", TASK),
];

export const BUILDERS: readonly ProgramModel[] = [
  ...RUNNERS,
  ...each("gcc|cc|gcc-* g++|c++|g++-* clang clang++ gfortran nvcc", {
    ...COMPILER,
    environment: commandVariables("CCACHE_PREFIX"),
  }),
  ...LINTERS,
  ...each("protoc buf sqlc", OPAQUE),
  {
    names: ["ccache", "sccache"],
    syntax: "posix",
    switches: "-C|--clear -s|--show-stats -z|--zero-stats",
    operands: "program",
  },
  {
    names: ["ast-grep"],
    openFlags: true,
    switches: "-i|--interactive -U|--update-all",
    options: { data: "-l|--lang -p|--pattern -r|--rewrite --globs --inline-rules", load: "-c|--config --rule" },
    operands: fixesWhen("-i", "-U"),
    subcommands: each("run scan", { openFlags: true, operands: fixesWhen("-i", "-U") }),
  },
  { names: ["pkg-config", "pkgconf"], ...OPEN },
  {
    names: ["hyperfine"],
    switches: "-N -i|--ignore-failure --show-output",
    options: {
      data: "-w|--warmup -r|--runs -m|--min-runs -M|--max-runs -n|--command-name --style -u|--time-unit",
      command: "-p|--prepare -s|--setup -c|--cleanup -C|--conclude -S|--shell",
      write: "--export-json --export-csv --export-markdown",
    },
    operands: "command",
  },
];
