import type { FlagModel, ProgramModel, Use } from "../../model.js";
import { all, SENDS_TREE, valued, WRITES_WITHIN } from "../../shorthand.js";

/** `-R HOST/OWNER/REPO`, or a URL, picks another server. */
export const REPOSITORY_FLAG: readonly FlagModel[] = valued("-R|--repo", [
  "word",
  { as: "host", match: String.raw`^(?:https?://)?([^/]+\.[^/]+)/[^/]+/` },
]);

const ABSOLUTE_URL: Use = { as: "url", match: "^https?://.*" };

export const api: ProgramModel = {
  names: ["api"],
  switches: "-i|--include --paginate --silent --slurp --verbose",
  options: {
    word: "-X|--method",
    data: "-f|--raw-field -H|--header -q|--jq -t|--template -p|--preview --cache --output",
    send: "--input",
  },
  flags: valued("-F|--field", ["data", { as: "send", match: "^[^=]*=@(.+)" }]),
  operands: [{ use: ["word", ABSOLUTE_URL] }],
};

/** A tag, then the files to attach to it, each with an optional `#label`. */
export const RELEASE_ASSETS = [{ use: "word" }, ...all({ ...SENDS_TREE, match: "^([^#]+)" })] as const;

/** What follows `--` is for `git clone`, whose flags can name a command. */
export const clone: ProgramModel = {
  names: ["clone"],
  switches: "--no-upstream",
  options: { word: "-u|--upstream-remote-name" },
  operands: [
    { use: { as: "code", match: "^-(?:u|c|-u|-co|-te)" }, takes: "^-", many: true },
    { use: ["word", "repository"] },
    { use: WRITES_WITHIN, default: "." },
    ...all("word"),
  ],
};
