import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { FACTS } from "../../runtime/engine/facts/index.js";
import { createEvaluator } from "../../runtime/engine/index.js";
import { policyOf, policyText } from "../engine/support.js";
import { policyc, scratch } from "../support/cli.js";
import { repository, sharedHome } from "./repository.js";

const PUSH = { commands: [{ program: "git", args: ["push"] }] };
const judge = (rule, rest) => createEvaluator(policyOf([rule], rest));
const fires = (evaluate, command, more, host) => {
  const { findings, error } = evaluate({ type: "shell", command, cwd: "/p", home: "/h", ...more }, { host });
  expect(error).toBeUndefined();
  return findings.length > 0;
};

describe("git.branch", () => {
  const evaluate = judge({ ...PUSH, where: { "git.branch": ["main", "release/*"] } });
  test.each([
    ["git push", "main", true],
    ["git push", "fix", false],
    ["git push", undefined, true],
    ["git push origin fix", undefined, false],
    ["git push origin fix", "main", false],
    ["git push origin HEAD", "release/2", true],
    ["git push origin fix +HEAD:refs/heads/main", "fix", true],
    ["git push origin :main", "fix", true],
    ["git push origin main:fix", "main", false],
    ["git push --all", "fix", true],
    ["git push --tags", "main", false],
    ["git push origin tag main", "main", false],
    ['git push origin "$B"', "fix", true],
    ["git -c push.default=matching push", "fix", true],
    ["git config remote.origin.push HEAD:main && git push", "fix", true],
    ["git checkout main && git push", "fix", true],
    ["git switch -c fix && git commit -am x && git push -u origin HEAD", "main", false],
    ["git switch -c fix; git push", "main", true],
    ["git checkout README.md && git push", "main", true],
    ["git checkout - && git push", "fix", true],
    ["gh pr checkout 1 && git push", "fix", true],
    ["npm test && git push && git checkout main", "fix", false],
    ["frobnicate git push", "fix", true],
  ])("%s on %s fires: %s", (command, branch, expected) => {
    expect(fires(evaluate, command, { facts: { "git.branch": branch } })).toBe(expected);
  });

  test("the machine gives the current branch, and where the settings send it", () => {
    const { cwd, git, host } = repository();
    const now = () => fires(evaluate, "git push", { cwd }, host());
    git("remote", "add", "origin", "https://git.example/a/b");
    expect(now()).toBe(true);
    git("switch", "-qc", "fix");
    git("config", "branch.fix.merge", "refs/heads/main");
    expect(now()).toBe(false);
    git("config", "push.default", "upstream");
    expect(now()).toBe(true);
  });
});

describe("remotes", () => {
  const { cwd, git, host } = repository({}, sharedHome());
  git("remote", "add", "origin", "https://dev:made-up@Git.example/Acme/shop.git");
  git("remote", "add", "fork", "git@fork.example:me/shop.git");
  git("remote", "add", "short", "s:team/shop");
  git("remote", "add", "near", "../near");
  git("config", "url.https://long.example/.insteadOf", "s:");
  git("config", "url.ssh://git@push.example:2222/.pushInsteadOf", "s:");
  git("config", "remote.fork.pushurl", "https://up.example/me/shop");
  const evaluate = judge({ commands: [{ program: "git" }], where: { "git.remote": ["!git.example/acme/*"] } });

  test.each([
    ["git push", "git.example", false],
    ["git pull origin main", "git.example", false],
    ["git fetch fork", "fork.example", true],
    ["git push fork", "up.example", true],
    ["git fetch short", "long.example", true],
    ["git push short", "push.example", true],
    ["git push near", "", true],
    ["git fetch --all", "git.example fork.example long.example", true],
    ["git push https://git.example/acme/../other/x", "git.example", true],
    ["git -c remote.origin.pushurl=https://other.example/x push", "other.example", true],
    ["git remote set-url origin https://other.example/x && git push", "other.example git.example", true],
    ["git status", "", false],
  ])("%s reaches %s", (command, hosts, expected) => {
    const verdict = evaluate({ type: "shell", command, cwd }, { host: host() });
    expect([...new Set(verdict.effects.net_dst.map(({ host }) => host))].join(" ")).toBe(hosts);
    expect(verdict.findings.length > 0).toBe(expected);
    expect(JSON.stringify(verdict)).not.toContain("made-up");
  });

  test("a verdict's facts give the host again", () => {
    const egress = judge({ hosts: ["git.example"] });
    const event = { type: "shell", command: "git push", cwd };
    const { facts } = egress(event, { host: host() });
    expect(facts).toEqual({ "git.remote": ["git.example/Acme/shop"] });
    expect([egress({ ...event, facts }).decision, egress(event).decision]).toEqual(["block", "allow"]);
  });

  test("settings that cannot be read are doubt", () => {
    const { doubts } = evaluate({ type: "shell", command: "git push", cwd }, { host: host({ GIT_DIR: "/x" }) });
    expect(doubts.flatMap(({ fields }) => fields)).toContain("net_dst");
  });
});

describe("cwd", () => {
  const evaluate = judge({
    commands: [{ program: "terraform", args: ["apply"] }],
    where: { cwd: ["./infra/prod/**"] },
  });
  test.each([
    ["terraform apply", false],
    ["cd infra/prod && terraform apply", true],
    ["cd infra/prod/eu; terraform apply", true],
    ["terraform -chdir=infra/prod apply", true],
    ["cd infra/prod && terraform -chdir=../dev apply", false],
    ["(cd infra/prod && terraform plan); terraform apply", false],
    ["for d in dev prod; do (cd infra/$d && terraform apply); done", true],
    ['cd "$D" && terraform apply', true],
    ["cd infra/p* && terraform apply", true],
  ])("%s fires: %s", (command, expected) => expect(fires(evaluate, command)).toBe(expected));
});

describe.each([
  ["commands", PUSH, PUSH],
  ["nothing else", PUSH, {}],
  ["patterns", { fields: ["exec"], patterns: ["git push"] }, { patterns: ["git push.*"] }],
  ["a text", { fields: ["command"], patterns: ["git push"] }, PUSH],
])("an exception by where and %s", (_, rule, entry) => {
  const allowlists = [{ id: "own", rule_ids: ["r"], reason: "Own.", ...entry, where: { "git.branch": ["me/*"] } }];
  const evaluate = judge(rule, { allowlists });
  test.each([
    ["git push", "me/a", false],
    ["git push", "main", true],
    ["git push", undefined, true],
    ["git push origin me/a main", "me/a", true],
    ["git push && git push origin main", "me/a", true],
  ])("%s on %s fires: %s", (command, branch, expected) => {
    expect(fires(evaluate, command, { facts: { "git.branch": branch } })).toBe(expected);
  });
});

test("a variable's value is used, and kept out of the facts", () => {
  const evaluate = judge({ ...PUSH, where: { "git.branch": ["release/*"] } });
  const verdict = evaluate({ type: "shell", command: 'git push origin "$B"', env: { B: "release/hidden" } });
  expect([verdict.decision, verdict.facts]).toEqual(["block", { "git.branch": null }]);
});

test("where narrows a file tool's write, and a pattern on a text", () => {
  const where = { "git.branch": ["main"] };
  const on = (rule, event) =>
    ["main", "fix"].map((name) => judge({ ...rule, where })({ ...event, facts: { "git.branch": name } }).decision);
  expect(on({ paths: ["./**"] }, { type: "file_write", path: "a" })).toEqual(["block", "allow"]);
  expect(on({ fields: ["command"], patterns: ["ls"] }, { type: "shell", command: "ls" })).toEqual(["block", "allow"]);
});

test.each([
  [{ where: { "git.brnch": "main" } }, /git\.branch/],
  [{ where: { "git.loses_work": "maybe" } }, /true/],
  [{ where: { cwd: "infra" } }, /bad-glob/],
  [{ examples: { match: [{ command: "git push", facts: { "git.remot": "a" } }] } }, /git\.remote/],
])("lint refuses %j", async (keys, message) => {
  const cwd = scratch({ "rules/a.yaml": policyText([{ ...PUSH, ...keys }]) });
  const { status, stdout, stderr } = await policyc(["lint", "rules"], { cwd });
  expect([status, stdout + stderr]).toEqual([1, expect.stringMatching(message)]);
});

test.each([[{ "git.brnch": "main" }], [{ "git.loses_work": "no" }], ["main"]])(
  "an event's facts %j are an error",
  (facts) => {
    expect(judge(PUSH)({ type: "shell", command: "ls", facts })).toMatchObject({
      decision: "block",
      error: expect.stringMatching(/fact/),
    });
  },
);

test("the manual has every fact, and its example is a sound policy", async () => {
  const page = readFileSync(new URL("../../docs/facts.md", import.meta.url), "utf8");
  for (const [name, { about }] of FACTS) expect(page).toContain(`| \`${name}\` | ${about} |`);
  const cwd = scratch({ "rules/a.yaml": /```yaml\n(.*?)```/s.exec(page)[1] });
  expect(await policyc(["lint", "rules"], { cwd })).toMatchObject({ status: 0 });
});
