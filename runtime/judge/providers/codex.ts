import { fieldsOf, parseFields } from "../../json-fields.js";
import { type AgentCli, failure } from "./agent-cli.js";
import { codexGateway } from "./codex-gateway.js";

const FEATURES_OFF = ["hooks", "shell_tool", "multi_agent", "apps"];
const NOT_TOOLS: readonly unknown[] = ["agent_message", "reasoning", "error"];

export const codex: AgentCli = {
  program: "codex",

  args: (_, model, schemaFile) => [
    ...["exec", "--json", "--ephemeral", "--skip-git-repo-check", "--ignore-user-config", "--sandbox", "read-only"],
    ...FEATURES_OFF.flatMap((feature) => ["-c", `features.${feature}=false`]),
    ...["-c", 'web_search="disabled"', "--output-schema", schemaFile],
    ...(model ? ["-m", model] : []),
    "-",
  ],

  route: codexGateway,

  stdin: ({ rubric, text }) => `${rubric}\n\n${text}`,

  answerOf(finished) {
    const events = finished.stdout.split("\n").map((line) => parseFields(line) ?? {});
    // No flag turns every tool off, and a judge that reached for one has followed the data.
    if (events.some(({ item }) => item && !NOT_TOOLS.includes(fieldsOf(item).type))) {
      throw new Error("codex tried to use a tool");
    }
    const failed = events.find(({ type }) => type === "turn.failed");
    const answer = events.findLast(
      ({ type, item }) => type === "item.completed" && fieldsOf(item).type === "agent_message",
    );
    if (finished.status !== 0 || failed || !answer) throw failure("codex", finished, fieldsOf(failed?.error).message);
    return fieldsOf(answer.item).text;
  },
};
