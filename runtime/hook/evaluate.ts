import { join, resolve as resolvePath } from "node:path";
import type { Place } from "../engine/places.js";
import { DECISIONS, type Finding, type PolicyEvent, type Verdict } from "../engine/types.js";
import { worktreesAt } from "../layers/index.js";
import { hookGuard } from "./limits.js";
import type { WorkspacePolicy } from "./policies.js";
import { createResolver, GLOB_BUDGET, isWithin } from "./resolver.js";

/** Variables that move a folder which rules know by its usual place under the user's home. */
const MOVABLE = {
  POLICYC_HOME: ".policyc",
  CLAUDE_CONFIG_DIR: ".claude",
  CODEX_HOME: ".codex",
  COPILOT_HOME: ".copilot",
};

const noEffects = (): Verdict => ({
  decision: "allow",
  findings: [],
  effects: { exec: [], reads: [], writes: [], net_dst: [] },
  flows: [],
  doubts: [],
});

/**
 * One verdict for all of a call's events, under each of its policies: the highest decision stands.
 * `places` is filled with where the call runs and what it touches, also behind links.
 */
export function evaluateCall(
  events: PolicyEvent[],
  policies: WorkspacePolicy[],
  userHome: string,
  places?: Place[],
): Verdict {
  const total = noEffects();
  const guard = hookGuard();
  for (const [index, policy] of policies.entries()) {
    const { evaluate, workspace } = policy;
    const resolver = createResolver({ folders: [workspace, userHome], moved: movedFolders(workspace, userHome) });
    const resolve = (path: string, glob: boolean): string[] => [
      ...resolver.resolve(path, glob),
      ...worktreesAt(policy, path),
    ];
    const onPlaces =
      places &&
      ((found: Place[]): void => {
        for (const place of found)
          places.push(place, ...resolver.resolve(place.path, false).map((path) => ({ ...place, path })));
      });
    for (const event of events) {
      add(total, evaluate({ ...event, workspace }, { guard, resolve, onPlaces }), index === 0);
      if (total.error !== undefined) return total;
    }
    if (resolver.overflow)
      add(total, { ...noEffects(), decision: "ask", findings: [tooWide(resolver.overflow)] }, false);
  }
  return total;
}

function add(total: Verdict, verdict: Verdict, withEffects: boolean): void {
  if (DECISIONS.indexOf(verdict.decision) > DECISIONS.indexOf(total.decision)) total.decision = verdict.decision;
  if (verdict.error !== undefined) total.error = verdict.error;
  const key = ({ rule, action, evidence }: Finding): string => `${rule} ${action} ${evidence}`;
  const seen = new Set(total.findings.map(key));
  total.findings = total.findings.concat(verdict.findings.filter((finding) => !seen.has(key(finding))));
  if (!withEffects) return;
  const { effects } = total;
  // Flows name effects by their place, which holds only for the first event's.
  if (Object.values(effects).every((list) => list.length === 0)) total.flows = verdict.flows;
  total.doubts = total.doubts.concat(verdict.doubts);
  total.effects = {
    exec: effects.exec.concat(verdict.effects.exec),
    reads: effects.reads.concat(verdict.effects.reads),
    writes: effects.writes.concat(verdict.effects.writes),
    net_dst: effects.net_dst.concat(verdict.effects.net_dst),
  };
}

function movedFolders(workspace: string, userHome: string): Record<string, string> {
  const { env } = process;
  const folders = Object.entries(MOVABLE).map(([variable, usual]) => [env[variable], usual]);
  if (env.GEMINI_CLI_HOME) folders.push([join(env.GEMINI_CLI_HOME, ".gemini"), ".gemini"]);
  const moved: Record<string, string> = {};
  for (const [given, usual = ""] of folders) {
    const folder = resolvePath(given || join(userHome, usual));
    if (!isWithin(workspace, folder)) moved[folder] = join(userHome, usual);
  }
  return moved;
}

const tooWide = (pattern: string): Finding => ({
  rule: "glob-limit",
  title: "Matches more files than can be looked at",
  severity: "MEDIUM",
  action: "ask",
  field: "path",
  evidence: pattern,
  fallback: false,
  message: `Narrow the pattern to at most ${GLOB_BUDGET.matches} files, or name their folder.`,
});
