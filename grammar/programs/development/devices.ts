import type { ProgramModel } from "../model.js";
import { all, each, OPAQUE, OPEN, SENDS_TREE, WRITES_WITHIN } from "../shorthand.js";

export const DEVICES: readonly ProgramModel[] = [
  {
    names: ["adb", "adb.exe"],
    switches: "-a -d -e",
    options: { word: "-s -t -L", host: "-H", port: "-P" },
    overriddenBy: { ANDROID_SERIAL: ["-s", "-d", "-t"] },
    sharesFlags: false,
    operands: "guess",
    subcommands: [
      ...each("shell exec-out", { syntax: "posix", switches: "-n -t -T -x", remote: true, operands: "shell-words" }),
      { names: ["push"], openFlags: true, operands: [...all(SENDS_TREE), { use: "word" }] },
      { names: ["pull"], openFlags: true, operands: [{ use: "word" }, { use: WRITES_WITHIN, default: "." }] },
      ...each("install install-multiple logcat", OPAQUE),
      ...each("uninstall devices reboot forward reverse", OPEN),
    ],
  },
  // Android's managers of packages and activities.
  ...each("pm am", OPEN),
];
