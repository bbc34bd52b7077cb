import type { ProgramModel } from "../model.js";
import {
  all,
  type Behaviour,
  commandVariables,
  each,
  OPAQUE,
  OPEN,
  valued,
  WRITES_HERE,
  WRITES_WITHIN,
} from "../shorthand.js";

const TOOLCHAIN = { use: "word", takes: "^\\+" } as const;

/** Compiling runs build scripts and macros. */
const COMPILES = {
  opaque: true,
  options: {
    word: "-p|--package --exclude --bin --example --test --bench --target --profile --registry --branch --tag --rev",
    data: "--version|--vers -F|--features -j|--jobs --message-format -E|--filterset --token",
    name: "--path",
    url: "--git --index",
  },
  flags: valued("--target-dir --root", WRITES_WITHIN),
  operands: "word",
} as const;

const changing = (...files: string[]): Behaviour => ({
  ...OPEN,
  switches: "--dry-run",
  options: {
    url: "--git --index",
    word: "-p|--package -F|--features --rename --registry --branch --tag --rev --target",
    name: "--path",
  },
  effects: files.map((value) => ({ as: "write", value, unless: ["--dry-run"] })),
});

const cargo: ProgramModel = {
  names: ["cargo"],
  switches: "-q|--quiet -v|--verbose -V -h --list --locked --offline --frozen",
  options: { directory: "-C", data: "--color -Z --explain", load: "--manifest-path" },
  flags: valued("--config", ["word", { as: "code", match: "runner|wrapper|linker|rustc|rustdoc|credential|alias" }]),
  environment: commandVariables("RUSTC RUSTC_WRAPPER RUSTC_WORKSPACE_WRAPPER"),
  operands: [TOOLCHAIN],
  subcommands: [
    ...each(
      `build|b check|c test|t bench clippy doc|d fix rustc rustdoc install package publish nextest zigbuild expand miri
        llvm-cov tarpaulin insta udeps binstall`,
      COMPILES,
    ),
    ...each("run|r xtask make", { ...COMPILES, operands: "guess" }),
    {
      names: ["watch"],
      ...OPAQUE,
      options: { command: "-s|--shell" },
      flags: valued("-x|--exec", { as: "command", value: "cargo {}" }),
    },
    { names: ["fmt"], ...OPEN, switches: "--check --all", effects: [{ ...WRITES_HERE, unless: ["--check"] }] },
    { names: ["clean"], ...OPEN, flags: valued("--target-dir", { as: "delete", tree: true }) },
    ...each("new init", {
      openFlags: true,
      options: { data: "--name --edition --vcs" },
      operands: [{ use: WRITES_WITHIN, default: "." }],
    }),
    ...each("add remove|rm", changing("Cargo.toml", "Cargo.lock")),
    ...each("update generate-lockfile", changing("Cargo.lock")),
    { names: ["vendor"], openFlags: true, options: { load: "-s|--sync" }, operands: all(WRITES_WITHIN, "vendor") },
    ...each(
      `fetch tree metadata search info pkgid locate-project uninstall yank
        owner login logout version help audit deny outdated machete`,
      { ...OPEN, options: { url: "--git --index" } },
    ),
  ],
};

export const RUST: readonly ProgramModel[] = [
  cargo,
  {
    names: ["rustup"],
    switches: "-q|--quiet -v|--verbose -V -h",
    operands: [TOOLCHAIN],
    subcommands: [
      { names: ["run"], syntax: "posix", switches: "--install", operands: [{ use: "word" }, { use: "program" }] },
      ...each(
        "show update install uninstall default toolchain target component override which check doc self set",
        OPEN,
      ),
    ],
  },
  {
    names: ["rustc"],
    opaque: true,
    options: { write: "-o", data: "--edition --crate-type --crate-name --target --cfg --print --explain -A -W -D" },
    flags: [
      ...valued("--out-dir", WRITES_WITHIN),
      ...valued("-C|--codegen", ["data", { as: "command", match: "^linker=(.+)" }]),
    ],
    operands: [TOOLCHAIN, ...all("read")],
  },
  {
    names: ["rustfmt"],
    switches: "--check --backup -l|--files-with-diff -q|--quiet -v|--verbose -V --unstable-features --skip-children",
    options: { data: "--edition --style-edition --emit --color --config", load: "--config-path" },
    operands: [TOOLCHAIN, ...all(["read", { as: "write", unless: ["--check"] }])],
  },
];
