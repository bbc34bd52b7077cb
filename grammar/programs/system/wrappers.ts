import type { OperandSlot, ProgramModel } from "../model.js";
import { ASSIGNMENT, each, optional, unseen, valued, varying } from "../shorthand.js";

const WORD_THEN_PROGRAM: OperandSlot[] = [{ use: "data" }, { use: "program", many: true }];

/** Programs that run the command given to them, as the same user. */
export const WRAPPER_PROGRAMS: readonly ProgramModel[] = [
  {
    names: ["env", "genv"],
    // A lone `-` means `-i`.
    clearsEnvironment: ["-i", "-u", "data"],
    syntax: "posix",
    switches: "-0|--null -i|--ignore-environment --list-signal-handling -v|--debug",
    options: { word: "-u|--unset -a|--argv0", directory: "-C|--chdir", "shell-words": "-S|--split-string" },
    flags: optional("--block-signal --default-signal --ignore-signal"),
    operands: [
      { use: "data", takes: "^-$" },
      { use: "variable", takes: ASSIGNMENT, many: true },
      { use: "program", many: true },
    ],
    effects: [{ as: "read", value: "/proc/self/environ", unless: ["program", "-S", "-i"] }],
  },
  {
    names: ["time", "gtime"],
    syntax: "posix",
    switches: "-a|--append -h -l -p|--portability -q|--quiet -v|--verbose",
    options: { data: "-f|--format", write: "-o|--output" },
    operands: "program",
  },
  {
    names: ["timeout", "gtimeout"],
    syntax: "posix",
    switches: "-f|--foreground -p|--preserve-status -v|--verbose",
    options: { data: "-k|--kill-after -s|--signal" },
    operands: WORD_THEN_PROGRAM,
  },
  {
    names: ["nice", "gnice"],
    syntax: "posix",
    options: { data: "-n|--adjustment" },
    numericFlags: true,
    operands: "program",
  },
  {
    names: ["ionice"],
    syntax: "posix",
    switches: "-t|--ignore",
    options: { data: "-c|--class -n|--classdata -p|--pid -P|--pgid -u|--uid" },
    operands: "program",
  },
  ...each("taskset chrt", {
    syntax: "posix",
    switches: `-a|--all-tasks -b|--batch -c|--cpu-list -f|--fifo -i|--idle -m|--max -o|--other -p|--pid -r|--rr
      -R|--reset-on-fork -v|--verbose`,
    operands: [
      { use: "data" },
      { use: "program", many: true, unless: ["-p"] },
      { use: "data", many: true, when: ["-p"] },
    ],
  }),
  ...each("nohup|gnohup eatmydata catchsegv", { syntax: "posix", operands: "program" }),
  { names: ["chronic"], syntax: "posix", switches: "-e -v", operands: "program" },
  { names: ["unbuffer"], syntax: "posix", switches: "-p", operands: "program" },
  { names: ["ifne"], syntax: "posix", switches: "-n", operands: "program" },
  { names: ["setsid"], syntax: "posix", switches: "-c|--ctty -f|--fork -w|--wait", operands: "program" },
  {
    names: ["stdbuf", "gstdbuf"],
    syntax: "posix",
    options: { data: "-e|--error -i|--input -o|--output" },
    operands: "program",
  },
  {
    names: ["caffeinate"],
    syntax: "posix",
    switches: "-d -i -m -s -u",
    options: { data: "-t -w" },
    operands: "program",
  },
  {
    names: ["arch"],
    syntax: "single-dash",
    switches: "-32 -64 -arm64 -arm64e -i386 -x86_64",
    options: { data: "-arch" },
    operands: "program",
  },
  {
    names: ["prlimit"],
    syntax: "posix",
    switches: "--noheadings --raw --verbose",
    options: { data: "-o|--output -p|--pid" },
    flags: optional("-c|--core -d|--data -f|--fsize -l|--memlock -n|--nofile -s|--stack -t|--cpu -u|--nproc -v|--as"),
    operands: "program",
  },
  { names: ["faketime"], syntax: "posix", switches: "-f -m --exclude-monotonic", operands: WORD_THEN_PROGRAM },
  {
    names: ["fakeroot"],
    syntax: "posix",
    switches: "-u|--unknown-is-real",
    options: { load: "-i", write: "-s" },
    operands: "program",
  },
  {
    names: ["xvfb-run"],
    syntax: "posix",
    switches: "-a|--auto-servernum -d|--auto-display -l|--listen-tcp",
    options: {
      data: "-n|--server-num -p|--xauth-protocol -s|--server-args -w|--wait",
      write: "-e|--error-file -f|--auth-file",
    },
    operands: "program",
  },
  { names: ["dbus-run-session"], syntax: "posix", operands: "program" },
  {
    names: ["flock"],
    switches: `-F|--no-fork -n|--nb|--nonblock|--nonblocking -o|--close -s|--shared -u|--unlock --verbose
      -x|-e|--exclusive`,
    options: { data: "-E|--conflict-exit-code -w|--wait|--timeout", command: "-c|--command" },
    operands: [
      {
        use: [
          { as: "load", except: "^\\d+$" },
          { as: "write", except: "^\\d+$" },
        ],
      },
      { use: "program", many: true },
    ],
  },
  {
    names: ["watch"],
    syntax: "posix",
    switches: `-b|--beep -c|--color -C|--no-color -e|--errexit -g|--chgexit -p|--precise -r|--no-rerun -t|--no-title
      -w|--no-wrap -x|--exec`,
    options: { data: "-n|--interval -q|--equexit" },
    flags: [{ names: ["-d"] }, ...optional("--differences")],
    operands: [
      { use: "program", many: true, when: ["-x"] },
      { use: "shell-words", many: true, unless: ["-x"] },
    ],
  },
  ...each("strace ltrace", {
    syntax: "posix",
    switches: `-A -c|--summary-only -C|--summary -d -D -f|--follow-forks -F -i -k -n -q -r -t -T -v -w -x -y -Y -z -Z
      --seccomp-bpf`,
    options: {
      data: `-a|--columns -b -e -I -O -p|--attach -s|--string-limit -S -U -X --signal --status --trace`,
      name: "-P|--trace-path",
      word: "-u|--user",
      variable: "-E|--env",
    },
    flags: valued("-o|--output", [
      { as: "write", except: "^[|!]" },
      { as: "command", match: "^[|!](.+)" },
    ]),
    operands: "program",
  }),
  {
    // util-linux takes the command by `-c`, BSD after the file.
    names: ["script"],
    switches: "-a|--append -d -e|--return -f|--flush -F --force -k -q|--quiet -r",
    options: {
      data: "-E|--echo -m|--logging-format -o|--output-limit",
      command: "-c|--command",
      write: "-B|--log-io -I|--log-in -O|--log-out -T|--log-timing",
    },
    flags: [...optional("--timing", "write"), ...varying("-t", { as: "write", except: "^\\d+$" })],
    operands: [
      { use: "write", default: "typescript" },
      { use: "program", many: true },
    ],
    stdin: { as: "command", unless: ["-c", "program"] },
  },
  {
    names: ["parallel"],
    syntax: "posix",
    switches: `-0|--null --bar --dry-run --eta --group -k|--keep-order --line-buffer|--lb -m --no-notice|--will-cite --pipe
      --progress -q|--quote -r|--no-run-if-empty -t|--verbose --tag -u|--ungroup -v -X --xargs`,
    options: {
      data: `--block -C|--colsep -d|--delimiter --delay --halt -I -j|-P|--jobs|--max-procs -L -n|--max-args -N --retries
        --timeout`,
      load: "-a|--arg-file",
      write: "--joblog",
    },
    operands: "shell-words",
    stdin: { as: "command", unless: ["operand"] },
    // It fills in the command with its input, in a template language of its own.
    effects: [unseen("command")],
  },
  {
    names: ["entr"],
    syntax: "posix",
    switches: "-a -c -d -n -p -r -s -x -z",
    operands: [
      { use: "shell-words", many: true, when: ["-s"] },
      { use: "program", many: true, unless: ["-s"] },
    ],
  },
  {
    names: ["watchexec"],
    syntax: "posix",
    switches: "-c|--clear -n -p|--postpone -q|--quiet -r|--restart",
    options: { data: "-d|--debounce -e|--exts -f|--filter -i|--ignore -s|--signal", name: "-w|--watch" },
    operands: "shell-words",
  },
  {
    names: ["setarch"],
    switches: "-R|--addr-no-randomize -v|--verbose",
    operands: [
      { use: "data", takes: "^(?:x86_64|i[36]86|aarch64|linux(?:32|64))$" },
      { use: "program", many: true },
    ],
    stdin: { as: "command", unless: ["program"] },
  },
  {
    names: ["expect"],
    options: { code: "-c", script: "-f" },
    operands: "script",
    stdin: { as: "code", unless: ["-f", "operand"] },
  },
  {
    names: ["inotifywait", "fswatch"],
    switches: "-0 -1 -m|--monitor -q|--quiet -r|--recursive",
    options: { data: "-e|--event -t|--timeout --exclude --format --include --timefmt" },
    operands: "name",
  },
  {
    names: ["run-parts"],
    switches: "--exit-on-error --list --lsbsysinit --report --reverse --test -v|--verbose",
    options: { data: "-a|--arg --regex -u|--umask" },
    operands: "script",
  },
];
