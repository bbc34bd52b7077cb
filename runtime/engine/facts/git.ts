import { currentBranches } from "../../../grammar/git/branch.js";
import { anyOf } from "../../../grammar/git/call.js";
import { type Deleted, deleteLosesWork } from "../../../grammar/git/deletes.js";
import { plainPart } from "../../../grammar/git/earlier.js";
import { losesWork } from "../../../grammar/git/losses.js";
import { pushedBranches, remoteAddresses } from "../../../grammar/git/remotes.js";
import type { Activity } from "../activity/activity.js";
import type { Subject } from "../activity/subject.js";
import { asFlag, type Fact, flagValues, type Occasion } from "./fact.js";

/** What a rule has hit, if that is a delete; or for a program, all that it deletes. */
function deletedIn({ subject, activity }: Occasion): Deleted[] {
  const subjects =
    subject?.kind === "call"
      ? activity.foundAt("writes", subject.span)
      : subject
        ? [subject]
        : activity.found("writes");
  return subjects.flatMap((each) =>
    each.kind === "path" && each.op === "delete" ? { path: each.path, glob: each.target.glob || undefined } : [],
  );
}

export const gitBranch: Fact = {
  about: "For a push, each branch that it would update; otherwise the current one, or `HEAD` if there is none.",
  kind: "word",
  respell: (entry) => entry.replace(/^refs\/heads\//, ""),
  of(occasion, given) {
    const { git } = occasion;
    if (git?.name === "push") return pushedBranches(occasion, git, given);
    return git?.isPlain === false ? given : currentBranches(occasion, given);
  },
};

export const gitRemote: Fact = {
  about: "The remote that the call uses, or else the default one, as `host/owner/name`.",
  kind: "caseless",
  respell: (entry) =>
    entry
      .replace(/^[a-z+]+:\/\/(?:[^@/]*@)?([^:/]*)(?::\d+)?/i, "$1")
      .replace(/^(?:[^@/]*@)?([^:/]*):\/?/, "$1/")
      .replace(/(?:\.git)?\/?$/, ""),
  of: (occasion, given) => remoteAddresses(occasion, occasion.git, given),
};

export const gitLosesWork: Fact = {
  about: "Whether the call would destroy changes, files or commits that git could not bring back.",
  kind: "flag",
  of(occasion, given) {
    const { git, activity } = occasion;
    if (git) return flagValues(losesWork(occasion, git, asFlag(given)));
    const deleted = deletedIn(occasion);
    const { session } = activity.context.host;
    return deleted.length === 0
      ? given
      : flagValues(anyOf(deleted, (each) => deleteLosesWork(occasion, each, session, asFlag(given))));
  },
};

/** By an example or a caller. A verdict's own facts say for themselves what was visible. */
const isToldOfLoss = ({ context: { event } }: Activity): boolean =>
  typeof event.facts?.["git.loses_work"] === "boolean" && event.facts["git.visible"] === undefined;

const AFTER_RM = /\brm\s+-\w*r[^;&|\n]*$/i;

/** Under doubt every word is a guessed delete. Only those that follow `rm -r` are worth a look. */
function showsWork({ inspection, text, context: { host, cwd } }: Activity, subject: Subject | undefined): boolean {
  if (subject?.kind !== "path" || subject.remote) return false;
  const { path, target, span: [start] = [0] } = subject;
  if (!AFTER_RM.test(text.slice(Math.max(0, start - 200), start))) return false;
  if (!host.gitPlace?.(path).root) return false;
  const scene = { inspection, host, run: undefined, folder: cwd };
  return deleteLosesWork(scene, { path, glob: target.glob || undefined }, host.session, undefined) === true;
}

export const gitVisible: Fact = {
  about:
    "Whether there is a repository to look at for the call. False, not unknown, with no machine or for unknown words.",
  kind: "flag",
  unplaced: (activity, subject) => flagValues(isToldOfLoss(activity) || showsWork(activity, subject)),
  of(occasion, given) {
    const { git, host, folder, activity, subject } = occasion;
    if (git?.isPlain === false || (subject?.guess && !git)) return ["false"];
    const deleted = git ? [] : deletedIn(occasion).map(({ path, glob }) => (glob ? plainPart(path) : path));
    const isInSight = (path: string): boolean => {
      const place = host.gitPlace?.(path);
      return Boolean(place?.root) && (!git || place?.exists === true);
    };
    return given ?? flagValues(isToldOfLoss(activity) || (deleted.length > 0 ? deleted : [folder]).some(isInSight));
  },
};

export const gitTracked: Fact = {
  about: "Whether the file that is read or written is in a repository and not ignored, so that a commit could take it.",
  kind: "flag",
  of({ subject, host }, given) {
    const standing = !given && subject?.kind === "path" ? host.gitStanding?.(subject.path) : undefined;
    return given ?? flagValues(standing && (standing === "committed" || standing === "changed"));
  },
};
