import type { FlagModel, ProgramModel } from "../model.js";
import {
  all,
  EDITS_PROFILES,
  each,
  OPAQUE,
  OPEN,
  PACKAGE,
  programOrScript,
  RUN_PACKAGE,
  TASK,
  valued,
  WRITES_HERE,
  WRITES_WITHIN,
} from "../shorthand.js";

const INDEXES = "-i|--index-url --extra-index-url";
const INSTALL_FLAGS: readonly FlagModel[] = [
  ...valued("-r|--requirement|--requirements -c|--constraint|--constraints -f|--find-links", [
    { as: "load", except: "^https?://" },
    { as: "url", match: "^https?://.*" },
  ]),
  ...valued("-e|--editable", PACKAGE),
  ...valued("-t|--target --prefix --root -d|--dest -w|--wheel-dir", WRITES_WITHIN),
];

/** Installing runs each package's build script. */
const INSTALLS = { opaque: true, operands: all(PACKAGE) } as const;

const PIP_SUBCOMMANDS: readonly ProgramModel[] = [
  ...each("install download wheel", {
    ...INSTALLS,
    switches: "-U|--upgrade --user --break-system-packages --system --no-deps --force-reinstall --dry-run --pre",
    options: {
      url: INDEXES,
      write: "--report",
      word: "--python-version --platform --implementation --abi --upgrade-strategy --progress-bar --root-user-action",
      data: "--no-binary --only-binary",
    },
    flags: INSTALL_FLAGS,
  }),
  { names: ["uninstall"], ...OPEN, switches: "-y|--yes", options: { load: "-r|--requirement" } },
  ...each("list show freeze check inspect index search cache config debug hash tree help", {
    ...OPEN,
    options: { url: INDEXES },
  }),
];

const pip: ProgramModel = {
  names: ["pip", "pip3", "pip2", "pip3.*"],
  switches: `-q|--quiet -v|--verbose -V -h --isolated --require-virtualenv --no-input --no-cache-dir --no-color
    --disable-pip-version-check`,
  options: {
    url: "--proxy",
    word: "--python --trusted-host",
    data: "--retries --timeout --exists-action --use-feature",
    name: "--cache-dir",
    load: "--cert --client-cert",
    write: "--log",
  },
  environment: { PIP_INDEX_URL: "url", PIP_EXTRA_INDEX_URL: { as: "url", split: " " } },
  subcommands: PIP_SUBCOMMANDS,
};

const UV_GLOBAL = {
  switches: `-q|--quiet -v|--verbose -n|--no-cache --offline --no-progress --no-config --native-tls --managed-python
    --no-managed-python --no-python-downloads --preview -h -V`,
  options: {
    directory: "--directory",
    name: "--project --cache-dir",
    load: "--config-file",
    data: "--color",
    word: "-p|--python --allow-insecure-host",
  },
  flags: valued("--index --default-index -i|--index-url --extra-index-url", { as: "url", match: "^(?:[\\w-]+=)?(.+)" }),
  environment: { UV_INDEX_URL: "url", UV_DEFAULT_INDEX: "url", UV_EXTRA_INDEX_URL: { as: "url", split: " " } },
} as const;

const UV_RUN_SWITCHES = `--all-extras --no-dev --dev --only-dev --all-groups --no-default-groups --no-editable --exact
  --no-env-file --isolated --active --no-sync --locked --frozen --all-packages --no-project --no-index -U|--upgrade
  --reinstall --refresh --no-build --no-binary --no-build-isolation --no-sources --compile-bytecode -m|--module
  -s|--script --gui-script`;
const UV_RUN_FLAGS: readonly FlagModel[] = [
  ...valued("-w|--with --with-editable --from", RUN_PACKAGE),
  ...valued("--env-file --with-requirements -c|--constraints --overrides", "load"),
  ...valued(
    `--extra --no-extra --group --no-group --only-group --package -P|--upgrade-package --reinstall-package
      --refresh-package --resolution --prerelease --exclude-newer --index-strategy --link-mode --python-platform
      -C|--config-setting`,
    "word",
  ),
];

const PROGRAM_OR_SCRIPT = programOrScript("pyw?|pyz");

const uvRun: Omit<ProgramModel, "names"> = {
  language: "python",
  syntax: "posix",
  switches: UV_RUN_SWITCHES,
  flags: UV_RUN_FLAGS,
  operands: [
    { use: "script", when: ["--script", "--gui-script"] },
    ...PROGRAM_OR_SCRIPT.map((slot) => ({ ...slot, unless: ["--script", "--gui-script"] })),
  ],
};

const PUBLISHES = {
  openFlags: true,
  options: { url: "--publish-url --repository-url", data: "-u|--username -p|--password -t|--token -r|--repository" },
  operands: "send",
} as const;

const uv: ProgramModel = {
  names: ["uv", "astral-uv.uv"],
  ...UV_GLOBAL,
  subcommands: [
    { names: ["run"], ...uvRun },
    {
      names: ["tool"],
      subcommands: [
        { names: ["run"], ...uvRun },
        { names: ["install"], ...INSTALLS, flags: valued("-w|--with --with-editable --from", PACKAGE) },
        { names: ["update-shell"], ...EDITS_PROFILES },
        ...each("upgrade list uninstall dir", OPEN),
      ],
    },
    {
      names: ["pip"],
      subcommands: [
        ...PIP_SUBCOMMANDS,
        ...each("compile sync", { opaque: true, options: { write: "-o|--output-file" }, operands: "load" }),
      ],
    },
    ...each("add remove sync lock build version", {
      ...INSTALLS,
      flags: [...UV_RUN_FLAGS, ...valued("-r|--requirements", "load"), ...valued("--optional", "word")],
    }),
    { names: ["export"], ...OPEN, options: { write: "-o|--output-file" } },
    {
      names: ["venv"],
      openFlags: true,
      switches: "-c|--clear",
      operands: [{ use: [WRITES_WITHIN, { as: "delete", tree: true, when: ["--clear"] }], default: ".venv" }],
    },
    {
      names: ["init"],
      openFlags: true,
      options: { data: "--name --description --build-backend --vcs" },
      operands: [{ use: WRITES_WITHIN, default: "." }],
    },
    { names: ["publish"], ...PUBLISHES },
    {
      names: ["format"],
      ...OPEN,
      switches: "--check --diff",
      effects: [{ ...WRITES_HERE, unless: ["--check", "--diff"] }],
    },
    ...each("tree python cache self auth help", OPEN),
  ],
};

/** Project managers whose `run` starts a program inside the project's environment. */
const PROJECT_MANAGERS = each("poetry pipenv pdm hatch rye pixi", {
  ...TASK,
  options: { directory: "-C|--directory" },
  subcommands: [
    {
      names: ["run"],
      language: "python",
      syntax: "posix",
      options: { word: "-e|--environment" },
      operands: PROGRAM_OR_SCRIPT,
    },
    ...each("add install remove uninstall update sync lock", { ...INSTALLS, options: { word: "-G|--group --extras" } }),
    { names: ["publish"], ...PUBLISHES },
  ],
});

const CONDA_TARGET = { word: "-n|--name", name: "-p|--prefix" } as const;

export const PYTHON_PACKAGES: readonly ProgramModel[] = [
  pip,
  uv,
  {
    names: ["uvx"],
    ...UV_GLOBAL,
    ...uvRun,
    switches: `${UV_GLOBAL.switches} ${UV_RUN_SWITCHES}`,
    flags: [...UV_GLOBAL.flags, ...UV_RUN_FLAGS],
  },
  {
    names: ["pipx"],
    switches: "-q|--quiet -v|--verbose --global",
    options: { url: "-i|--index-url", word: "--python --pip-args" },
    subcommands: [
      {
        names: ["run"],
        syntax: "posix",
        switches: "--no-cache --path",
        flags: valued("--spec", RUN_PACKAGE),
        operands: PROGRAM_OR_SCRIPT,
      },
      ...each("install inject upgrade upgrade-all reinstall reinstall-all runpip", INSTALLS),
      { names: ["ensurepath"], ...EDITS_PROFILES },
      ...each("list uninstall uninstall-all environment", OPEN),
    ],
  },
  ...PROJECT_MANAGERS,
  {
    names: ["conda", "mamba", "micromamba"],
    options: CONDA_TARGET,
    subcommands: [
      {
        names: ["run"],
        syntax: "posix",
        switches: "--no-capture-output|--live-stream -v|--verbose",
        options: { directory: "--cwd" },
        operands: "module",
      },
      ...each("install create update|upgrade env", {
        ...INSTALLS,
        options: { load: "-f|--file" },
        flags: valued("-c|--channel", PACKAGE),
      }),
      ...each("remove|uninstall list search info activate deactivate clean config shell", OPEN),
      { names: ["init"], ...EDITS_PROFILES },
    ],
  },
  {
    names: ["twine"],
    subcommands: [
      { names: ["upload"], ...PUBLISHES },
      { names: ["check"], switches: "--strict", operands: "load" },
    ],
  },
  ...each("pip-compile pip-sync pip-audit", { ...OPAQUE, options: { write: "-o|--output-file", url: INDEXES } }),
];
