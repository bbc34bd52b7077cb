// One run of git, read for what it does to a repository, with the parts of the command that come before it.
import type { Call, Inspection, Run } from "../effects/inspection.js";
import { isExact, isKnown } from "../effects/marks.js";
import type { GitHost } from "./host.js";

/** A place in a command, from which git's state is asked for. */
export interface Scene {
  inspection: Inspection;
  host: GitHost;
  /** Undefined where no program runs, as for a file tool. */
  run: Run | undefined;
  folder: string;
}

const REDIRECTING_FLAGS = ["--git-dir", "--work-tree", "--bare", "--namespace", "--config-env", "--icase-pathspecs"];
const REDIRECTING_VARIABLE =
  /^(?:GIT_(?:DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|NAMESPACE|CONFIG|\w+_PATHSPECS)|HOME$|XDG_CONFIG_HOME)/;
const REDIRECTING_SETTING = /^(?:core\.(?:worktree|excludesfile)|submodule\.|include)/i;

/** Those whose success the analyser notes, since a later call may count on it. */
const COUNTED_ON = ["stash", "add", "commit", "checkout", "switch", "merge", "branch"];

export const isGit = ({ names }: Call): boolean => names[0] === "git";

export const isCountedOn = (call: Call): boolean => isGit(call) && COUNTED_ON.includes(call.args[0] ?? "");

export class GitCall {
  /** With its subcommands: `stash pop`. Empty for an alias or an extension. */
  readonly name: string;
  readonly operands: string[];

  constructor(
    readonly call: Call,
    private readonly argv: readonly string[],
    /** For an earlier call: the later one runs only if this one succeeded, in the same repository. */
    readonly isSure = false,
  ) {
    const depth = call.subcommandNames.length;
    this.name = call.args.slice(0, depth).join(" ");
    this.operands = call.args.slice(depth);
  }

  has(...names: string[]): boolean {
    return this.call.flags.some((flag) => names.some((name) => flag.names.includes(name)));
  }

  values(...names: string[]): string[] {
    return this.call.flags.flatMap((flag) =>
      names.some((name) => flag.names.includes(name)) ? (flag.value ?? []) : [],
    );
  }

  /** The operands before `--`, and those after it. */
  get divided(): [string[], string[]] {
    const after = this.has("--") ? this.argv.length - this.argv.indexOf("--") - 1 : 0;
    const at = Math.max(0, this.operands.length - after);
    return [this.operands.slice(0, at), this.operands.slice(at)];
  }

  /** What git's own `-c` sets. A subcommand's `-c` has a long name too. */
  get settings(): string[] {
    return this.call.flags.flatMap(({ names, value }) => (names.join() === "-c" ? (value ?? []) : []));
  }

  /** Its words are known, and it acts on the repository of its folder, under the usual settings. */
  get isPlain(): boolean {
    const { args, flags, env } = this.call;
    return (
      args.every(isKnown) &&
      !flags.some(({ unlisted }) => unlisted) &&
      !this.has(...REDIRECTING_FLAGS) &&
      !Object.keys(env).some((name) => REDIRECTING_VARIABLE.test(name)) &&
      this.settings.every((setting) => isKnown(setting) && !REDIRECTING_SETTING.test(setting))
    );
  }

  get folders(): string[] {
    return this.call.run?.folders ?? [];
  }
}

export const gitCallAt = ({ calls, effects }: Inspection, index: number, isSure?: boolean): GitCall =>
  new GitCall(calls[index] as Call, effects.exec[index]?.argv ?? [], isSure);

/** The indexes of the calls on this machine that may have ended before the scene. One that wraps it has not. */
export function earlierCalls({ inspection: { calls, effects }, run }: Scene): number[] {
  const now = run?.last.tick ?? 0;
  return calls.flatMap((call, index) =>
    call.run && call.run.ended < now && !effects.exec[index]?.remote ? index : [],
  );
}

/** Undefined if that cannot be told. */
function sharesRepository({ host, folder }: Scene, other: string): boolean | undefined {
  if (other === folder) return true;
  const place = isExact(other) ? host.gitPlace?.(other) : undefined;
  return place?.exists ? place.root === host.gitPlace?.(folder).root : undefined;
}

/** The earlier runs of git that may have acted on the scene's repository, in order. */
export function earlierGitCalls(scene: Scene): GitCall[] {
  const { inspection, run } = scene;
  const succeeded = new Set(run?.succeeded);
  return earlierCalls(scene).flatMap((index) => {
    const call = inspection.calls[index] as Call;
    if (!isGit(call)) return [];
    const shared = call.run?.folders.map((folder) => sharesRepository(scene, folder)) ?? [];
    if (shared.every((is) => is === false) && gitCallAt(inspection, index).isPlain) return [];
    return gitCallAt(inspection, index, succeeded.has(index) && shared.every(Boolean));
  });
}

/** True if any is; else not known if any is not. It stops at the first that is true. */
export function anyOf<Item>(items: Iterable<Item>, test: (item: Item) => boolean | undefined): boolean | undefined {
  let answer: boolean | undefined = false;
  for (const item of items) {
    const one = test(item);
    if (one) return true;
    if (one === undefined) answer = undefined;
  }
  return answer;
}

/** All the lists as one, unless one is not known. */
export function allOf(lists: (readonly string[] | undefined)[]): string[] | undefined {
  return lists.includes(undefined) ? undefined : [...new Set(lists.flatMap((list) => list ?? []))];
}
