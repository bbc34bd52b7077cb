import { join } from "node:path";
import type { Adapter } from "../../runtime/agents/adapter.js";
import { ADAPTERS, AGENT_NAMES, type AgentName } from "../../runtime/agents/registry.js";
import type { Scope } from "../../runtime/agents/setup.js";
import { snapshotId } from "../../runtime/hook/install/command-line.js";
import { install, managedSettings, uninstall } from "../../runtime/hook/install/install.js";
import { activeOffSwitches } from "../../runtime/hook/install/obstacles.js";
import { type AgentStatus, statusOf } from "../../runtime/hook/install/status.js";
import { deadlineFor } from "../../runtime/hook/limits.js";
import { policyFor } from "../../runtime/hook/policies.js";
import { cacheFolder, type HookPolicy } from "../../runtime/hook/policy-cache.js";
import { makeSnapshot, snapshotStarts } from "../../runtime/hook/start/snapshot.js";
import { SessionStacks } from "../../runtime/layers/index.js";
import { printable } from "../../runtime/printable.js";
import { thisProcess } from "../../runtime/this-process.js";
import { messageOf, UserError } from "../../runtime/user-error.js";
import { paint } from "../terminal/output.js";

export interface ManageOptions {
  agent?: AgentName;
  project?: boolean;
  print?: boolean;
  json?: boolean;
}

const say = (text: string, label = ""): void =>
  console.log(
    label +
      text
        .split("\n")
        .map(printable)
        .join(label ? "\n      " : "\n"),
  );

const scopeOf = ({ project }: ManageOptions): Scope => (project ? "project" : "user");

export function adapterOf({ agent }: ManageOptions): Adapter {
  if (agent === undefined) throw new UserError(`name the agent: --agent ${AGENT_NAMES.join("|")}`);
  return ADAPTERS[agent];
}

export async function installHook(options: ManageOptions): Promise<void> {
  const [adapter, scope] = [adapterOf(options), scopeOf(options)];
  if (options.print) return console.log(JSON.stringify(managedSettings(adapter, scope), null, 2));
  const { file, changed } = install(adapter, scope);
  say(`${changed ? "Installed the hook" : "The hook is already installed"} for ${adapter.title} in ${file}`);
  // The first call should be as quick as any other.
  const caller = thisProcess();
  const loading = async (): Promise<HookPolicy> =>
    policyFor(new SessionStacks(process.cwd(), caller).running([])[0], caller, deadlineFor(caller.env));
  const policy = await loading().catch((error) =>
    say(`Calls made here are denied, since ${messageOf(error)}`, paint.red("  problem: ")),
  );
  const snapshot = join(cacheFolder(caller.home), `${snapshotId()}-0.snapshot`);
  if (policy && !(await snapshotStarts(snapshot)) && !(await makeSnapshot(snapshot, policy.file))) {
    say("No start-up snapshot could be made, so each call is slower.", "  note: ");
  }
  for (const text of activeOffSwitches(adapter)) say(text, paint.red("  problem: "));
  for (const text of adapter.setup.trustSteps(scope)) say(text, paint.yellow("  trust: "));
  if (scope === "project" && adapter.setup.cloudStep) say(adapter.setup.cloudStep, paint.yellow("  cloud: "));
  say(`Start a new ${adapter.title} session. To try the hook: policyc hook status --agent ${adapter.name}`);
}

export function uninstallHook(options: ManageOptions): void {
  const adapter = adapterOf(options);
  const { file, changed } = uninstall(adapter, scopeOf(options));
  say(changed ? `Removed the hook from ${file}` : `No policyc hook is in ${file}`);
}

export async function showStatus(options: ManageOptions): Promise<void> {
  const scopes: Scope[] = options.project ? ["project"] : ["user", "project"];
  const agents: AgentStatus[] = [];
  for (const name of options.agent ? [options.agent] : AGENT_NAMES) agents.push(await statusOf(ADAPTERS[name], scopes));
  const ok = agents.some(({ installed }) => installed) && agents.every(({ problems }) => problems.length === 0);
  if (options.json) console.log(JSON.stringify({ ok, agents }, null, 2));
  else for (const status of agents) describe(status);
  if (!ok) process.exitCode = 1;
}

function describe({
  agent,
  installed,
  ok,
  installations,
  problems,
  trust_steps,
  notes,
  subagent_gate,
}: AgentStatus): void {
  const state = ok ? paint.green("installed") : paint.red("installed, with a problem");
  console.log(`${paint.bold(agent)}: ${installed ? state : `not installed (policyc hook install --agent ${agent})`}`);
  for (const { scope, file, runs, blocks } of installations) {
    say(`${file}: ${runs && blocks ? "the command runs, and blocked a test call" : "not working"}`, `  ${scope}: `);
  }
  for (const text of problems) say(text, paint.red("  problem: "));
  if (!installed) return;
  for (const text of trust_steps) say(text, paint.yellow("  trust: "));
  for (const text of notes) say(text, "  note: ");
  say(subagent_gate, "  sub-agent gate, if enabled: ");
}
