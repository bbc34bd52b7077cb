// The properties of doubt, for `where`, `adds` and `packages`.
import fc from "fast-check";
import { expect, test } from "vitest";
import { respell } from "../../compiler/respell/respell.js";
import { judgeOf, PLACE } from "../engine/support.js";
import { DOUBTFUL, SEED } from "./arbitraries.js";

const FACTS = {
  "kube.context": ["prod", "dev"],
  "kube.namespace": ["shop", "play"],
  "aws.profile": ["prod", "dev"],
  "gcloud.project": ["prod", "dev"],
  "terraform.workspace": ["prod", "dev"],
  agent: ["codex", "claude"],
  user: ["dev", "admin"],
  tool: ["Bash", "run"],
  "input.mode": ["fast", "slow"],
  "session.rules": ["key-read", "other"],
};

/** Each rule, and a command that it stops when every fact has its first value. */
const CASES = [
  [{ packages: ["*", "!npm:zod"] }, "npm install zod left-pad"],
  [{ packages: ["pip:left-pad"] }, "pip install --upgrade Left_Pad==1"],
  [{ packages: ["cargo:*"] }, "cargo add serde"],
  [{ paths: ["**/*.test.ts"], adds: [String.raw`\.skip\b`] }, "echo it.skip >> a.test.ts"],
  [{ paths: ["./src/**"], adds: ["^debugger$"] }, "echo debugger | tee -a src/a.ts"],
  ...Object.entries(FACTS).map(([name, [value]], at) => [
    { commands: [{ program: "kubectl", args: [`verb${at}`] }], where: { [name]: value } },
    `kubectl verb${at} pod --force`,
  ]),
];
const judge = judgeOf(
  CASES.map(([rule], at) => ({ ...rule, id: `r${at}` })),
  {
    allowlists: Object.entries(FACTS).map(([name, [, value]]) => ({
      rule_ids: ["r0", "r3"],
      where: { [name]: value },
      reason: "Trusted.",
    })),
  },
);
const STOPPING = Object.fromEntries(Object.entries(FACTS).map(([name, [value]]) => [name, value]));
const rulesFor = (command, facts) => judge({ type: "shell", command, facts }).findings.map(({ rule }) => rule);
const anyCase = fc.nat(CASES.length - 1).map((at) => [`r${at}`, CASES[at][1]]);

test("doubt beside or around a command never hides it", () => {
  const doubt = fc.constantFrom(...DOUBTFUL.map(({ command }) => command), 'eval "$CODE"', "source ./settings");
  const property = fc.property(
    anyCase,
    doubt,
    fc.constantFrom("; ", " && ", " || ", "\n"),
    ([id, plain], other, by) => {
      for (const command of [plain, other + by + plain, plain + by + other, `)\n${plain}`, `mystery-tool ${plain}`])
        expect(rulesFor(command, STOPPING), command).toContain(id);
    },
  );
  fc.assert(property, { seed: SEED, numRuns: 200 });
});

test("a fact that is not known never takes a finding away", () => {
  const values = Object.entries(FACTS).map(([name, both]) => [name, fc.constantFrom(both[0], ...both)]);
  const property = fc.property(
    anyCase,
    fc.record(Object.fromEntries(values)),
    fc.subarray(Object.keys(FACTS)),
    ([, command], facts, lost) => {
      const fewer = Object.fromEntries(Object.entries(facts).filter(([name]) => !lost.includes(name)));
      expect(rulesFor(command, fewer)).toEqual(expect.arrayContaining(rulesFor(command, facts)));
    },
  );
  fc.assert(property, { seed: SEED, numRuns: 300 });
});

test.each(CASES.map(([, command], at) => [command, `r${at}`]))("no respelling of `%s` gets through", (plain, id) => {
  for (const { command } of respell(plain, PLACE)) expect(rulesFor(command, STOPPING), command).toContain(id);
});
