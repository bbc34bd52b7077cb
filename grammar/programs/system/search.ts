import type { Condition, OperandSlot, ProgramModel, Use, Uses } from "../model.js";
import { all, type Behaviour, each, optional, SETTINGS_FILE, unseen, valued } from "../shorthand.js";

const RECURSIVE = ["-r", "-R", "-d"];

/** A filter that spells a file's name, or how it starts, picks those files out of the tree. */
const soughtFiles = (condition: Condition): Uses => [
  "data",
  { as: "read", match: String.raw`^(?:\*\*/)?([\w.-]+)$`, value: "**/{}", ...condition },
  { as: "read", match: String.raw`^(?:\*\*/)?([\w.-]+)\*`, value: "**/{}*", ...condition },
];

const HANDED_FILES: readonly Use[] = [
  { as: "guess", match: String.raw`^\^?\\?(\.[\w-]+)\$?$`, when: ["-x", "-X"] },
  { as: "guess", match: String.raw`^\^?([\w-]+)\$?$`, when: ["-x", "-X"] },
];

const grep: Behaviour = {
  switches: `-a|--text -b|--byte-offset -c|--count -E|--extended-regexp -F|--fixed-strings -G|--basic-regexp
    -h|--no-filename -H|--with-filename -i|-y|--ignore-case --no-ignore-case -I -J -l|--files-with-matches
    -L|--files-without-match --line-buffered --mmap -n|--line-number --no-group-separator -o|--only-matching -O -p
    -P|--perl-regexp -q|--quiet|--silent -r|--recursive -R|--dereference-recursive -s|--no-messages -S -T|--initial-tab
    -u -U|--binary -v|--invert-match -V -w|--word-regexp -x|--line-regexp -z|--null-data -Z|--null`,
  options: {
    data: `-A|--after-context -B|--before-context --binary-files -C|--context -d|--directories -D|--devices -e|--regexp
      --exclude --exclude-dir --group-separator --include-dir --label -m|--max-count`,
    read: "-f|--file",
    load: "--exclude-from",
  },
  flags: [...optional("--color|--colour"), ...valued("--include", soughtFiles({ when: RECURSIVE }))],
  numericFlags: true,
  operands: [
    { use: "data", unless: ["-e", "-f"] },
    { use: { as: "read", tree: RECURSIVE }, many: true, when: RECURSIVE, default: "." },
    { use: "read", many: true, unless: RECURSIVE },
  ],
};

/** These search the working directory when they get no path and no input. */
const searchedTrees = (listing: readonly string[]): OperandSlot[] => [
  { use: { as: "read", tree: true }, many: true, unless: ["stdin", ...listing], default: "." },
  { use: ["name", { as: "read", tree: true, unless: listing }], many: true, when: ["stdin", ...listing] },
];

export const SEARCH_PROGRAMS: readonly ProgramModel[] = [
  ...each("grep|egrep|fgrep|ggrep bzgrep xzgrep zstdgrep pdfgrep", grep),
  {
    names: ["zgrep", "zegrep", "zfgrep"],
    ...grep,
    // It looks for `notes.gz` when given `notes`.
    operands: [
      { use: "data", unless: ["-e", "-f"] },
      ...all([
        { as: "read", tree: ["-r"] },
        { as: "read", value: "{}.gz", except: "\\.t?gz$|^-$" },
      ]),
    ],
  },
  {
    names: ["rgrep"],
    ...grep,
    operands: [{ use: "data", unless: ["-e", "-f"] }, ...all({ as: "read", tree: true }, ".")],
  },
  {
    names: ["rg", "ripgrep"],
    switches: `-.|--hidden -0|--null -a|--text --auto-hybrid-regex -b|--byte-offset --binary --block-buffered -c|--count
      --column --count-matches --crlf --debug -F|--fixed-strings --files -l|--files-with-matches --files-without-match
      --glob-case-insensitive -h -H|--with-filename --heading -i|--ignore-case -I|--no-filename --ignore
      --ignore-file-case-insensitive --include-zero --json -L|--follow --line-buffered --max-columns-preview --messages
      --mmap --multiline-dotall -n|--line-number -N|--no-line-number --no-binary --no-column --no-config
      --no-context-separator --no-crlf --no-encoding --no-fixed-strings --no-follow --no-heading --no-hidden --no-ignore
      --no-ignore-dot --no-ignore-exclude --no-ignore-files --no-ignore-global --no-ignore-messages --no-ignore-parent
      --no-ignore-vcs --no-json --no-messages --no-mmap --no-multiline --no-pcre2 --no-pcre2-unicode --no-pre
      --no-require-git --no-search-zip --no-stats --no-text --no-trim --no-unicode --null-data -o|--only-matching
      --one-file-system -p|--pretty -P|--pcre2 --passthru|--passthrough --pcre2-version -q|--quiet -s|--case-sensitive
      -S|--smart-case --sort-files --stats --stop-on-nonmatch --trace --trim --type-list -u|--unrestricted -U|--multiline
      -v|--invert-match -V --vimgrep -w|--word-regexp -x|--line-regexp -z|--search-zip`,
    options: {
      data: `-A|--after-context -B|--before-context -C|--context --color --colors --context-separator
        -d|--max-depth|--maxdepth --dfa-size-limit -e|--regexp -E|--encoding --engine --field-context-separator
        --field-match-separator --generate --hyperlink-format -j|--threads -m|--max-count
        -M|--max-columns --max-filesize --path-separator --pre-glob -r|--replace --regex-size-limit --sort --sortr
        -t|--type -T|--type-not --type-add --type-clear`,
      read: "-f|--file",
      load: "--ignore-file",
      command: "--hostname-bin",
    },
    flags: [
      ...valued("-g|--glob --iglob", soughtFiles({ unless: ["--files"] })),
      // The preprocessor gets each file's name, so `--pre rm` deletes them all.
      ...valued("--pre", ["command", unseen("command")]),
    ],
    operands: [{ use: "data", unless: ["-e", "-f", "--files"] }, ...searchedTrees(["--files", "--type-list"])],
    environment: { RIPGREP_CONFIG_PATH: SETTINGS_FILE },
  },
  {
    names: ["ag"],
    switches: `-0|--null -a|--all-types -c|--count --color --nocolor --column -f|--follow -F|--fixed-strings -H|--heading
      --noheading --group --nogroup --break --nobreak --filename --nofilename --hidden -i|--ignore-case
      -l|--files-with-matches -L|--files-without-matches -n|--norecurse --numbers --nonumbers -o|--only-matching
      -Q|--literal -r|-R|--recurse -s|--case-sensitive -S|--smart-case --silent --stats -t|--all-text -u|--unrestricted
      -U|--skip-vcs-ignores -v|--invert-match --vimgrep -w|--word-regexp -z|--search-zip --cc --cpp --css --go --html
      --java --js --json --markdown --php --python --ruby --rust --shell --ts --yaml`,
    options: {
      data: "-A -B -C --depth -g -G|--file-search-regex --ignore --ignore-dir -m|--max-count -W|--width",
      load: "-p|--path-to-ignore",
      command: "--pager",
    },
    flags: optional("--after --before --context"),
    operands: [{ use: "data", unless: ["-g"] }, ...searchedTrees(["-g"])],
  },
  {
    names: ["ack", "ack-grep"],
    switches: `-1 -c|--count --color --nocolor --column -f -h|--no-filename -H|--with-filename --heading --noheading
      -i|--ignore-case -k|--known-types -l|--files-with-matches -L|--files-without-matches -n|--no-recurse -o --print0
      -Q|--literal -r|-R|--recurse -s -S|--smart-case --sort-files -v|--invert-match -w|--word-regexp`,
    options: {
      data: "-A|--after-context -B|--before-context -C -g --ignore-dir --ignore-file -m|--max-count --match -t|--type -T",
      command: "--pager",
    },
    operands: [{ use: "data", unless: ["-f", "-g", "--match"] }, ...searchedTrees(["-f", "-g"])],
  },
  {
    names: ["fd", "fdfind"],
    switches: `-0|--print0 -1 -a|--absolute-path -F|--fixed-strings -g|--glob -h -H|--hidden -i|--ignore-case -I|--no-ignore
      -l|--list-details -L|--follow --no-hidden --no-ignore-parent --no-ignore-vcs --no-require-git
      --one-file-system|--mount|--xdev -p|--full-path --prune -q|--quiet --regex -s|--case-sensitive --show-errors
      -u|--unrestricted -V`,
    options: {
      data: `--and --batch-size -c|--color --changed-before|--older --changed-within|--newer -d|--max-depth|--maxdepth
        -e|--extension -E|--exclude --exact-depth --format -j|--threads --max-results --min-depth -o|--owner
        --path-separator -S|--size -t|--type`,
      name: "--search-path",
      load: "--ignore-file",
      directory: "--base-directory",
    },
    flags: [...optional("--hyperlink --strip-cwd-prefix"), ...valued("-x|--exec -X|--exec-batch", "program")],
    operands: [
      // A pattern that spells one name hands those files to the command.
      { use: ["data", ...HANDED_FILES] },
      { use: "name", many: true },
    ],
    // The command also gets the names that were found.
    effects: [unseen("command", { when: ["-x", "-X"] })],
  },
  {
    names: ["mdfind"],
    syntax: "single-dash",
    switches: "-0 -count -interpret -literal -live",
    options: { data: "-attr -name -s", name: "-onlyin" },
    operands: "data",
  },
];
