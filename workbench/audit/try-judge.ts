import { loadPolicy, loadSettings } from "../../compiler/policy/load.js";
import { positiveOr } from "../../runtime/deadline.js";
import { policycHome } from "../../runtime/home.js";
import { configuredJudge, DEFAULT_BUDGET_MS, howToSetJudge } from "../../runtime/judge/configured.js";
import { consult } from "../../runtime/judge/consult.js";
import { collapse, reasonLine } from "../../runtime/judge/text.js";
import { scrub } from "../../runtime/scrub/index.js";
import { DEFAULT_GATE_TIMEOUT_MS, type Settings } from "../../runtime/settings.js";
import { messageOf, UserError } from "../../runtime/user-error.js";
import { EXIT_FAULT, print, warn } from "../terminal/output.js";
import { exitDespiteJudge, interruptibly } from "./exit.js";

const QUESTION = { call: 'tool: Bash\ninput: {"command":"git status"}' };

export async function tryJudge(): Promise<void> {
  const home = policycHome();
  const settings = loadSettings(home);
  const guard = settings.semantic_guard;
  if (!guard?.provider) throw new UserError(howToSetJudge(home));
  const name = `The judge (${[guard.provider, guard.model].filter(Boolean).join(", ")})`;

  try {
    const judge = await configuredJudge(settings, home, { cache: false });
    const budget = positiveOr(guard.budget_ms, DEFAULT_BUDGET_MS);
    const start = performance.now();
    const { risk_score, category, reason } = await interruptibly((signal) =>
      consult(judge, "audit", QUESTION, budget, signal),
    );
    const elapsed = Math.round(performance.now() - start);
    print([
      `${name} works, and answered in ${elapsed} ms.`,
      `It rated \`git status\` ${risk_score.toFixed(2)}, ${category}: ${reasonLine(reason)}`,
    ]);
    warn(Array.from(cautions(settings, home, elapsed), (caution) => `Note: ${caution}.`));
  } catch (error) {
    warn([`${name} does not work: ${collapse(scrub(messageOf(error), settings.scrub))}`]);
    process.exitCode ||= EXIT_FAULT;
  }
  exitDespiteJudge(settings);
}

function* cautions(settings: Settings, home: string, elapsed: number): Iterable<string> {
  const gate = settings.subagent_gate;
  const timeout = positiveOr(gate?.timeout_ms, DEFAULT_GATE_TIMEOUT_MS);
  if (gate?.enabled && elapsed > timeout) {
    yield `the sub-agent gate waits ${timeout} ms, so it would have denied the call; raise subagent_gate.timeout_ms`;
  }
  if (gate?.enabled && !loadPolicy({ cwd: home }).policy.rules.some(({ sensitive }) => sensitive)) {
    yield "none of your rules has `sensitive: true`, and the sub-agent gate judges only what such a rule matches";
  }
  for (const variable of settings.scrub?.env ?? []) {
    if (!process.env[variable]) yield `${variable}, named in scrub.env, is not set here, so its value is not scrubbed`;
  }
}
