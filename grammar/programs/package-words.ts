// Which words of a call name packages to install or run.

export const REGISTRIES = ["npm", "pip", "cargo", "go", "gem"] as const;
export type Registry = (typeof REGISTRIES)[number];

export interface PackageWords {
  registry: Registry;
  /** The subcommands that come first: `"tool install|upgrade"`. `*` is any word. */
  after?: string;
  /** Which of the operands after those are packages. With `lists`, each is a file that lists some. */
  operands?: "all" | "first" | "lists";
  /** With one of these flags, none is. */
  unless?: readonly string[];
  /** Only the operands that this regex finds. */
  match?: string;
  /** The operand stands for npm's `create-` package. */
  starter?: boolean;
  /** Flags whose value is a package. */
  flags?: readonly string[];
  /** Flags whose value is a file that lists packages. */
  lists?: readonly string[];
}

const installs = (registry: Registry, after: string, ...flags: string[]): PackageWords => ({
  registry,
  after,
  operands: "all",
  flags,
});

/** The first operand is the package, unless a flag names the one that holds that program. */
const runs = (registry: Registry, after: string, ...flags: string[]): PackageWords => ({
  registry,
  after,
  operands: "first",
  flags,
  unless: flags,
});

const npx = (after: string): PackageWords => runs("npm", after, "--package");
const CREATES: PackageWords = { ...runs("npm", "init|create"), starter: true };

const UV_WITH = ["--with", "--with-editable"];
const REQUIREMENTS = ["-r", "--requirement", "--requirements", "--with-requirements", "--requirements-from-script"];
const listing = (words: PackageWords): PackageWords => ({ ...words, lists: REQUIREMENTS });
const uvx = (after: string): PackageWords =>
  listing({ ...runs("pip", after, "--from"), flags: ["--from", ...UV_WITH] });
const pip = (before = ""): PackageWords => listing(installs("pip", `${before} install|download|wheel`, "--editable"));

export const PACKAGE_WORDS: ReadonlyMap<string, readonly PackageWords[]> = new Map(
  Object.entries({
    npm: [installs("npm", "install|install-test|update|link"), npx("exec"), CREATES],
    npx: [npx("")],
    pnpm: [installs("npm", "add|install|update"), npx("dlx"), CREATES],
    yarn: [
      ...["add|update", "global add|upgrade", "workspace * add|up|upgrade"].map((after) => installs("npm", after)),
      npx("dlx"),
      CREATES,
    ],
    bun: [installs("npm", "add|install|update"), npx("x"), CREATES],
    bunx: [npx("")],
    deno: [
      installs("npm", "add|install"),
      ...["run|serve", ""].map((after) => ({ ...runs("npm", after), match: "^(?:npm|jsr):" })),
      runs("npm", "x"),
    ],

    pip: [pip()],
    uv: [
      listing(installs("pip", "add")),
      { registry: "pip", after: "pip sync", operands: "lists" },
      pip("pip"),
      listing(installs("pip", "tool install|upgrade", "--from", ...UV_WITH)),
      uvx("tool run"),
      listing({ registry: "pip", after: "run", flags: UV_WITH }),
    ],
    uvx: [uvx("")],
    pipx: [
      installs("pip", "install|upgrade", "--preinstall"),
      listing(installs("pip", "inject *")),
      pip("runpip *"),
      runs("pip", "run", "--spec"),
    ],
    poetry: [installs("pip", "add|update"), installs("pip", "self add")],
    pipenv: [listing(installs("pip", "install|update", "-e", "--editable"))],
    pdm: [installs("pip", "add|update", "-e", "--editable")],
    rye: [installs("pip", "add|install", "--git", "--url")],

    cargo: [{ ...installs("cargo", "add|install|binstall", "--git", "--path"), unless: ["--git", "--path"] }],
    go: [installs("go", "get|install"), runs("go", "run"), installs("go", "mod download")],
    gem: [{ ...installs("gem", "install|update"), lists: ["--file", "-g"] }, runs("gem", "exec", "--gem", "-g")],
    bundle: [installs("gem", "add", "--git")],
  } satisfies Record<string, PackageWords[]>),
);
