import { execFileSync } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { parse } from "yaml";
import { shellCall } from "../hook/agents.js";
import { useMachine } from "../hook/machine.js";
import { ROOT } from "../support/cli.js";

const RECIPES = readFileSync(join(ROOT, "workbench/init/templates/recipes.yaml"), "utf8");
const machine = useMachine(["claude"], {});

const git = (...args) =>
  execFileSync("git", ["-c", "user.name=dev", "-c", "user.email=dev@example.com", ...args], {
    cwd: machine.work,
    env: { PATH: process.env.PATH, HOME: machine.home, GIT_CONFIG_NOSYSTEM: "1" },
    stdio: "pipe",
  });

beforeAll(async () => {
  rmSync(join(machine.work, ".git"), { recursive: true });
  machine.write({ "work/infra/prod/network/main.tf": "", "work/infra/dev/main.tf": "" });
  git("init", "-qb", "main");
  git("remote", "add", "origin", "https://github.com/acme/shop.git");
  expect(await machine.policyc(["init", "--recipes", "--no-workflow"])).toMatchObject({ status: 0 });
  git("add", "-A");
  git("commit", "-qm", "Start");
});

test("the manual shows what init writes", async () => {
  const file = join(ROOT, "docs/recipes.md");
  const page = readFileSync(file, "utf8").replace(/(?<=```yaml\n).*(?=```)/s, () => RECIPES);
  await expect(page).toMatchFileSnapshot(file);
  expect(readFileSync(join(machine.work, ".policyc/recipes.yaml"), "utf8")).toBe(RECIPES);
});

test("the recipes lint clean", async () => {
  const { status, stdout } = await machine.policyc(["lint", "--format", "json"]);
  expect(stdout).not.toContain('"code"');
  expect(status).toBe(0);
});

/** Makes an example's facts true of the machine, and gives the call as the agent would make it. */
function enact(example) {
  const {
    command,
    facts = {},
    path,
    edits,
    url,
    tool_name,
    tool_input,
  } = example.length ? { command: example } : example;
  if (facts["git.branch"]) git("checkout", "-qB", facts["git.branch"]);
  if (facts["kube.context"]) machine.write({ "home/.kube/config": `current-context: ${facts["kube.context"]}\n` });
  const call = shellCall("claude", machine.work, command);
  if (command) return call;
  if (url) return { ...call, tool_name: "WebFetch", tool_input: { url } };
  if (!edits) return { ...call, tool_name, tool_input };
  machine.write({ [`work/${path}`]: `${edits[0].old})\n` });
  const edit = { file_path: join(machine.work, path), old_string: edits[0].old, new_string: edits[0].new };
  return { ...call, tool_name: "Edit", tool_input: edit };
}

const examples = parse(RECIPES).rules.flatMap(({ id, action, examples: { match, pass } }) => [
  ...match.map((example) => [id, example, action === "block" ? "deny" : "ask"]),
  ...pass.map((example) => [id, example, undefined]),
]);

test.each(examples)("through the hook, %s answers %j with %s", async (id, example, decision) => {
  const answer = (await machine.reply("claude", enact(example)))?.hookSpecificOutput;
  expect(answer?.permissionDecision).toBe(decision);
  if (decision) expect(answer.permissionDecisionReason).toContain(id);
});

test("the log keeps nothing of a kubeconfig but the fact, and nothing of a file that is edited", async () => {
  machine.write({
    "home/.kube/config": "current-context: prod\nkept: unlogged\n",
    "work/a.test.ts": "it() // unlogged",
  });
  const edit = { file_path: join(machine.work, "a.test.ts"), old_string: "it(", new_string: "it.skip(" };
  await machine.reply("claude", { ...shellCall("claude", machine.work, ""), tool_name: "Edit", tool_input: edit });
  await machine.shell("claude", "kubectl delete pod a");
  expect(machine.logged().at(-1).events[0].facts).toEqual({ "kube.context": "prod" });
  expect(JSON.stringify(machine.logged())).not.toContain("unlogged");
});
