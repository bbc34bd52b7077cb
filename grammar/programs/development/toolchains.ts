// Tools that build, test or check a project by its own code and settings.
import type { ProgramModel } from "../model.js";
import { each, OPAQUE, TASK, valued } from "../shorthand.js";

const TEST_RUNNERS = "ginkgo nose2 behat codecept busted k6 maestro detox";

const BUILDERS = `xcodegen tuist msbuild|MSBuild qmake|qmake6 xmake premake5 platformio|pio idf.py west arduino-cli
  iverilog vvp verilator nasm yasm rebar3 gleam shards trunk cross wails tauri hardhat truffle forge vitepress docusaurus
  eleventy gatsby zola sass lessc templ swag wire mockery stringer controller-gen oapi-codegen openapi-generator
  openapi-generator-cli orval pybabel pdoc sphinx-apidoc sphinx-autobuild cython mypyc nuitka cibuildwheel manim quarto
  marimo scrapy tensorboard deepspeed accelerate snakemake nextflow godot cmake-format cue jsonnet git-cliff`;

/** Each loads plug-ins or settings that the project names. */
const CHECKERS = `treefmt nixfmt nixpkgs-fmt alejandra statix deadnix stylua luacheck selene taplo swiftformat swift-format
  ktlint detekt checkstyle pmd spotless google-java-format scalafmt scalafix standardrb brakeman erb_lint|erblint reek
  srb hlint ormolu fourmolu ocamlformat csharpier oxfmt publint attw jscpd cspell sqlfluff djlint pyupgrade radon
  deptry interrogate pytype nbstripout revive errcheck ineffassign gocyclo gci golines benchstat buildifier
  cpplint include-what-you-use gcov gcovr lcov genhtml llvm-cov llvm-profdata grcov xcbeautify xcpretty
  kubeconform kubeval kube-linter kube-score tfsec terrascan terraform-docs cfn-lint conftest promtool spectral redocly
  mdformat rumdl mdl yamlfmt editorconfig-checker dotenv-linter checkmake rector phpcbf phpmd`;

/** A language's own tool, which also takes code in a word. */
const evaluating = (names: string, flags: string): ProgramModel[] =>
  each(names, { ...OPAQUE, flags: valued(flags, "code"), stdin: { as: "code", unless: ["operand"] } });

export const TOOLCHAINS: readonly ProgramModel[] = [
  ...each(TEST_RUNNERS, OPAQUE),
  ...each(BUILDERS, OPAQUE),
  ...each(CHECKERS, OPAQUE),
  ...evaluating("clojure|clj bb iex racket", "-e|--eval"),
  ...each("ghc|runghc", { ...OPAQUE, syntax: "single-dash", options: { code: "-e", write: "-o" } }),
  { names: ["crystal"], ...TASK, subcommands: [{ names: ["eval"], operands: "code", stdin: "code" }] },
  ...each("nix-build nix-instantiate", { ...OPAQUE, options: { code: "-E|--expr", write: "-o|--out-link" } }),
  {
    names: ["foreman", "honcho"],
    ...TASK,
    subcommands: [{ names: ["run"], syntax: "posix", opaque: true, operands: "program" }],
  },
  { names: ["wait-on"], openFlags: true, operands: "guess" },
];
