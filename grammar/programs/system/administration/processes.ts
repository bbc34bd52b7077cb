import type { ProgramModel } from "../../model.js";
import { all, each, OPEN, optional, valued } from "../../shorthand.js";

/** Programs that find, signal or look into processes. */
export const PROCESS_PROGRAMS: readonly ProgramModel[] = [
  {
    names: ["ps"],
    syntax: "plain",
    // In a first word without a dash, `e` adds each process's environment.
    operands: [
      { use: ["data", { as: "read", match: "^[aufwx]*e[aufwx]*$", value: "/proc/*/environ" }] },
      ...all("data"),
    ],
  },
  {
    names: ["pkill"],
    ...OPEN,
    switches: "-f|--full -i|--ignore-case -n|--newest -o|--oldest -v|--inverse -x|--exact",
    options: { word: "-g|--pgroup -G|--group -P|--parent -s|--session --signal -t|--terminal -u|--euid -U|--uid" },
    numericFlags: true,
  },
  { names: ["killall"], ...OPEN, options: { word: "-s|--signal -u|--user" }, numericFlags: true },
  ...each("killall5 skill renice", { ...OPEN, numericFlags: true }),
  { names: ["fuser"], openFlags: true, switches: "-k|--kill", numericFlags: true, operands: "name" },
  {
    names: ["gdb"],
    syntax: "single-dash",
    switches: "-batch -n|-nx -nh -q|-quiet -tui",
    options: {
      word: "-p|-pid",
      load: "-c|-core",
      "code-file": "-x|-command -ix",
      module: "-args",
    },
    flags: valued("-ex|-eval-command -iex", {
      as: "code",
      except: "^(?:r|run|c|continue|q|quit|(?:thread apply all )?(?:bt|backtrace|where)(?: full| \\d+)?|info \\w+)$",
    }),
    operands: all("load"),
    stdin: { as: "code", unless: ["-batch"] },
    opaque: true,
  },
  {
    names: ["lldb"],
    switches: "-b|--batch -x|--no-lldbinit",
    options: { word: "-n|--attach-name -p|--attach-pid", load: "-c|--core", "code-file": "-s|--source" },
    flags: valued("-o|--one-line -k|--one-line-on-crash -O", { as: "code", except: "^(?:r|run|bt(?: all)?|q|quit)$" }),
    operands: "module",
    stdin: { as: "code", unless: ["-b"] },
  },
  {
    names: ["valgrind"],
    syntax: "posix",
    openFlags: true,
    flags: optional("--log-file --xml-file --callgrind-out-file --cachegrind-out-file --massif-out-file", "write"),
    operands: "program",
  },
  {
    names: ["perf"],
    subcommands: [
      ...each("stat record trace", {
        syntax: "posix",
        switches: "-a|--all-cpus -d|--detailed -g -q|--quiet -v|--verbose",
        options: {
          data: "-c|--count -C|--cpu --call-graph -e|--event -F|--freq -p|--pid -r|--repeat -t|--tid -x",
          write: "-o|--output",
          command: "--post --pre",
        },
        operands: "program",
      }),
      ...each("report annotate list top diff", {
        openFlags: true,
        options: { read: "-i|--input", command: "--objdump --addr2line" },
        operands: "data",
      }),
      { names: ["script"], options: { data: "-F|--fields", read: "-i|--input", "code-file": "-s|--script" } },
    ],
  },
  {
    names: ["gcore"],
    switches: "-a",
    flags: valued("-o", { as: "write", value: "{}.*" }),
    operands: all([
      { as: "read", value: "/proc/{}/mem" },
      { as: "write", value: "core.{}", unless: ["-o"] },
    ]),
  },
];
