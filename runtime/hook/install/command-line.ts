import { shellWord } from "../../../grammar/quote.js";
import type { Adapter } from "../../agents/adapter.js";
import type { Scope } from "../../agents/setup.js";
import { fingerprint } from "../../fingerprint.js";
import { policycHome } from "../../home.js";
import { realPathOf } from "../../layers/policy-files.js";
import { packagePath } from "../../package-root.js";
import { FAILURE_OPENING } from "../failure.js";
import { AGENT_TIMEOUT_SECONDS } from "../limits.js";

export const LAUNCHER = "policyc-hook.sh";

/** A module that NODE_OPTIONS loads could print before the reply. Lines that were installed without this still work. */
export const NO_PRELOAD = "NODE_OPTIONS= ";

/** Links that outlive an upgrade, which the versioned path behind them does not. */
const STEADY_NODES = ["/opt/homebrew/bin/node", "/home/linuxbrew/.linuxbrew/bin/node", "/usr/local/bin/node"];

const NOT_STARTED = `${FAILURE_OPENING}: it did not start or did not finish, perhaps because node or policyc was moved or removed.`;

const nodePath = (): string => STEADY_NODES.find((path) => realPathOf(path) === process.execPath) ?? process.execPath;

/** Names the start-up snapshot of this node and this copy of the package. */
export const snapshotId = (): string => fingerprint(`${nodePath()}\0${packagePath()}`);

/** By hook event, what goes into the agent's settings. `managed` entries serve every user of a machine. */
export function entriesFor(adapter: Adapter, scope: Scope | "managed"): Record<string, object> {
  const flags = `--agent ${adapter.name}${scope === "project" ? " --project" : ""}`;
  // An agent that is started from a desktop does not get the shell's variables.
  const home = scope === "user" && process.env.POLICYC_HOME ? `POLICYC_HOME=${shellWord(policycHome())} ` : "";
  const words = ["/bin/sh", packagePath("dist", LAUNCHER), nodePath(), snapshotId()].map(shellWord);
  const launch = `${home}${words.join(" ")} ${flags}`;
  // A project's file is shared, and policyc lies elsewhere on a teammate's machine.
  const start = scope === "project" ? `${launch} || ${NO_PRELOAD}policyc hook ${flags}` : launch;
  const wayOut = `Ask the user to run: policyc hook install ${flags} (or to delete the policyc hook from the settings of ${adapter.title}).`;
  const denial = adapter.reply({ decision: "block", reason: `${NOT_STARTED} ${wayOut}` });
  // A denial with exit 0 is the one form that every agent honours.
  const guard = `${start} || echo ${shellWord(JSON.stringify(denial))}`;
  return adapter.setup.entries({ guard, record: `${start} || true` }, AGENT_TIMEOUT_SECONDS);
}
