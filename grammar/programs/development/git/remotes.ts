import type { OperandSlot, ProgramModel } from "../../model.js";
import { all, each, optional, valued, WRITES_WITHIN } from "../../shorthand.js";
import { MERGING, STRATEGY } from "./commits.js";
import { SETTING } from "./config.js";

const TRANSPORT = "-v|--verbose -q|--quiet --progress --no-progress -4|--ipv4 -6|--ipv6 --no-recurse-submodules";
const FETCHING = `${TRANSPORT} --all -a|--append --atomic -f|--force -t|--tags --no-tags -p|--prune --no-prune --dry-run
  -k|--keep --unshallow --update-shallow --set-upstream --show-forced-updates --no-show-forced-updates -h`;
const DEPTH = "--depth --shallow-since --shallow-exclude --filter -j|--jobs";
const FETCH_VALUES = `${DEPTH} --deepen --refmap -o|--server-option --negotiation-tip`;

const REMOTE_AND_REFS: readonly OperandSlot[] = [{ use: "repository" }, ...all("word")];

/** Subcommands that talk to other repositories, or pack this one for them. */
export const REMOTES: readonly ProgramModel[] = [
  {
    names: ["push"],
    overriddenBy: { operands: ["--all", "--mirror", "--tags", "--follow-tags"] },
    switches: `${TRANSPORT} --all|--branches --mirror -d|--delete --tags -n|--dry-run --porcelain -f|--force
      --no-force-with-lease --force-if-includes --no-force-if-includes --thin --no-thin -u|--set-upstream --prune
      --verify --no-verify --follow-tags --no-follow-tags --no-signed --atomic --no-atomic -h`,
    options: { repository: "--repo", command: "--receive-pack|--exec", data: "-o|--push-option --recurse-submodules" },
    flags: optional("--force-with-lease --signed"),
    operands: REMOTE_AND_REFS,
  },
  {
    names: ["fetch"],
    switches: `${FETCHING} -n -m|--multiple --prefetch -P|--prune-tags --write-fetch-head --no-write-fetch-head
      -u|--update-head-ok --refetch --negotiate-only --auto-maintenance|--auto-gc --no-auto-maintenance|--no-auto-gc
      --write-commit-graph --no-write-commit-graph --stdin --porcelain`,
    options: { data: FETCH_VALUES, command: "--upload-pack" },
    flags: optional("--recurse-submodules"),
    operands: [{ use: "repository" }, ...all(["word", { as: "repository", when: ["--multiple"] }])],
  },
  {
    names: ["pull"],
    switches: `${FETCHING} ${MERGING} --no-gpg-sign --no-rebase`,
    options: { data: `${FETCH_VALUES} ${STRATEGY}`, command: "--upload-pack" },
    flags: optional("--recurse-submodules -r|--rebase --log -S|--gpg-sign"),
    operands: REMOTE_AND_REFS,
  },
  {
    names: ["clone"],
    switches: `${TRANSPORT} --reject-shallow -n|--no-checkout --bare --mirror -l|--local --no-local --no-hardlinks
      -s|--shared --dissociate --single-branch --no-single-branch --tags --no-tags --shallow-submodules
      --no-shallow-submodules --also-filter-submodules --remote-submodules --sparse -h`,
    options: {
      data: `${DEPTH} --server-option --ref-format`,
      word: "-o|--origin -b|--branch --revision",
      name: "--reference --reference-if-able",
      load: "--template",
      url: "--bundle-uri",
      command: "-u|--upload-pack",
    },
    flags: [
      ...optional("--recurse-submodules|--recursive"),
      ...valued("-c|--config", SETTING),
      ...valued("--separate-git-dir", WRITES_WITHIN),
    ],
    operands: [{ use: "repository" }, { use: WRITES_WITHIN, default: "." }],
  },
  {
    names: ["ls-remote"],
    switches: "-q|--quiet -t|--tags -h|--heads|-b|--branches --refs --get-url --exit-code --symref",
    options: { data: "--sort -o|--server-option", command: "--upload-pack|--exec" },
    operands: REMOTE_AND_REFS,
  },
  {
    names: ["remote"],
    switches: "-v|--verbose -h",
    subcommands: [
      // A remote's name hides its address from then on, so the address counts where it is given.
      ...each("add set-url", {
        switches: "-f|--fetch --tags --no-tags --push --add --delete",
        options: { word: "-t|--track -m|--master" },
        flags: optional("--mirror"),
        operands: [{ use: "word" }, ...all("repository")],
      }),
      ...each("remove|rm rename set-head set-branches get-url show prune update", {
        switches: "-a|--auto -d|--delete --add --push --all -n|--dry-run -p|--prune",
        operands: "word",
      }),
    ],
  },
  {
    names: ["submodule"],
    switches: "-q|--quiet --cached --recursive -h",
    subcommands: [
      { names: ["foreach"], syntax: "posix", operands: "shell-words" },
      {
        names: ["add"],
        switches: "-f|--force --progress",
        options: { word: "-b|--branch --name", data: "--depth", name: "--reference" },
        operands: [{ use: "repository" }, { use: WRITES_WITHIN, default: "." }],
      },
      { names: ["set-url"], operands: [{ use: "word" }, { use: "repository" }] },
      ...each("status init deinit update set-branch summary sync absorbgitdirs", {
        switches: `-f|--force --all --init --remote -N|--no-fetch --checkout --rebase --merge --recommend-shallow
          --no-recommend-shallow --single-branch --progress -d|--default --files`,
        options: { data: `${DEPTH} -n|--summary-limit`, word: "-b|--branch", name: "--reference" },
        operands: "word",
      }),
    ],
  },
  {
    names: ["subtree"],
    switches: "-q|--quiet -d|--debug --squash --rejoin --ignore-joins",
    options: { word: "-P|--prefix -b|--branch --onto", data: "-m|--message --annotate" },
    subcommands: each("add merge split pull push", { operands: REMOTE_AND_REFS }),
  },
  {
    names: ["archive"],
    switches: "--worktree-attributes -v|--verbose -l|--list",
    options: {
      data: "--format --prefix --add-virtual-file --mtime",
      read: "--add-file",
      write: "-o|--output",
      repository: "--remote",
      command: "--exec",
    },
    numericFlags: true,
    operands: "word",
  },
  {
    names: ["bundle"],
    switches: "-q|--quiet --progress --all --branches --tags --remotes",
    subcommands: [
      {
        names: ["create"],
        options: { data: "--since" },
        numericFlags: true,
        operands: [{ use: "write" }, ...all("word")],
      },
      ...each("verify list-heads unbundle", { operands: [{ use: "load" }, ...all("word")] }),
    ],
  },
  {
    names: ["lfs"],
    subcommands: each(
      `install uninstall track untrack ls-files status env version fetch pull push checkout prune migrate lock unlock
        locks fsck`,
      { openFlags: true, operands: "word" },
    ),
  },
  { names: ["credential"], subcommands: each("fill approve reject", {}) },
  ...each("credential-store credential-cache credential-osxkeychain credential-manager credential-libsecret", {
    options: { edit: "--file", data: "--timeout" },
    operands: "word",
  }),
];
