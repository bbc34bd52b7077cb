import type { ProgramModel } from "../../model.js";
import { all, each, LOADS_HERE, optional, valued, WRITES_HERE, WRITES_WITHIN } from "../../shorthand.js";

/** A subcommand that takes only refs, pathspecs and inert values. */
function onNames(name: string, switches: string, values?: string, attached?: string): ProgramModel {
  return {
    names: [name],
    switches,
    operands: "word",
    ...(values && { options: { word: values } }),
    ...(attached && { flags: optional(attached, "word") }),
  };
}

/** Low-level subcommands, and upkeep of the object store. */
export const PLUMBING: readonly ProgramModel[] = [
  onNames(
    "rev-parse",
    `--verify -q|--quiet --sq --sq-quote --not --symbolic --symbolic-full-name --all --revs-only --no-revs --flags
      --no-flags --git-dir --absolute-git-dir --git-common-dir --is-inside-git-dir --is-inside-work-tree
      --is-bare-repository --is-shallow-repository --show-cdup --show-prefix --show-toplevel --show-ref-format
      --show-superproject-working-tree --shared-index-path --local-env-vars --end-of-options`,
    "--git-path --resolve-git-dir --default --prefix --path-format --glob --exclude --since --until --disambiguate",
    "--short --abbrev-ref --branches --tags --remotes --show-object-format",
  ),
  {
    ...onNames(
      "ls-files",
      `-z -t -v -f -c|--cached -d|--deleted -m|--modified -o|--others -i|--ignored -s|--stage -k|--killed --directory
        --eol --no-empty-directory -u|--unmerged --resolve-undo --exclude-standard --full-name --recurse-submodules
        --error-unmatch --debug --deduplicate --sparse`,
    ),
    options: { data: "-x|--exclude --exclude-per-directory --with-tree --format", load: "-X|--exclude-from" },
    flags: optional("--abbrev"),
    effects: [{ ...LOADS_HERE, when: ["-m", "--eol"] }],
  },
  onNames(
    "ls-tree",
    "-d -r -t -z -l|--long --name-only --name-status --object-only --full-name --full-tree",
    "--format",
    "--abbrev",
  ),
  onNames("merge-base", "-a|--all --octopus --independent --is-ancestor --fork-point"),
  onNames(
    "merge-tree",
    "--write-tree --trivial-merge --messages --no-messages -z --name-only --allow-unrelated-histories --stdin --quiet",
    "--merge-base -X|--strategy-option",
  ),
  {
    ...onNames(
      "describe",
      "--contains --debug --all --tags --long --first-parent --exact-match --always",
      "--candidates --match --exclude",
      "--abbrev --dirty --broken",
    ),
    effects: [{ ...LOADS_HERE, when: ["--dirty", "--broken"] }],
  },
  onNames("name-rev", "--name-only --tags --all --stdin --annotate-stdin --no-undefined --always", "--refs --exclude"),
  onNames(
    "show-ref",
    "--tags --heads|--branches --verify --exists --head -d|--dereference -q|--quiet",
    undefined,
    "-s|--hash --abbrev --exclude-existing",
  ),
  onNames(
    "show-branch",
    `-a|--all -r|--remotes --list --no-name --current --sha1-name --merge-base --independent --topo-order --topics
      --sparse --date-order --no-color`,
    undefined,
    "--color --more -g|--reflog",
  ),
  onNames("cherry", "-v|--verbose", undefined, "--abbrev"),
  onNames("check-ignore", "-q|--quiet -v|--verbose --stdin -z -n|--non-matching --no-index"),
  onNames("check-attr", "-a|--all --cached --stdin -z", "--source"),
  onNames("check-ref-format", "--branch --normalize --allow-onelevel --no-allow-onelevel --refspec-pattern"),
  onNames("check-mailmap", "--stdin"),
  onNames("count-objects", "-v|--verbose -H|--human-readable"),
  onNames("symbolic-ref", "-q|--quiet -d|--delete --short --recurse --no-recurse", "-m"),
  onNames("update-ref", "-d --no-deref -z --stdin --create-reflog", "-m"),
  {
    ...onNames(
      "update-index",
      `-q --ignore-submodules --add --replace --remove --unmerged --refresh --really-refresh --assume-unchanged
      --no-assume-unchanged --skip-worktree --no-skip-worktree --info-only --force-remove -z --stdin --index-info
      --unresolve -g|--again --ignore-missing --verbose --split-index --no-split-index --untracked-cache
      --no-untracked-cache --fsmonitor --no-fsmonitor`,
      "--cacheinfo --chmod --index-version",
    ),
    // Before it writes the index, it compares any file that changed too lately for its time to tell.
    effects: [LOADS_HERE],
  },
  {
    ...onNames(
      "read-tree",
      "--empty -v -m --trivial --aggressive --reset -u -i -n|--dry-run --no-sparse-checkout -q|--quiet",
    ),
    options: { word: "--prefix", write: "--index-output" },
    effects: [{ ...WRITES_HERE, when: ["-u"], unless: ["-n"] }],
  },
  {
    ...onNames(
      "checkout-index",
      "-a|--all -f|--force -q|--quiet -n|--no-create -u|--index -z --stdin --temp",
      "--stage",
    ),
    flags: valued("--prefix", WRITES_WITHIN),
    effects: [{ ...WRITES_HERE, unless: ["--prefix"] }],
  },
  onNames("write-tree", "--missing-ok", "--prefix"),
  onNames("mktree", "-z --missing --batch"),
  {
    ...onNames("commit-tree", "--no-gpg-sign"),
    options: { word: "-p", data: "-m", read: "-F" },
    flags: optional("-S|--gpg-sign"),
  },
  { ...onNames("hash-object", "-w --stdin --no-filters --literally", "-t --path"), operands: "read" },
  {
    ...onNames("merge-file", "-p|--stdout --diff3 --zdiff3 --ours --theirs --union -q|--quiet", "--marker-size -L"),
    operands: [{ use: ["read", { as: "write", unless: ["-p"] }] }, ...all("read")],
  },
  {
    ...onNames(
      "interpret-trailers",
      "--in-place --trim-empty --only-trailers --only-input --unfold --parse --no-divider",
      "--where --if-exists --if-missing --trailer",
    ),
    operands: all(["read", { as: "write", when: ["--in-place"] }]),
  },
  onNames("patch-id", "--stable --unstable --verbatim"),
  onNames("stripspace", "-s|--strip-comments -c|--comment-lines"),
  onNames("verify-commit", "-v|--verbose --raw"),
  onNames("verify-tag", "-v|--verbose --raw", "--format"),
  onNames("verify-pack", "-v|--verbose -s|--stat-only"),
  onNames("var", "-l"),
  onNames("version", "--build-options"),
  onNames("help", "-a|--all -g|--guides -c|--config -m|--man -v|--verbose"),
  onNames(
    "fsck",
    `-v|--verbose --unreachable --dangling --no-dangling --tags --root --cache --reflogs --no-reflogs --full --no-full
      --connectivity-only --strict --lost-found --progress --no-progress --name-objects`,
  ),
  onNames(
    "gc",
    "-q|--quiet --no-prune --cruft --no-cruft --aggressive --auto --force --keep-largest-pack",
    undefined,
    "--prune",
  ),
  onNames("prune", "-n|--dry-run -v|--verbose --progress", "--expire"),
  onNames("prune-packed", "-n|--dry-run -q|--quiet"),
  onNames("pack-refs", "--all --prune --no-prune --auto"),
  onNames(
    "repack",
    "-a -A --cruft -d -f -F -n -q|--quiet -l|--local -b|--write-bitmap-index -k|--keep-unreachable -m|--write-midx",
    "--cruft-expiration --unpack-unreachable --window --window-memory --depth --threads --max-pack-size -g|--geometric",
  ),
  {
    names: ["maintenance"],
    switches: "--auto --quiet",
    options: { word: "--task --schedule --scheduler" },
    subcommands: each("run start stop register unregister", {}),
  },
  { names: ["rerere"], subcommands: each("clear forget diff status remaining gc", { operands: "word" }) },
  ...each("fast-export fast-import", {
    switches: "--all --no-data --full-tree --anonymize --force --quiet --stats --done",
    options: {
      data: "--progress --signed-tags --refspec --date-format",
      write: "--export-marks",
      load: "--import-marks",
    },
    operands: "word",
  }),
];
