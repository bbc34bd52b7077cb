import type { ProgramModel, Use } from "../model.js";
import { each, optional, unseen, valued } from "../shorthand.js";

/** Given a folder, it compares files in it even without `-r`. */
const COMPARED: Use[] = [{ as: "read", tree: ["-r"], within: true }];
const PATCH_LEAVES_FILE = ["--dry-run", "-o"];

export const COMPARISON_PROGRAMS: readonly ProgramModel[] = [
  ...each("diff|gdiff|colordiff zdiff bzdiff xzdiff", {
    switches: `-a|--text -b|--ignore-space-change -B|--ignore-blank-lines -c -d|--minimal -e|--ed -E|--ignore-tab-expansion
      -f -H|--speed-large-files -i|--ignore-case --ignore-file-name-case --no-ignore-file-name-case -l|--paginate
      --left-column -n|--rcs -N|--new-file --no-dereference --normal -p|--show-c-function -P|--unidirectional-new-file
      -q|--brief -r|--recursive -s|--report-identical-files --strip-trailing-cr --suppress-blank-empty
      --suppress-common-lines -t|--expand-tabs -T|--initial-tab -u -v -w|--ignore-all-space -y|--side-by-side
      -Z|--ignore-trailing-space`,
    options: {
      data: `-C -D|--ifdef -F|--show-function-line --horizon-lines -I|--ignore-matching-lines -L|--label --palette
        -S|--starting-file --tabsize -U -W|--width -x|--exclude --line-format --old-line-format --new-line-format
        --unchanged-line-format --old-group-format --new-group-format --changed-group-format --unchanged-group-format`,
      load: "-X|--exclude-from",
    },
    flags: [...optional("--color --context --unified"), ...valued("--from-file --to-file", COMPARED)],
    numericFlags: true,
    operands: [{ use: COMPARED, many: true }],
  }),
  {
    names: ["diff3"],
    switches: `-3|--easy-only -a|--text -A|--show-all -e|--ed -E|--show-overlap -i -m|--merge --strip-trailing-cr
      -T|--initial-tab -x|--overlap-only -X`,
    options: { data: "-L|--label", command: "--diff-program" },
    operands: "read",
  },
  {
    names: ["sdiff"],
    switches: `-a|--text -b|--ignore-space-change -B|--ignore-blank-lines -d|--minimal -E|--ignore-tab-expansion
      -H|--speed-large-files -i|--ignore-case -l|--left-column -s|--suppress-common-lines --strip-trailing-cr
      -t|--expand-tabs -W|--ignore-all-space -Z|--ignore-trailing-space`,
    options: {
      data: "-I|--ignore-matching-lines --tabsize -w|--width",
      write: "-o|--output",
      command: "--diff-program",
    },
    operands: "read",
  },
  ...each("cmp zcmp", {
    switches: "-b|--print-bytes -h -l|--verbose -s|--quiet|--silent -x -z",
    options: { data: "-i|--ignore-initial -n|--bytes" },
    operands: [{ use: "read" }, { use: "read" }, { use: "data", many: true }],
  }),
  {
    names: ["comm"],
    switches: "-1 -2 -3 --check-order --nocheck-order -i --total -z|--zero-terminated",
    options: { data: "--output-delimiter" },
    operands: "read",
  },
  { names: ["wdiff"], operands: "read" },
  ...each("icdiff difft", { operands: [{ use: { as: "read", tree: true }, many: true }] }),
  {
    names: ["diffstat"],
    switches: "-b -C -k -l -m -q -s -t -u",
    options: { data: "-f -p -w", write: "-o" },
    operands: "read",
  },
  {
    names: ["patch", "gpatch"],
    switches: `-b|--backup --backup-if-mismatch --no-backup-if-mismatch --binary -c|--context --dry-run|-C|--check -e|--ed
      -E|--remove-empty-files -f|--force --follow-symlinks -l|--ignore-whitespace -n|--normal -N|--forward --posix
      -R|--reverse -s|--silent|--quiet -t|--batch -T|--set-time -u|--unified -v --verbose -Z|--set-utc`,
    options: {
      data: `-D|--ifdef -F|--fuzz -g|--get -p|--strip --quoting-style --read-only --reject-format -V|--version-control
        -z|--suffix`,
      read: "-i|--input",
      write: "-o|--output -r|--reject-file",
      directory: "-d|--directory",
    },
    flags: [...optional("--merge"), ...valued("-B|--prefix -Y|--basename-prefix", unseen("write"))],
    operands: [
      {
        use: [
          "read",
          { as: "write", unless: PATCH_LEAVES_FILE },
          // A patch that does not fit leaves both behind.
          { as: "write", value: "{}.orig", unless: [...PATCH_LEAVES_FILE, "-z"] },
          { as: "write", value: "{}.rej", unless: [...PATCH_LEAVES_FILE, "-r"] },
          { as: "write", value: "{}{-z}" },
        ],
      },
      { use: "read" },
    ],
    // Without an operand, the patch says which files it changes.
    effects: [
      unseen("read", { unless: ["operand"] }),
      unseen("write", { unless: ["operand", ...PATCH_LEAVES_FILE] }),
      { as: "write", value: ".", within: true, unless: ["operand", ...PATCH_LEAVES_FILE] },
    ],
  },
];
