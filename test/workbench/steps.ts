// As much of GitHub's runner as the action and the workflow use, so that their shell steps run for real.
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { runInNewContext } from "node:vm";
import { ROOT, run, scratch } from "../support/cli.js";

/** The expressions used are JavaScript too, once names are looked up. What is missing is the empty string. */
function evaluate(expression, context) {
  const lookUp = (name) => name.split(".").reduce((value, key) => value?.[key], context) ?? "";
  const source = expression.replace(/\b(?:inputs|steps|github|vars)\.[\w.-]+/g, (name) => JSON.stringify(lookUp(name)));
  return runInNewContext(source.replace(/^\$\{\{|\}\}$/g, ""), { cancelled: () => false });
}

export const expand = (text, context) => text.replace(/\$\{\{(.*?)\}\}/g, (_, inner) => evaluate(inner, context));

export async function runSteps(steps, { cwd, context: given = {}, path = [] }) {
  const context = { steps: {}, ...given };
  const temp = scratch({ summary: "", path: "" });
  const read = (file) => readFileSync(file, "utf8");
  const result = { failed: [], log: "" };
  for (const step of steps.filter(({ run }) => run)) {
    const isBlocked = result.failed.length > 0 && !step.if?.includes("cancelled()");
    if (isBlocked || (step.if && !evaluate(step.if, context))) continue;
    const output = join(scratch({ output: "" }), "output");
    const env = {
      PATH: [...read(join(temp, "path")).split("\n").filter(Boolean), ...path, process.env.PATH].join(":"),
      GITHUB_ACTION_PATH: ROOT,
      GITHUB_OUTPUT: output,
      GITHUB_PATH: join(temp, "path"),
      GITHUB_REPOSITORY: "team/app",
      GITHUB_STEP_SUMMARY: join(temp, "summary"),
      RUNNER_TEMP: temp,
      ...Object.fromEntries(Object.entries(step.env ?? {}).map(([name, value]) => [name, expand(value, context)])),
    };
    const folder = resolve(cwd, expand(step["working-directory"] ?? ".", context));
    const { status, stdout, stderr } = await run("bash", ["-eo", "pipefail", "-c", step.run], { cwd: folder, env });
    const outputs = Object.fromEntries(Array.from(read(output).matchAll(/^(\w+)=(.*)$/gm), (match) => match.slice(1)));
    context.steps[step.id] = { outputs, outcome: status === 0 ? "success" : "failure" };
    result.log += stdout + stderr;
    if (status !== 0) result.failed.push(step.name);
  }
  return { ...result, summary: read(join(temp, "summary")) };
}
