import type { ProgramModel, Use } from "../../model.js";
import { all, each, LOADS_HERE, LOADS_WITHIN, optional, valued, WRITES_HERE, WRITES_WITHIN } from "../../shorthand.js";
import { LOG } from "./history.js";

const PATHSPEC_FILE = "--pathspec-from-file";
const SWITCHING = `-q|--quiet --progress --no-progress -m|--merge --no-recurse-submodules -h`;
const BRANCHING = `${SWITCHING} -f|--force -d|--detach --guess --no-guess --no-track --overwrite-ignore
  --no-overwrite-ignore --ignore-other-worktrees`;
const RESTORING = `-2|--ours -3|--theirs -p|--patch --overlay --no-overlay --ignore-skip-worktree-bits
  --pathspec-file-nul`;

const APPLIES: Use = { ...WRITES_HERE, unless: ["--check", "--stat", "--numstat", "--summary", "--cached"] };

/** Git expands these itself, at any depth. */
const WILDCARD = "[*?]|^:";

/** What a subcommand does to the files that its pathspecs name. */
function pathspecs(use: Use): Use[] {
  return [{ as: "word" }, { ...use, except: WILDCARD }, { ...use, match: WILDCARD, value: ".", within: true }];
}

const STASHES: Use[] = [LOADS_HERE, WRITES_HERE];

const STASHING = {
  switches: `-p|--patch -S|--staged -k|--keep-index --no-keep-index -u|--include-untracked --no-include-untracked
    -a|--all -q|--quiet --index --pathspec-file-nul -h`,
  options: { data: "-m|--message", load: PATHSPEC_FILE },
} as const;

/** Subcommands that act on the index and the checked-out files. Which tracked files they move is out of sight. */
export const WORKTREE: readonly ProgramModel[] = [
  {
    names: ["status"],
    switches: `-s|--short -b|--branch --show-stash --long -v|--verbose -z|--null --no-column --ahead-behind
      --no-ahead-behind --renames --no-renames -h`,
    flags: optional("--porcelain -u|--untracked-files --ignore-submodules --ignored --column -M|--find-renames"),
    operands: "word",
    effects: [LOADS_HERE],
  },
  {
    names: ["add", "stage"],
    switches: `-n|--dry-run -v|--verbose -i|--interactive -p|--patch -e|--edit -f|--force -u|--update --renormalize
      -N|--intent-to-add -A|--all|--no-ignore-removal --no-all|--ignore-removal --refresh --ignore-errors
      --ignore-missing --sparse --no-warn-embedded-repo --pathspec-file-nul -h`,
    options: { data: "--chmod", load: PATHSPEC_FILE },
    // Only a path that leads out of this folder adds to what is read.
    operands: all(["word", { ...LOADS_WITHIN, except: String.raw`^(?!\.\.|/)` }]),
    effects: [LOADS_HERE],
  },
  {
    names: ["rm"],
    switches: "-n|--dry-run -q|--quiet --cached -f|--force -r --ignore-unmatch --sparse --pathspec-file-nul -h",
    flags: valued(PATHSPEC_FILE, ["load", { as: "delete", unknown: true, unless: ["--cached", "-n"] }]),
    // Only tracked files go, so a folder is not removed whole.
    operands: all(pathspecs({ as: "delete", within: ["-r"], unless: ["--cached", "-n"] })),
    // It checks them for changes first.
    effects: [LOADS_HERE],
  },
  {
    names: ["mv"],
    switches: "-v|--verbose -n|--dry-run -f|--force -k --sparse -h",
    operands: [...all("source"), { use: "destination" }],
    transfer: { kind: "move", tree: true },
    effects: [LOADS_HERE],
  },
  {
    names: ["checkout"],
    switches: `${BRANCHING} ${RESTORING} -l`,
    options: { word: "-b -B --orphan", data: "--conflict", load: PATHSPEC_FILE },
    flags: optional("-t|--track --recurse-submodules"),
    operands: "word",
    // An operand may be a branch or a path.
    effects: [LOADS_HERE, { ...WRITES_HERE, unless: ["-b", "-B", "--orphan"] }],
  },
  {
    names: ["switch"],
    switches: `${BRANCHING} --discard-changes`,
    options: { word: "-c|--create -C|--force-create --orphan", data: "--conflict" },
    flags: optional("-t|--track --recurse-submodules"),
    operands: "word",
    effects: [LOADS_HERE, WRITES_HERE].map((use) => ({ ...use, when: ["-f", "--discard-changes", "-m"] })),
  },
  {
    names: ["restore"],
    switches: `${SWITCHING} ${RESTORING} -S|--staged -W|--worktree --ignore-unmerged`,
    options: { word: "-s|--source", data: "--conflict", load: PATHSPEC_FILE },
    flags: optional("--recurse-submodules"),
    operands: all([...pathspecs({ ...WRITES_WITHIN, unless: ["-S"] }), { ...WRITES_WITHIN, when: ["-W"] }]),
  },
  {
    names: ["reset"],
    switches: `-q|--quiet --refresh --no-refresh --mixed --soft --hard --merge --keep -p|--patch -N|--intent-to-add
      --no-recurse-submodules --pathspec-file-nul -h`,
    options: { load: PATHSPEC_FILE },
    flags: optional("--recurse-submodules"),
    operands: "word",
    effects: [{ ...WRITES_HERE, when: ["--hard", "--merge", "--keep"] }],
  },
  {
    names: ["clean"],
    switches: "-q|--quiet -n|--dry-run -f|--force -i|--interactive -d -x -X -h",
    options: { data: "-e|--exclude" },
    operands: "word",
    effects: [{ ...WRITES_HERE, unless: ["-n"] }],
  },
  {
    names: ["stash"],
    ...STASHING,
    operands: "word",
    effects: STASHES,
    subcommands: [
      ...each("push pop apply branch", { operands: "word", effects: STASHES }),
      ...each("drop clear store", { operands: "word" }),
      { names: ["save"], operands: "data", effects: STASHES },
      { names: ["create"], operands: "data", effects: [LOADS_HERE] },
      ...each("list show", { ...LOG, switches: `${LOG.switches} --only-untracked` }),
    ],
  },
  {
    names: ["apply"],
    switches: `--no-add --stat --numstat --summary --check --index -N|--intent-to-add --cached --apply -3|--3way --ours
      --theirs --union -z --ignore-space-change --ignore-whitespace -R|--reverse --unidiff-zero --reject --allow-overlap
      -v|--verbose -q|--quiet --inaccurate-eof --recount --allow-empty --binary --unsafe-paths -h`,
    options: { data: "--exclude --include -p -C --whitespace", write: "--build-fake-ancestor" },
    flags: valued("--directory", WRITES_WITHIN),
    operands: "load",
    effects: [
      LOADS_HERE,
      APPLIES,
      { ...WRITES_HERE, when: ["--apply"] },
      { as: "write", unknown: true, when: ["--unsafe-paths"] },
    ],
  },
  {
    names: ["worktree"],
    switches: "-f|--force -v|--verbose -q|--quiet -h",
    subcommands: [
      {
        names: ["add"],
        switches: `-d|--detach --checkout --no-checkout --lock --orphan --track --no-track --guess-remote
          --no-guess-remote --relative-paths`,
        options: { word: "-b -B", data: "--reason" },
        operands: [{ use: WRITES_WITHIN }, { use: "word" }],
      },
      { names: ["remove"], operands: all({ as: "delete", within: true }) },
      { names: ["move"], operands: [{ use: { as: "delete", within: true } }, { use: WRITES_WITHIN }] },
      ...each("list lock unlock prune repair", {
        switches: "--porcelain -z -n|--dry-run",
        options: { data: "--reason --expire" },
        operands: "name",
      }),
    ],
  },
  {
    names: ["sparse-checkout"],
    switches: "--cone --no-cone --sparse-index --no-sparse-index --stdin --skip-checks",
    subcommands: each("init list set add reapply disable check-rules", { operands: "word" }),
  },
  {
    names: ["init"],
    switches: "--bare -q|--quiet -h",
    options: { word: "-b|--initial-branch", data: "--object-format --ref-format", load: "--template" },
    flags: [...optional("--shared"), ...valued("--separate-git-dir", WRITES_WITHIN)],
    operands: [{ use: WRITES_WITHIN, default: "." }],
  },
  {
    names: ["mergetool"],
    switches: "-y|--no-prompt --prompt -g|--gui --no-gui --tool-help",
    options: { word: "-t|--tool" },
    operands: "word",
  },
];
