import type { Place } from "../engine/places.js";
import { type CallStack, SessionStacks } from "../layers/index.js";
import { packagePath } from "../package-root.js";
import { HookFailure } from "./failure.js";
import { timeLeftMs } from "./limits.js";
import { cachedPolicy, cacheFile, type HookPolicy, policyOf, unpackEntry } from "./policy-cache.js";

export interface WorkspacePolicy extends HookPolicy, CallStack {
  session: SessionStacks;
}

/** The first folder is the session's, whose policy comes first. The others are those that the call runs in. */
export async function policiesFor([root = ".", ...folders]: string[], home: string): Promise<WorkspacePolicy[]> {
  const session = new SessionStacks(root, home);
  return loadAll(session, session.running(folders));
}

/** The policies, beyond these, of the nested layers and worktrees that the call was found to reach. */
export async function policiesAt(places: Place[], known: WorkspacePolicy[]): Promise<WorkspacePolicy[]> {
  const session = known[0]?.session;
  return session ? loadAll(session, session.reached(places, known)) : [];
}

async function loadAll(session: SessionStacks, stacks: CallStack[]): Promise<WorkspacePolicy[]> {
  const { home } = session;
  const policies: WorkspacePolicy[] = [];
  for (const stack of stacks) {
    const policy =
      cachedPolicy(home, stack.layers) ??
      policyOf(unpackEntry(await compileApart(stack, home)), cacheFile(home, stack.layers));
    policies.push({ ...policy, ...stack, session, notices: [...policy.notices, ...stack.unread] });
  }
  return policies;
}

/** In a process of its own, the compiler costs an ordinary call nothing, and the deadline can end it. */
async function compileApart({ folder, workspace }: CallStack, home: string): Promise<Buffer> {
  const { spawnSync } = await import("node:child_process");
  const result = spawnSync(process.execPath, [packagePath("dist", "cli.js"), "hook", "compile", "--", folder], {
    input: workspace,
    // The hook's own folder means nothing to the user, so no file may be named relative to it.
    cwd: packagePath("dist"),
    env: { ...process.env, POLICYC_HOME: home },
    maxBuffer: 256 * 1024 * 1024,
    timeout: Math.max(1, timeLeftMs()),
    killSignal: "SIGKILL",
  });
  if ((result.error as NodeJS.ErrnoException | undefined)?.code === "ETIMEDOUT") {
    throw new HookFailure("deadline", "the policy was still being compiled");
  }
  if (result.status === 0) return result.stdout;
  const [, fault] =
    /^policyc: (?!internal error)(?:the policy does not load\s*)?(.*)/ms.exec(String(result.stderr)) ?? [];
  if (fault) throw new HookFailure("policy", fault);
  throw new HookFailure(
    "crash",
    result.error ?? `the compiler ended with ${result.signal ?? result.status}. ${errorLine(result.stderr)}`,
  );
}

const errorLine = (stderr: Buffer): string => /^.*error: .*/im.exec(stderr.toString())?.[0] ?? "";
