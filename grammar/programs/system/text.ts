import type { ProgramModel } from "../model.js";
import { all, each, OPEN, optional, READ_LIST, valued, varying } from "../shorthand.js";

const PUBLIC_VARIABLE = "^(?:CI|EDITOR|HOME|HOSTNAME|LANG|LOGNAME|NODE_ENV|PATH|PORT|PWD|SHELL|TERM|TMPDIR|TZ|USER)$";

/** Filters that read their operands and print. */
export const TEXT_PROGRAMS: readonly ProgramModel[] = [
  {
    names: ["cat", "gcat"],
    switches: `-A|--show-all -b|--number-nonblank -e -E|--show-ends -l -n|--number -s|--squeeze-blank -t -T|--show-tabs -u
      -v|--show-nonprinting`,
    operands: "read",
  },
  { names: ["tac", "gtac"], switches: "-b|--before -r|--regex", options: { data: "-s|--separator" }, operands: "read" },
  { names: ["rev"], switches: "-0|--zero", operands: "read" },
  {
    names: ["head", "ghead"],
    switches: "-q|--quiet|--silent -v|--verbose -z|--zero-terminated",
    options: { data: "-c|--bytes -n|--lines" },
    numericFlags: true,
    operands: "read",
  },
  {
    names: ["tail", "gtail"],
    switches: "-f -F -q|--quiet|--silent -r --retry -v|--verbose -z|--zero-terminated",
    options: { data: "-b -c|--bytes -n|--lines --max-unchanged-stats --pid -s|--sleep-interval" },
    flags: optional("--follow"),
    numericFlags: true,
    operands: [{ use: { as: "read", except: "^\\+\\d+[bcl]?f?$" }, many: true }],
  },
  {
    names: ["nl"],
    switches: "-p|--no-renumber",
    options: {
      data: `-b|--body-numbering -d|--section-delimiter -f|--footer-numbering -h|--header-numbering -i|--line-increment
        -l|--join-blank-lines -n|--number-format -s|--number-separator -v|--starting-line-number -w|--number-width`,
    },
    operands: "read",
  },
  {
    names: ["wc", "gwc"],
    switches: "-c|--bytes -l|--lines -L|--max-line-length -m|--chars -w|--words",
    options: { data: "--total" },
    flags: valued("--files0-from", READ_LIST),
    operands: "read",
  },
  {
    names: ["cut", "gcut"],
    switches: "--complement -n -s|--only-delimited -w -z|--zero-terminated",
    options: { data: "-b|--bytes -c|--characters -d|--delimiter -f|--fields --output-delimiter" },
    operands: "read",
  },
  {
    names: ["sort", "gsort"],
    switches: `-b|--ignore-leading-blanks -c -C -d|--dictionary-order --debug -f|--ignore-case -g|--general-numeric-sort
      -h|--human-numeric-sort -i|--ignore-nonprinting -m|--merge -M|--month-sort -n|--numeric-sort -r|--reverse
      -R|--random-sort -s|--stable -u|--unique -V|--version-sort -z|--zero-terminated --heapsort --mergesort --mmap
      --qsort --radixsort`,
    options: {
      data: "--batch-size -k|--key --parallel -S|--buffer-size --sort -t|--field-separator",
      write: "-o|--output",
      load: "--random-source",
      name: "-T|--temporary-directory",
      // Looks like tuning, but sort runs it.
      command: "--compress-program",
    },
    flags: [...optional("--check"), ...valued("--files0-from", READ_LIST)],
    numericFlags: true,
    operands: "read",
  },
  {
    names: ["uniq", "guniq"],
    switches: "-c|--count -d|--repeated -D -i|--ignore-case -u|--unique -z|--zero-terminated",
    options: { data: "-f|--skip-fields -s|--skip-chars -w|--check-chars" },
    flags: optional("--all-repeated --group"),
    numericFlags: true,
    operands: [{ use: "read" }, { use: "write" }],
  },
  {
    names: ["shuf", "gshuf"],
    switches: "-e|--echo -r|--repeat -z|--zero-terminated",
    options: { data: "-i|--input-range -n|--head-count", write: "-o|--output", load: "--random-source" },
    operands: [{ use: ["data", { as: "read", unless: ["-e"] }], many: true }],
  },
  {
    names: ["tr", "gtr"],
    syntax: "posix",
    switches: "-c|-C|--complement -d|--delete -s|--squeeze-repeats -t|--truncate-set1 -u",
    operands: "data",
  },
  {
    names: ["tee", "gtee"],
    switches: "-a|--append -i|--ignore-interrupts -p",
    flags: optional("--output-error"),
    // To tee, `-` is a file's name.
    operands: [{ use: ["write", { as: "write", match: "^-$", value: "./-" }], many: true }],
  },
  { names: ["sponge"], switches: "-a", operands: "write" },
  {
    names: ["paste"],
    switches: "-s|--serial -z|--zero-terminated",
    options: { data: "-d|--delimiters" },
    operands: "read",
  },
  {
    names: ["join"],
    switches: "--check-order --nocheck-order --header -i|--ignore-case -z|--zero-terminated",
    options: { data: "-1 -2 -a -e -j -o -t -v" },
    operands: "read",
  },
  {
    names: ["split", "gsplit"],
    switches: "-c -d -e|--elide-empty-files -u|--unbuffered --verbose -x",
    options: {
      data: "-a|--suffix-length --additional-suffix -b|--bytes -C|--line-bytes -l|--lines -n|--number -p -t|--separator",
      command: "--filter",
    },
    flags: optional("--numeric-suffixes --hex-suffixes"),
    numericFlags: true,
    operands: [{ use: "read" }, { use: { as: "write", value: "{}*" }, default: "x" }],
  },
  {
    names: ["csplit", "gcsplit"],
    switches: "-k|--keep-files -s|-q|--quiet|--silent --suppress-matched -z|--elide-empty-files",
    options: { data: "-b|--suffix-format -n|--digits" },
    flags: valued("-f|--prefix", { as: "write", value: "{}*" }),
    operands: [{ use: "read" }, { use: "data", many: true }],
    effects: [{ as: "write", value: "xx*", unless: ["-f"] }],
  },
  {
    names: ["fold"],
    switches: "-b|--bytes -c|--characters -s|--spaces",
    options: { data: "-w|--width" },
    numericFlags: true,
    operands: "read",
  },
  {
    names: ["fmt"],
    switches: "-c|--crown-margin -m -n -s|--split-only -t|--tagged-paragraph -u|--uniform-spacing",
    options: { data: "-d -g|--goal -l -w|--width" },
    flags: varying("-p|--prefix"),
    numericFlags: true,
    operands: "read",
  },
  ...each("expand unexpand", {
    switches: "-a|--all --first-only -i|--initial",
    options: { data: "-t|--tabs" },
    numericFlags: true,
    operands: "read",
  }),
  {
    names: ["pr"],
    switches: `-a|--across -c|--show-control-chars -d|--double-space -f|-F|--form-feed -J|--join-lines -m|--merge
      -r|--no-file-warnings -t|--omit-header -T|--omit-pagination -v|--show-nonprinting -1 -2 -3 -4 -5 -6 -7 -8 -9 -0`,
    options: {
      data: `--columns -D|--date-format -h|--header -l|--length -N|--first-line-number -o|--indent --pages -w|--width
        -W|--page-width`,
    },
    flags: optional("-e|--expand-tabs -i|--output-tabs -n|--number-lines -s|--separator -S|--sep-string"),
    operands: [{ use: { as: "read", except: "^\\+\\d+(?::\\d+)?$" }, many: true }],
  },
  {
    names: ["column"],
    switches: `-d|--table-noheadings -e|--table-header-repeat -J|--json -L|--keep-empty-lines -m|--table-maxout -n
      -t|--table -x|--fillrows`,
    options: {
      data: `-c|--output-width -C|--table-column -E|--table-noextreme -H|--table-hide -i|--tree-id
        -l|--table-columns-limit --table-name -N|--table-columns -o|--output-separator -O|--table-order -p|--tree-parent
        -r|--tree -R|--table-right -s|--separator -T|--table-truncate -W|--table-wrap`,
    },
    operands: "read",
  },
  {
    names: ["ptx"],
    switches: `-A|--auto-reference -f|--ignore-case -G|--traditional -O -r|--references -R|--right-side-refs
      -t|--typeset-mode -T`,
    options: {
      data: `-F|--flag-truncation --format -g|--gap-size -M|--macro-name -S|--sentence-regexp -w|--width
        -W|--word-regexp`,
      load: "-b|--break-file -i|--ignore-file -o|--only-file",
    },
    operands: [{ use: "read" }, { use: ["read", { as: "write", when: ["-G"] }], many: true }],
  },
  { names: ["tsort"], operands: "read" },
  {
    names: ["look"],
    switches: "-a|--alternative -b -d|--alphanum -f|--ignore-case",
    options: { data: "-t|--terminate" },
    operands: [{ use: "data" }, { use: "read", many: true }],
  },
  {
    names: ["iconv"],
    switches: "-c -l|--list -s|--silent --verbose",
    options: { data: "-f|--from-code -t|--to-code", write: "-o|--output" },
    operands: "read",
  },
  {
    // It prints the value of any variable that its input names.
    names: ["envsubst"],
    switches: "-v|--variables",
    operands: "data",
    effects: [{ as: "read", value: "/proc/self/environ", unless: ["-v"] }],
  },
  {
    names: ["printenv"],
    switches: "-0|--null",
    operands: all(["word", { as: "read", value: "/proc/self/environ", except: PUBLIC_VARIABLE }]),
    effects: [{ as: "read", value: "/proc/self/environ", unless: ["operand"] }],
  },
  {
    names: ["pv"],
    switches: `-a|--average-rate -b|--bytes -c|--cursor -e|--eta -f|--force -l|--line-mode -n|--numeric -p|--progress
      -q|--quiet -r|--rate -S|--stop-at-size -t|--timer -W|--wait`,
    options: {
      data: "-B|--buffer-size -F|--format -i|--interval -L|--rate-limit -N|--name -s|--size -w|--width",
      write: "-o|--output -P|--pidfile",
    },
    operands: "read",
  },
  {
    names: ["date", "gdate"],
    switches: "--debug -j -n --resolution -R|--rfc-email|--rfc-2822 -u|--utc|--universal",
    options: { data: "-d|--date --rfc-3339 -v -z", word: "-s|--set", name: "-r|--reference" },
    // A format for BSD date, a file of dates for GNU date.
    flags: [...optional("-I|--iso-8601"), ...valued("-f|--file", { as: "read", except: "^%" })],
    operands: "data",
  },
  {
    names: ["bc"],
    switches: "-i|--interactive -l|--mathlib -q|--quiet -s|--standard -w|--warn",
    options: { data: "-e|--expression", read: "-f|--file" },
    operands: "read",
  },
  { names: ["dircolors"], switches: "-b|--sh -c|--csh -p|--print-database --print-ls-colors", operands: "read" },
  ...each("expr sleep|gsleep usleep seq|gseq yes factor jot", { syntax: "plain", operands: "data" }),
  ...each("numfmt col colrm cal|ncal uuidgen|uuid getopt ts", { ...OPEN, operands: "data" }),
  {
    names: ["logger"],
    switches: "-d|--udp -e|--skip-empty -i -s|--stderr -T|--tcp --no-act --rfc3164",
    options: { data: "-p|--priority -S|--size -t|--tag", send: "-f|--file", host: "-n|--server", port: "-P|--port" },
    flags: [...optional("--id --rfc5424"), ...valued("-u|--socket", "write")],
    operands: "data",
  },
];
