import type { ProgramModel } from "../model.js";
import { all, each, fixesWhen, OPAQUE, OPEN, READS_WITHIN, valued, WRITES_HERE, WRITES_WITHIN } from "../shorthand.js";

const NAMES_A_TOOL = "-(?:toolexec|exec|extld|vettool)[= ]([^]+)";

const BUILD_FLAGS = [
  ...valued("-tags -mod -p -buildmode -covermode -coverpkg -gcflags -asmflags -compiler -installsuffix -pgo", "data"),
  ...valued("-ldflags", ["data", { as: "code", match: "-extld" }]),
  ...valued("-modfile -overlay", "load"),
  ...valued("-toolexec -exec -vettool", "command"),
  ...valued("-o", "write"),
];

const BUILDS = {
  openFlags: true,
  switches: "-a -n -v -x -race -cover -trimpath -work -json",
  flags: BUILD_FLAGS,
  operands: "word",
} as const;

const go: ProgramModel = {
  names: ["go"],
  syntax: "single-dash",
  options: { directory: "-C" },
  environment: {
    GOFLAGS: { as: "command", match: NAMES_A_TOOL },
    GOPROXY: { as: "url", split: ",", match: "^https?://.*" },
  },
  subcommands: [
    ...each("install vet", BUILDS),
    { names: ["build"], ...BUILDS, effects: [{ ...WRITES_HERE, unless: ["-o"] }] },
    ...each("get fix clean", { ...BUILDS, effects: [WRITES_HERE] }),
    { names: ["list"], ...BUILDS, options: { data: "-f" } },
    {
      names: ["test"],
      ...BUILDS,
      opaque: true,
      options: {
        data: "-run -skip -bench -benchtime -fuzz -fuzztime -list -count -timeout -parallel -cpu -shuffle -vet",
        write: "-coverprofile -cpuprofile -memprofile -blockprofile -mutexprofile -trace",
      },
    },
    { names: ["run"], ...BUILDS, opaque: true, operands: "script" },
    { names: ["generate"], ...BUILDS, opaque: true, options: { data: "-run -skip" } },
    { names: ["tool"], opaque: true, operands: [{ use: "word" }, ...all("guess")] },
    { names: ["fmt"], switches: "-n -x", operands: "word", effects: [WRITES_HERE] },
    {
      names: ["env"],
      switches: "-json -changed -u -w",
      operands: all(["word", { as: "command", match: `^GOFLAGS=.*${NAMES_A_TOOL}` }]),
    },
    ...each("mod work", {
      ...OPEN,
      subcommands: each("init edit tidy use sync vendor", { ...OPEN, effects: [WRITES_HERE] }),
    }),
    ...each("doc version help telemetry", OPEN),
  ],
};

export const GO: readonly ProgramModel[] = [
  go,
  ...each("gofmt goimports gofumpt", {
    syntax: "single-dash",
    switches: "-d -e -l -s -w -v -extra -format-only",
    options: { data: "-r -local -lang -srcdir", write: "-cpuprofile" },
    operands: all([READS_WITHIN, { ...WRITES_WITHIN, when: ["-w"] }]),
  }),
  {
    names: ["golangci-lint"],
    options: { load: "-c|--config" },
    subcommands: [
      {
        names: ["run"],
        openFlags: true,
        switches: "--fix -n|--new",
        options: {
          data: "-E|--enable -D|--disable --enable-only --timeout --build-tags --new-from-rev --out-format -j|--concurrency",
          load: "--new-from-patch",
        },
        operands: fixesWhen("--fix"),
      },
      { names: ["fmt"], openFlags: true, operands: all([READS_WITHIN, WRITES_WITHIN], ".") },
      ...each("linters formatters config cache version help migrate", OPEN),
    ],
  },
  ...each("staticcheck govulncheck gopls gosec golint deadcode", {
    openFlags: true,
    syntax: "single-dash",
    switches: "-w|-write",
    options: { write: "-out -logfile" },
    operands: all(["word", { ...WRITES_WITHIN, when: ["-w"] }]),
  }),
  { names: ["mockgen"], ...OPAQUE, syntax: "single-dash", options: { read: "-source", write: "-destination" } },
  ...each("gotestsum goreleaser dlv air", {
    ...OPAQUE,
    syntax: "single-dash",
    options: { data: "-run -format" },
  }),
];
