// What holds for several agents.
import type { Scope } from "../setup.js";

export const projectTrust = (scope: Scope): string[] =>
  scope === "project" ? ["A project's hooks run only once its folder is trusted."] : [];

export const OPEN_AT_TIMEOUT =
  "It fails open when a hook times out, and no setting changes that. policyc denies before then.";

export const OPEN_IN_OLD_RELEASES =
  "A release that does not know `onFailure` lets a call through when the hook times out.";

export const ROOT_ONLY = "A project's hook guards no session that is started in a subfolder; the user's hook does.";
