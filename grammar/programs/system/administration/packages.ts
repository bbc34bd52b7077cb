import type { ProgramModel, Use } from "../../model.js";
import { all, type Behaviour, each, OPEN, SETTINGS_FILE, unseen, valued, WRITES_HERE } from "../../shorthand.js";

/** A package's name, its file, or the URL of that. */
const SYSTEM_PACKAGE: Use[] = [
  { as: "word" },
  { as: "url", match: "^(?:https?|ftp)://.*" },
  { as: "load", match: String.raw`.*\.(?:deb|rpm|apk|snap|flatpak|rb|pkg\.tar\.\w+)$`, except: "://" },
];

/** Installing and removing run the packages' own scripts. */
const CHANGES: Behaviour = { opaque: true, operands: all(SYSTEM_PACKAGE) };
const ASKS: Behaviour = { openFlags: true, operands: "name" };

/** A manager whose other subcommands all change what is installed. */
function manager(names: string, queries: string, more: Behaviour = {}): ProgramModel[] {
  return each(names, { ...CHANGES, ...more, subcommands: [...each(queries, ASKS), ...(more.subcommands ?? [])] });
}

const APT_SETTING: Use[] = [
  { as: "word" },
  { as: "command", match: "^[^=]*(?:Invoke|Pre-Install-Pkgs|Dir::Bin|Proxy-?Auto-?Detect)[^=]*=(.+)" },
  { as: "command", match: "=--(?:pre-invoke|post-invoke|status-logger)=(.+)" },
  { as: "url", match: "::Proxy[^=]*=(.+://.+)" },
];

const APT = manager("apt|apt-get aptitude nala", "list search show showsrc policy depends rdepends changelog check", {
  switches: "-f|--fix-broken -q|--quiet -s|--simulate|--dry-run -y|--yes|--assume-yes --purge",
  options: { word: "-t|--target-release" },
  flags: [...valued("-o|--option", APT_SETTING), ...valued("-c|--config-file", SETTINGS_FILE)],
  environment: { APT_CONFIG: SETTINGS_FILE },
  subcommands: [
    ...each("download source", { ...OPEN, effects: [WRITES_HERE] }),
    ...each("install reinstall remove purge autoremove update upgrade dist-upgrade full-upgrade clean", CHANGES),
  ],
});

const CHANGES_KEYS: Behaviour = {
  openFlags: true,
  operands: "guess",
  effects: [{ as: "write", value: "/etc/apt/trusted.gpg" }],
};

const DPKG_UNPACKS = ["-x", "-X", "-R", "-e"];

const DPKG = each("dpkg dpkg-deb", {
  openFlags: true,
  switches: `-b|--build -c|--contents -e|--control -i|--install -I|--info -l|--list -L|--listfiles -P|--purge -r|--remove
    -R|--raw-extract -s|--status -S|--search -x|--extract -X|--vextract --configure --unpack`,
  options: { command: "--post-invoke --pre-invoke --status-logger", write: "--log" },
  operands: [
    { use: [...SYSTEM_PACKAGE, { as: "read", tree: true, when: ["-b"] }] },
    ...all([...SYSTEM_PACKAGE, { as: "write", within: true, when: [...DPKG_UNPACKS, "-b"] }]),
  ],
  opaque: ["-i", "-P", "-r", "--configure", "--unpack"],
});

const brew: ProgramModel[] = manager(
  "brew",
  "list|ls info|abv search deps uses leaves outdated config doctor|dr desc shellenv cat log options tap-info",
  {
    subcommands: [
      ...each("uninstall|remove|rm install reinstall upgrade update|up tap untap cleanup bundle", CHANGES),
      { names: ["services"], ...OPEN },
      ...each("ruby irb sh", { operands: "guess", openFlags: true, effects: [unseen("code")] }),
    ],
  },
);

/** The operating system's package managers. */
export const PACKAGE_PROGRAMS: readonly ProgramModel[] = [
  ...APT,
  ...DPKG,
  ...brew,
  ...each("apt-cache apt-file dpkg-query", ASKS),
  { names: ["apt-mark"], ...OPEN },
  { names: ["dpkg-reconfigure"], ...CHANGES },
  ...each("add-apt-repository|apt-add-repository", {
    openFlags: true,
    operands: all(["word", { as: "url", match: String.raw`(https?://\S+)` }]),
    effects: [{ as: "write", value: "/etc/apt/sources.list.d", within: true }],
  }),
  {
    names: ["apt-key"],
    ...OPEN,
    options: { url: "--keyserver", edit: "--keyring" },
    subcommands: [{ names: ["add"], ...CHANGES_KEYS, operands: "load" }, ...each("adv del", CHANGES_KEYS)],
  },
  ...manager("dnf|dnf5|microdnf yum zypper", "list search|se info|if provides repolist repoquery check-update", {
    flags: valued("-c|--config", SETTINGS_FILE),
  }),
  {
    names: ["rpm"],
    openFlags: true,
    switches: "-e|--erase -F|--freshen -i|--install -q|--query -U|--upgrade -V|--verify",
    options: { command: "--pipe" },
    // A macro may hold shell text or Lua.
    flags: valued("-D|--define -E|--eval", ["data", { as: "code", match: String.raw`%\(|%\{lua` }]),
    operands: all(SYSTEM_PACKAGE),
    opaque: ["-e", "-F", "-i", "-U"],
  },
  ...manager("apk", "info list search policy version", { options: { url: "-X|--repository" } }),
  ...each("pacman yay paru", {
    ...CHANGES,
    switches: "-Q|--query -R|--remove -S|--sync -U|--upgrade",
    flags: valued("--config --hookdir", SETTINGS_FILE),
  }),
  ...manager("snap", "list info find services logs changes connections version", {
    subcommands: [{ names: ["run"], syntax: "posix", operands: "module" }],
  }),
  ...manager("flatpak", "list info search remotes", {
    subcommands: [{ names: ["run"], opaque: true, options: { command: "--command" }, operands: "guess" }],
  }),
  ...manager("port pkg winget choco scoop mas", "list search info installed outdated"),
  ...each("emerge nix-env xbps-install opkg softwareupdate", CHANGES),
  { names: ["installer"], syntax: "single-dash", ...CHANGES, options: { load: "-pkg|-package", name: "-target" } },
];
