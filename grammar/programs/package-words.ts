// Which words of a call name packages to install or run.

export const REGISTRIES = ["npm", "pip", "cargo", "go", "gem"] as const;
export type Registry = (typeof REGISTRIES)[number];

export interface PackageWords {
  registry: Registry;
  /** The subcommands that come first: `"tool install|upgrade"`. `*` is any word. */
  after?: string;
  /** Which of the operands after those are packages. */
  operands?: "all" | "first";
  /** With one of these flags, none is. */
  unless?: readonly string[];
  /** Only the operands that this regex finds. */
  match?: string;
  /** The operand stands for npm's `create-` package. */
  starter?: boolean;
  /** Flags whose value is a package. */
  flags?: readonly string[];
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
const uvx = (after: string): PackageWords => ({ ...runs("pip", after, "--from"), flags: ["--from", ...UV_WITH] });
const pip = (before = ""): PackageWords => installs("pip", `${before} install|download|wheel`, "--editable");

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
      installs("pip", "add"),
      pip("pip"),
      installs("pip", "tool install|upgrade", "--from", ...UV_WITH),
      uvx("tool run"),
      { registry: "pip", after: "run", flags: UV_WITH },
    ],
    uvx: [uvx("")],
    pipx: [
      installs("pip", "install|upgrade", "--preinstall"),
      installs("pip", "inject *"),
      pip("runpip *"),
      runs("pip", "run", "--spec"),
    ],
    poetry: [installs("pip", "add|update"), installs("pip", "self add")],
    pipenv: [installs("pip", "install|update", "-e", "--editable")],
    pdm: [installs("pip", "add|update", "-e", "--editable")],
    rye: [installs("pip", "add|install", "--git", "--url")],

    cargo: [{ ...installs("cargo", "add|install|binstall", "--git", "--path"), unless: ["--git", "--path"] }],
    go: [installs("go", "get|install"), runs("go", "run"), installs("go", "mod download")],
    gem: [installs("gem", "install|update"), runs("gem", "exec", "--gem", "-g")],
    bundle: [installs("gem", "add", "--git")],
  } satisfies Record<string, PackageWords[]>),
);
