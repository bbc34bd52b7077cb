import { attempt } from "../../attempt.js";
import { type Fields, itemsOf } from "../../json-fields.js";
import { type AgentCli, failure } from "./agent-cli.js";

export const claude: AgentCli = {
  program: "claude",

  // Not `--bare`, which ignores a subscription's login.
  args: ({ rubric, schema }, model) => [
    ...["-p", "--safe-mode", "--settings", '{"disableAllHooks":true}', "--tools", "", "--strict-mcp-config"],
    ...["--no-session-persistence", "--output-format", "json", "--json-schema", JSON.stringify(schema)],
    ...["--system-prompt", rubric],
    ...(model ? ["--model", model] : []),
  ],

  stdin: ({ text }) => text,

  answerOf(finished) {
    const { subtype, is_error, structured_output, result } = resultIn(finished.stdout);
    if (finished.status === 0 && subtype === "success" && !is_error && structured_output) return structured_output;
    throw failure("claude", finished, result ?? subtype);
  },
};

/** With verbose output on, the CLI prints an array of all the session's messages. */
function resultIn(stdout: string): Fields {
  const messages = attempt(() => [JSON.parse(stdout)].flat());
  return messages ? (itemsOf(messages).findLast(({ type }) => type === "result") ?? {}) : { result: stdout };
}
