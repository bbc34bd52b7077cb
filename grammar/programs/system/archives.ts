import type { OperandSlot, ProgramModel, Use } from "../model.js";
import { excluding, listing, optional, READ_LIST, unseen, valued, varying } from "../shorthand.js";

const NAME_HERE = String.raw`^(?:\./)?([^/]+)$`;

const TAR_ADDS = ["-c", "-r", "-u", "-A"];
const TAR_UNPACKS = { when: ["-x"], unless: ["-O", "--to-command"] };
const TAR_MEMBER: Use[] = [
  { as: "name" },
  { as: "read", tree: true, under: "-C", when: [...TAR_ADDS, "-d"] },
  { as: "delete", tree: true, under: "-C", when: ["--remove-files"] },
  { as: "write", within: true, under: "-C", ...TAR_UNPACKS },
  // BSD's tar takes the members of another archive.
  { as: "read", match: "^@@?(.+)", under: "-C", when: TAR_ADDS },
];
const TAR_RENAMES: Use[] = [{ as: "data", unless: ["-x"] }, unseen("write", TAR_UNPACKS)];

const UNZIP_ONLY_SHOWS = ["-c", "-l", "-p", "-t", "-v", "-z", "-Z"];
/** zip adds its extension to a name that has none. */
const zipArchive = (as: "read" | "edit"): Use[] => [{ as }, { as, value: "{}.zip", except: "\\.[^/]*$|^-$" }];

const SEVEN_ZIP_ADDS: OperandSlot[] = [
  { use: ["edit", { as: "edit", value: "{}.7z", except: "\\.[^/]*$" }] },
  {
    use: [{ as: "read", tree: true }, unseen("read", { match: "^@" }), { as: "delete", tree: true, when: ["-s"] }],
    many: true,
    default: ".",
  },
];
const ARCHIVE_THEN_MEMBERS: OperandSlot[] = [{ use: "read" }, { use: "name", many: true }];

export const ARCHIVE_PROGRAMS: readonly ProgramModel[] = [
  {
    names: ["tar", "gtar", "gnutar", "bsdtar"],
    syntax: "bundled",
    switches: `-A|--catenate|--concatenate -c|--create -d|--diff|--compare --delete -r|--append -t|--list -u|--update
      -x|--extract|--get --test-label -a|--auto-compress --acls --anchored -B|--read-full-records --check-device
      --clamp-mtime --delay-directory-restore --disable-copyfile --exclude-backups --exclude-caches --exclude-caches-all
      --exclude-caches-under --exclude-vcs --exclude-vcs-ignores --force-local --full-time -G|--incremental
      -h|--dereference --hard-dereference -i|--ignore-zeros --ignore-case --ignore-command-error --ignore-failed-read
      -j|-y|--bzip2 -J|--xz -k|--keep-old-files --keep-directory-symlink --keep-newer-files -l|--check-links --lz4 --lzip
      --lzma --lzop -m|--touch -M|--multi-volume -n|--seek --no-acls --no-anchored --no-auto-compress --no-check-device
      --no-fflags --no-ignore-case --no-mac-metadata --no-null --no-overwrite-dir --no-recursion --no-same-owner
      --no-same-permissions --no-seek --no-selinux --no-unquote --no-wildcards --no-wildcards-match-slash --no-xattrs
      --null --numeric-owner -o -O|--to-stdout --old-archive|--portability --one-file-system --overwrite --overwrite-dir
      -p|--preserve-permissions|--same-permissions -P|--absolute-names --posix -q -R|--block-number --recursion
      --recursive-unlink --remove-files --restrict --preserve-order|--same-order -S|--sparse --same-owner --selinux
      --show-defaults --show-omitted-dirs --show-transformed-names|--show-stored-names --skip-old-files -U|--unlink-first
      --unquote --utc -v|--verbose --verbatim-files-from -w|--interactive|--confirmation -W|--verify --wildcards
      --wildcards-match-slash --xattrs -z|--gzip|--gunzip|--ungzip -Z|--compress|--uncompress --zstd`,
    options: {
      data: `-b|--blocking-factor --exclude-ignore --exclude-ignore-recursive --exclude-tag --exclude-tag-all
        --exclude-tag-under --gid --gname --group --hole-detection --include -K|--starting-file
        --level --mode --mtime -N|--newer|--after-date --newer-mtime --options --owner --pax-option
        --quoting-style --record-size --sort --sparse-version --strip-components --suffix --uid
        --uname -V|--label --warning --xattrs-exclude --xattrs-include`,
      load: "-X|--exclude-from --group-map --owner-map",
      edit: "-g|--listed-incremental --volno-file",
      write: "--index-file",
      command:
        "-F|--info-script|--new-volume-script -I|--use-compress-program --rmt-command --rsh-command --to-command",
    },
    flags: [
      ...valued("--exclude", ["data", excluding(NAME_HERE, "--anchored", "--no-wildcards")]),
      ...optional("--atime-preserve --backup --checkpoint --occurrence --totals"),
      ...optional("--one-top-level", { as: "write", within: true, under: "-C" }),
      // To BSD's tar, `-H` and `-L` are switches, and `-s` is `--transform`.
      ...varying("-H|--format -L|--tape-length"),
      ...varying("-s", TAR_RENAMES),
      ...valued("--transform|--xform", TAR_RENAMES),
      ...valued("-f|--file", [
        { as: "read", unless: ["-c"] },
        { as: "write", when: [...TAR_ADDS, "--delete"] },
        { as: "host", match: "^([\\w.@-]+):", unless: ["--force-local"] },
      ]),
      ...valued("-C|--directory|--cd", ["name", { as: "write", within: true, ...TAR_UNPACKS }]),
      ...valued("--add-file", TAR_MEMBER),
      ...valued("--checkpoint-action", ["data", { as: "command", match: "^exec=(.+)" }]),
      ...valued("-T|--files-from", [
        "load",
        unseen("read", { when: TAR_ADDS }),
        unseen("delete", { when: ["--remove-files"] }),
      ]),
    ],
    operands: [{ use: TAR_MEMBER, many: true }],
    effects: [
      { as: "write", value: ".", within: true, when: ["-x"], unless: [...TAR_UNPACKS.unless, "-C"] },
      unseen("write", { when: ["-P"], unless: [...TAR_ADDS, "-t", "-d"] }),
      unseen("delete", { when: ["--recursive-unlink"] }),
      { as: "read", value: ".", within: true, under: "-C", when: ["-d"], unless: ["operand"] },
    ],
    environment: { TAR_OPTIONS: unseen("command"), TAPE: "edit" },
  },
  {
    names: ["zip"],
    switches: `-0 -1 -2 -3 -4 -5 -6 -7 -8 -9 -@|--names-stdin -A -c -D|--no-dir-entries -e|--encrypt -f|--freshen
      -F -g|--grow -j|--junk-paths -J -k -m|--move -o -q|--quiet -r|--recurse-paths -R|--recurse-patterns -S
      -u|--update -v|--verbose -X -y|--symlinks -z --filesync --test`,
    options: {
      data: "-n|--suffixes -P|--password -s|--split-size -Z|--compression-method",
      name: "-b|--temp-path",
      write: "-O|--out|--output-file",
      command: "--unzip-command",
    },
    flags: [
      ...listing("-i|--include", ["data", { as: "load", match: "^@(.+)" }]),
      ...listing("-x|--exclude", ["data", { as: "load", match: "^@(.+)" }, excluding(NAME_HERE)]),
      // A second letter makes another flag: `-T` tests the archive, but `-TT` names the command to test it with.
      ...optional("-T", unseen("command")),
      ...optional("-d|--delete -l", unseen("edit", { except: "^[lq]$" })),
      ...valued("-t", ["data", unseen("edit", { match: "^t" })]),
    ],
    operands: [
      { use: zipArchive("edit") },
      {
        use: ["name", { as: "read", tree: ["-r"], unless: ["-d"] }, { as: "delete", tree: ["-r"], when: ["-m"] }],
        many: true,
      },
    ],
    effects: [unseen("read", { when: ["-@"] }), { as: "read", value: ".", tree: true, when: ["-R"] }],
    environment: { ZIPOPT: unseen("command") },
  },
  {
    names: ["unzip"],
    // After the archive, `-l` is a member's name, and the others are still unpacked.
    syntax: "posix",
    switches: "-1 -2 -a -b -B -c -C -D -f -j -K -l -L -M -n -o -p -q -t -T -u -U -v -V -W -X -z -Z -:",
    options: { data: "-I -O -P" },
    flags: [
      { names: ["-x"], value: "data", arity: "list", anywhere: true },
      { names: ["-d"], value: ["name", { as: "write", within: true, unless: UNZIP_ONLY_SHOWS }], anywhere: true },
    ],
    operands: [
      // It expands a quoted pattern by itself.
      { use: [...zipArchive("read"), { as: "read", match: "^([^*?[]*)[*?[]", value: "{}*" }] },
      { use: ["name", { as: "write", under: "-d", except: "^-", unless: UNZIP_ONLY_SHOWS }], many: true },
    ],
    effects: [
      { as: "write", value: ".", within: true, unless: [...UNZIP_ONLY_SHOWS, "-d"] },
      unseen("write", { when: ["-:"] }),
    ],
    environment: { UNZIP: unseen("write"), UNZIPOPT: unseen("write") },
  },
  {
    names: ["zipinfo"],
    switches: "-1 -2 -h -l -m -M -s -t -T -v -z",
    flags: listing("-x"),
    operands: ARCHIVE_THEN_MEMBERS,
  },
  { names: ["funzip"], operands: "read" },
  { names: ["rpm2cpio"], operands: "read" },
  {
    names: ["7z", "7za", "7zr", "7zz"],
    // Every switch has its value attached. `-sdel`, which deletes the sources, is one of the `-s` family.
    flags: [
      ...optional("-a -b -m -p -r -t -u -v -w -x -y"),
      ...optional("-s", unseen("write", { match: "^pf" })),
      ...optional("-i", unseen("read")),
      ...optional("-o", { as: "write", within: true }),
    ],
    subcommands: [
      { names: ["a"], operands: SEVEN_ZIP_ADDS },
      { names: ["u"], operands: SEVEN_ZIP_ADDS },
      ...["x", "e"].map((name) => ({
        names: [name],
        operands: ARCHIVE_THEN_MEMBERS,
        effects: [{ as: "write", value: ".", within: true, unless: ["-o"] } satisfies Use],
      })),
      { names: ["l"], operands: ARCHIVE_THEN_MEMBERS },
      { names: ["t"], operands: ARCHIVE_THEN_MEMBERS },
      { names: ["h"], operands: [{ use: { as: "read", tree: true }, many: true }] },
      { names: ["d"], operands: [{ use: "edit" }, { use: "name", many: true }] },
      { names: ["rn"], operands: [{ use: "edit" }, { use: "name", many: true }] },
    ],
  },
  {
    names: ["unrar"],
    flags: optional("-i -o -p -r -x -y"),
    subcommands: [
      ...["x", "e"].map((name) => ({
        names: [name],
        operands: [
          { use: "read" },
          { use: { as: "write", within: true }, many: true, default: "." },
        ] satisfies OperandSlot[],
      })),
      { names: ["l", "lb", "lt", "v", "t", "p"], operands: ARCHIVE_THEN_MEMBERS },
    ],
  },
  {
    names: ["cpio"],
    switches: `-0|--null -a|--reset-access-time -A|--append -B -c -d|--make-directories -f|--nonmatching -i|--extract
      -l|--link -L|--dereference -m|--preserve-modification-time --no-absolute-filenames --no-preserve-owner -o|--create
      -p|--pass-through --quiet --sparse -t|--list --to-stdout -u|--unconditional -v|--verbose -V|--dot`,
    options: { data: "-C|--io-size -H|--format -R|--owner", read: "-I", write: "-O", command: "--rsh-command" },
    flags: [
      ...valued("-F|--file", ["read", { as: "write", when: ["-o"] }]),
      ...valued("-E|--pattern-file", READ_LIST),
      ...valued("-D|--directory", { as: "write", within: true, when: ["-i"] }),
    ],
    operands: [{ use: ["name", { as: "write", within: true, when: ["-p"] }], many: true }],
    effects: [
      unseen("read", { when: ["-o", "-p"] }),
      { as: "write", value: ".", within: true, when: ["-i"], unless: ["-t", "--to-stdout", "-D"] },
      // Unlike tar, it honours absolute names in the archive.
      unseen("write", { when: ["-i"], unless: ["-t", "--to-stdout", "--no-absolute-filenames"] }),
    ],
  },
  {
    names: ["ar"],
    syntax: "bundled",
    switches: "-c -d -D -f -m -o -O -p -P -q -r -s -S -t -T -u -U -v -V -x",
    flags: valued("--output", { as: "write", within: true }),
    operands: [
      { use: ["read", { as: "write", when: ["-d", "-m", "-q", "-r", "-s"] }] },
      { use: ["name", { as: "read", when: ["-q", "-r"] }], many: true },
    ],
    effects: [{ as: "write", value: ".", within: true, when: ["-x"], unless: ["--output"] }],
  },
];
