// What the pure code may ask about git's state. Paths and folders are absolute. `undefined` always means "not known".

/** `changed` takes in a file that was never added, and `outside` one in no repository. */
export type GitStanding = "committed" | "changed" | "ignored" | "outside";

export interface GitPlace {
  exists: boolean;
  /** The nearest repository at or above the path. */
  root: string | null;
}

/** A file that differs from the last commit. A deleted one is no change, since nothing of it can be lost. */
export interface GitChange {
  path: string;
  /** The index differs from the commit; the file differs from the index. */
  staged?: boolean;
  unstaged?: boolean;
  untracked?: boolean;
  ignored?: boolean;
  /** It stands for all beneath it. */
  folder?: boolean;
}

export interface ChangesWanted {
  /** Left out, only tracked files count. `folders` gives a wholly untracked folder as one change. */
  untracked?: "files" | "folders" | undefined;
  ignored?: boolean;
  /** Look into submodules too, whatever `submodule.recurse` says. */
  nested?: boolean;
}

/** In the order in which git reads them. Section and name are in lower case. */
export type GitSettings = readonly (readonly [key: string, value: string])[];

export interface GitHost {
  /** Whether a file is committed as it stands. Links are followed. */
  gitStanding?(path: string): GitStanding | undefined;
  /** A file's text in the last commit. */
  gitCommittedText?(path: string): string | undefined;
  /** An alias's text, or null if there is none. */
  gitAlias?(folder: string, name: string): string | null | undefined;
  gitPlace?(path: string): GitPlace;
  gitSettings?(folder: string): GitSettings | undefined;
  /** The current branch, or `HEAD` where there is none. */
  gitBranch?(folder: string): string | undefined;
  gitIsCommit?(folder: string, revision: string): boolean | undefined;
  gitChanges?(folder: string, pathspecs: string[], wanted: ChangesWanted): GitChange[] | undefined;
  /** Whether a revision holds any of these paths. */
  gitHolds?(folder: string, revision: string, paths: string[]): boolean | undefined;
  /** Whether what a branch changed is in new commits of a branch, tag or remote branch that is not `gone`. */
  gitIsSquashed?(folder: string, tip: string, gone: string[]): boolean | undefined;
  /** Whether `tips` reach a commit that neither `kept` reach, nor any branch, tag or remote branch but those `gone`. */
  gitOrphans?(folder: string, tips: string[], kept: string[], gone: string[]): boolean | undefined;
}

export const valuesIn = (settings: GitSettings, key: string): string[] =>
  settings.flatMap(([name, value]) => (name === key ? [value] : []));

export const isOn = (value: string | undefined): boolean => /^(?:true|yes|on|[1-9]\d*)$/i.test(value ?? "");
