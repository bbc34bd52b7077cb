import type { ProgramModel, Use } from "../model.js";
import { type Behaviour, each, SETTINGS_FILE, unseen, valued } from "../shorthand.js";

/** In tmux a word that ends in `;` starts another command, and `#(…)` in a format runs one. */
const TMUX_TEXT: Use[] = [{ as: "word" }, unseen("command", { match: ";$|#\\(" })];
const KEY_NAME = "^(?:Enter|Escape|Tab|Space|BSpace|Up|Down|Left|Right|Home|End|[CM]-.|F\\d+|.?)$";

const quiet = (switches: string, valuedFlags = ""): Behaviour => ({
  switches,
  flags: valued(`-t -F ${valuedFlags}`, TMUX_TEXT),
  operands: [{ use: TMUX_TEXT, many: true }],
});

const starting = (switches: string, valuedFlags: string): Behaviour => ({
  ...quiet(switches, valuedFlags),
  options: { directory: "-c", variable: "-e" },
  // The command gets the server's variables.
  clearsEnvironment: true,
  // One word is shell text, and several are a program with its arguments.
  operands: [{ use: [{ as: "shell-words" }, unseen("command", { match: ";$" })], many: true }],
});

export const MULTIPLEXER_PROGRAMS: readonly ProgramModel[] = [
  {
    names: ["tmux"],
    syntax: "posix",
    sharesFlags: false,
    switches: "-2 -C -D -l -N -u -v -V",
    options: { word: "-L -T", name: "-S", command: "-c" },
    flags: valued("-f", SETTINGS_FILE),
    stdin: { as: "code", unless: ["-V", "-c"] },
    subcommands: [
      ...each("new-session|new", {
        ...starting("-A -d -D -E -P -X", "-f -n -s -x -y"),
        stdin: { as: "code", unless: ["-d"] },
      }),
      ...each("attach-session|attach|at|a", { ...quiet("-d -E -r -x", "-c -f"), stdin: "code" }),
      ...each("new-window|neww", starting("-a -b -d -k -P -S", "-n")),
      ...each("split-window|splitw", starting("-b -d -f -h -I -P -v -Z", "-l -p")),
      ...each("respawn-pane|respawnp respawn-window|respawnw", starting("-k", "")),
      ...each("run-shell|run pipe-pane|pipep", starting("-b -I -o -O", "-d")),
      ...each("send-keys|send", {
        ...quiet("-H -K -l -M -R -X", "-c -N"),
        // What the keys do depends on what runs in the pane, and where.
        operands: [{ use: [{ as: "command", except: KEY_NAME }, unseen("command", { except: KEY_NAME })], many: true }],
      }),
      ...each("paste-buffer|pasteb", { ...quiet("-d -p -r", "-b -s"), effects: [unseen("command")] }),
      ...each("capture-pane|capturep", quiet("-a -C -e -J -N -p -P -q -T", "-b -E -S")),
      ...each("display-message|display", quiet("-a -I -l -N -p -v", "-c -d")),
      ...each(
        `list-sessions|ls list-windows|lsw list-panes|lsp list-clients|lsc list-buffers|lsb list-keys|lsk
        list-commands|lscm has-session|has show-options|show show-window-options|showw show-environment|showenv
        show-buffer|showb set-buffer|setb delete-buffer|deleteb kill-server kill-session kill-window|killw kill-pane|killp
        start-server|start rename-session|rename rename-window|renamew clear-history|clearhist wait-for|wait`,
        quiet("-a -A -C -g -h -L -q -s -S -U -v -w", "-b -f -T"),
      ),
      ...each(
        `detach-client|detach switch-client|switchc select-window|selectw select-pane|selectp
        select-layout|selectl resize-pane|resizep resize-window|resizew next-window|next previous-window|prev copy-mode`,
        quiet("-a -A -d -D -e -l -L -m -M -n -p -r -R -u -U -Z", "-c -s -T -x -y"),
      ),
      ...each("set-option|set set-window-option|setw", {
        ...quiet("-a -g -o -p -q -s -u -w"),
        operands: [
          { use: [...TMUX_TEXT, unseen("command", { match: "command|shell|\\[|^(?:after|client)-" })], many: true },
        ],
      }),
      ...each("set-environment|setenv", quiet("-g -h -r -u")),
      ...each("load-buffer|loadb", { ...quiet("-w", "-b"), operands: [{ use: "read" }] }),
      ...each("save-buffer|saveb", { ...quiet("-a", "-b"), operands: [{ use: "write" }] }),
      ...each("source-file|source", { ...quiet("-n -q -v"), operands: "code-file" }),
    ],
  },
  {
    // Its long flags have one dash, so `-ls` and `-list` are read as `-l` with a value.
    names: ["screen"],
    syntax: "posix",
    switches: "-a -A -d -D -L -m -O -q -r -R -U -v -x -X -Q",
    options: { word: "-e -h -p -S -t -T", command: "-s" },
    flags: [{ names: ["-l", "-w"], value: "data", attached: true }, ...valued("-c", SETTINGS_FILE)],
    operands: [
      { use: "program", many: true, unless: ["-r", "-R", "-x", "-X", "-Q", "-l"] },
      { use: "word", many: true, when: ["-r", "-x", "-l"], unless: ["-X", "-Q", "-R"] },
      {
        use: unseen("command", { except: "^(?:quit|kill|detach|windows|info)$" }),
        many: true,
        when: ["-X", "-Q", "-R"],
      },
    ],
    stdin: { as: "code", unless: ["-m", "-X", "-Q", "-l", "-w", "-v"] },
  },
];
