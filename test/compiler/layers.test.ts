import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { loadPolicy } from "../../compiler/policy/load.js";
import { policyDigestOf } from "../../compiler/policy/trust.js";
import { findLayers, findWorkspace, homesOf } from "../../runtime/layers/index.js";
import { setTrust } from "../../runtime/layers/trust.js";
import { scratch } from "../support/cli.js";
import { policycInProcess } from "../support/in-process.js";
import { policyOf, verdictOf } from "./support.js";

const base = (floor) => `
lists: { guarded: [/vault/**] }
rules: [{ id: vault, action: block, floor: ${floor}, fields: [writes], paths: [$guarded] }]
programs: { stash: { operands: write } }
tools: { save: { writes: file } }
`;
const CALLS = [
  "stash /vault/a",
  "touch /vault/a",
  { type: "tool", tool_name: "save", tool_input: { file: "/vault/a" } },
];

/** Loads the given layers as the hook would, from their own places. */
function installed({ defaults = "rules: []", organisation, user, workspace, trusted = false, others = {} }) {
  const layers = {
    "defaults/p.yaml": defaults,
    "etc/p.yaml": organisation,
    "home/policy/p.yaml": user,
    "repo/.policyc/p.yaml": workspace,
  };
  const root = scratch({
    ...Object.fromEntries(Object.entries(layers).filter(([, text]) => text)),
    "repo/src/a": "",
    ...others,
  });
  const places = { defaults: join(root, "defaults"), organisation: join(root, "etc"), home: join(root, "home") };
  if (trusted) setTrust(join(root, "repo"), policyDigestOf(join(root, "repo"), places.home).sha256, places.home);
  return { root, load: () => loadPolicy({ cwd: join(root, "repo/src"), places }) };
}

const decisions = (layers, calls = CALLS) => {
  const { policy } = installed(layers).load();
  return calls.map((call) => verdictOf(policy, call).decision);
};

const ALL_BLOCKED = ["block", "block", "block"];

describe.each([
  ["switching it off", "rules: [{ id: vault, enabled: false }]"],
  ["a softer action", "rules: [{ id: vault, action: log, floor: false }]"],
  ["other paths", "rules: [{ id: vault, paths: [/elsewhere] }]"],
  ["other fields", "rules: [{ id: vault, fields: [reads] }]"],
  ["other event types", "rules: [{ id: vault, event_types: [file_write] }]"],
  ["narrowing", "rules: [{ id: vault, by: [cp] }]"],
  ["an allowlist", "allowlists: [{ rule_ids: [vault], paths: [/vault/**] }]"],
  ["an allowlist for all rules", 'allowlists: [{ rule_ids: ["*"], paths: ["/**"] }]'],
  ["a list", "lists: { guarded: [/elsewhere] }"],
  ["an exception in a list", 'lists: { guarded: [$guarded, "!/vault/a"] }'],
  ["a team's program model", "programs: { stash: { operands: data } }"],
  ["a built-in program's model", "programs: { touch: { operands: data } }"],
  ["a tool model", "tools: { save: { reads: file } }"],
  ["its mode", "rules: [{ id: vault, mode: observe }]"],
  ["the default mode", "settings: { default_mode: observe }"],
  ["the device mode", "settings: { device_mode: observe }"],
  ["dropping the defaults", "defaults: false"],
])("weakening a rule by %s", (_, weakening) => {
  test("works in a trusted workspace", () => {
    expect(decisions({ defaults: base(false), workspace: weakening, trusted: true })).not.toEqual(ALL_BLOCKED);
  });
  test.each(["defaults", "organisation", "user"])("fails in an untrusted one, against the %s", (layer) => {
    expect(decisions({ [layer]: base(false), workspace: weakening })).toEqual(ALL_BLOCKED);
  });
  test.each(["defaults", "organisation", "user"])("fails in a trusted one, against a floor of the %s", (layer) => {
    expect(decisions({ [layer]: base(true), workspace: weakening, trusted: true })).toEqual(ALL_BLOCKED);
  });
  test("fails for a user, against the organisation's floor", () => {
    expect(decisions({ organisation: base(true), user: weakening })).toEqual(ALL_BLOCKED);
  });
  test("fails in a later path, against an earlier one's floor", () => {
    const policy = policyOf(base(true), weakening);
    expect(CALLS.map((call) => verdictOf(policy, call).decision)).toEqual(ALL_BLOCKED);
  });
});

test.each([
  ["a rule", "rules: [{ id: own, action: ask, paths: [/own] }]", "cat /own", "ask"],
  ["a harder action", "rules: [{ id: soft, action: block }]", "cat /soft", "block"],
  ["a list entry", "lists: { soft: [$soft, /more] }", "cat /more", "warn"],
  ["a stop on doubt", "settings: { on_doubt: ask }", "frobnicate", "ask"],
])("an untrusted workspace can add %s", (_, workspace, command, decision) => {
  const defaults = "lists: { soft: [/soft] }\nrules: [{ id: soft, paths: [$soft] }]";
  expect(decisions({ defaults }, [command])).not.toEqual([decision]);
  expect(decisions({ defaults, workspace }, [command])).toEqual([decision]);
});

test("an untrusted model does not take away the doubt that stops a call", () => {
  const layers = { user: "settings: { on_doubt: block }", workspace: "programs: { frobnicate: { operands: data } }" };
  expect(decisions(layers, ["frobnicate x"])).toEqual(["block"]);
  expect(decisions({ ...layers, trusted: true }, ["frobnicate x"])).toEqual(["allow"]);
});

test("a rule that stands in two forms gives one finding", () => {
  const policy = policyOf(base(true), "rules: [{ id: vault, paths: [/vault/**, /safe/**] }]");
  expect(verdictOf(policy, "touch /vault/a").findings.map(({ rule }) => rule)).toEqual(["vault"]);
  expect(verdictOf(policy, "touch /safe/a").decision).toBe("block");
});

test("a later layer merges key by key", () => {
  const { rules } = policyOf(
    "rules: [{ id: a, title: T, action: ask, paths: [/a] }]",
    "rules: [{ id: a, paths: [/b] }]",
  );
  expect(rules).toMatchObject([{ title: "T", action: "ask", paths: ["/b"] }]);
});

test.each([false, true])("a workspace never sets a judge, key or sink (trusted: %s)", (trusted) => {
  const user = "settings: { semantic_guard: { provider: openai, model: m } }";
  const workspace = `settings:
  semantic_guard: { base_url: "http://127.0.0.1:1", api_key_env: OTHER }
  subagent_gate: { enabled: false }
  sinks: [{ type: file, path: out }]`;
  expect(installed({ user, workspace, trusted }).load().settings).toEqual({
    semantic_guard: { provider: "openai", model: "m" },
  });
});

test("a workspace cannot have files outside it read", () => {
  const others = { "private.yaml": "secret: text" };
  expect(installed({ workspace: "include: ../../private.yaml", others }).load).toThrow(/only files inside itself/);
  const linked = installed({ workspace: "rules: []", others });
  symlinkSync("../../private.yaml", join(linked.root, "repo/.policyc/link.yaml"));
  expect(linked.load).toThrow(/links to a file outside the workspace/);
});

test.each([
  ["home/policy", "gone"],
  ["home/policy", "policy"],
  ["home", "gone"],
  ["etc", "gone"],
  ["repo/.policyc", "gone"],
  ["repo/src/.policyc", ".policyc"],
  ["home/trust.json", "gone"],
])("%s as a link to %s is an error that names it", (link, target) => {
  const { root, load } = installed({ workspace: "rules: []", user: "rules: []" });
  rmSync(join(root, link), { recursive: true, force: true });
  symlinkSync(target, join(root, link));
  expect(load).toThrow(join(root, link));
});

test.each(["home/policy", "etc", "repo/.policyc"])("a file in place of %s is an error", (path) => {
  expect(installed({ others: { [path]: "rules: []" } }).load).toThrow(/is not a folder/);
});

test.each(["enabled: false", "action: warn", "mode: observe, message: Later.", "disable_patterns: [a]"])(
  "an override of no rule with `%s` is skipped, with a warning",
  (keys) => {
    const layers = { user: `rules: [{ id: vault, ${keys} }]`, workspace: base(false) };
    expect(decisions(layers)).toEqual(ALL_BLOCKED);
    expect(installed(layers).load().warnings).toEqual([expect.stringMatching(/p\.yaml:1: .*`vault`.*skipped/)]);
  },
);

test.each(["action: block", "action: ask", "enabled: true", "mode: observe, floor: true", "title: T, action: warn"])(
  "an override of no rule with `%s` is an error",
  (keys) => {
    expect(installed({ user: `rules: [{ id: vault, ${keys} }]` }).load).toThrow(/no earlier layer has a rule/);
  },
);

test.each(["home/policy.yaml", "repo/.policyc.yml", "repo/.policyc/a.yaml.txt", "etc/a.jsonc", "etc/.policy.yaml"])(
  "%s is said not to be read",
  (path) => {
    const root = scratch({ [path]: "", "repo/.git": "", "etc/README.md": "", "etc/.yamllint.yaml": "" });
    const { unread } = findLayers(join(root, "repo"), { home: join(root, "home"), organisation: join(root, "etc") });
    expect(unread).toEqual([expect.stringContaining(`${join(root, path)} is not read`)]);
  },
);

test("a setting that replaces another of its own layer gets a warning", () => {
  const others = { "home/policy/q.yaml": "settings: { on_doubt: ask }" };
  expect(installed({ user: "settings: { on_doubt: block }", others }).load().warnings).toEqual([
    expect.stringMatching(/q\.yaml:1: this replaces the setting `on_doubt` at .*p\.yaml:1/),
  ]);
});

test("a broken layer is an error, not a smaller policy", () => {
  expect(installed({ organisation: "rules: [{ id: a, path: /a }]" }).load).toThrow(/unknown key `path`/);
});

test.each([
  ["repo/a/b", "repo"],
  ["repo/inner/c", "repo"],
  ["repo/module/d", "repo/module"],
  ["plain/inner/e", "plain"],
  ["home/notes", "home/notes"],
])("the workspace of %s is %s", (folder, workspace) => {
  const root = scratch({
    "repo/module/.git": "",
    "plain/.policyc/p.yaml": "",
    "plain/inner/.policyc/p.yaml": "",
    "repo/.git": "",
    "repo/inner/.policyc/p.yaml": "",
    "home/.policyc/trust.json": "",
  });
  expect(findWorkspace(join(root, folder), homesOf({ home: join(root, "home/.policyc") }))).toBe(join(root, workspace));
});

test("trust, and revoking it, apply to the next call and to that folder alone", async () => {
  const off = "rules: [{ id: vault, enabled: false }]";
  const cwd = scratch({ ".git": "", ".policyc/p.yaml": off, "clone/.git": "", "clone/.policyc/p.yaml": off });
  const home = scratch({ ".policyc/policy/p.yaml": base(false) });
  const run = async (...args) => (await policycInProcess(args, { cwd, home })).stdout.split("\n")[0];
  const check = (...args) => run("check", "--no-defaults", "touch /vault/a", ...args);
  expect(await check()).toBe("block");
  await run("trust");
  expect([await check(), await check("--cwd", "clone"), await run("trust", "--list")]).toEqual(["allow", "block", cwd]);
  await run("trust", "--revoke");
  expect(await check()).toBe("block");
});
