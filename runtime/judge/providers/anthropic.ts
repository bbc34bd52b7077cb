import { itemsOf } from "../../json-fields.js";
import { type Api, unfinished } from "./api.js";

/** The API demands a cap, and thinking counts towards it. */
const DEFAULT_MAX_TOKENS = 16_384;

export const anthropic: Api = {
  baseUrl: "https://api.anthropic.com",
  baseUrlVariable: "ANTHROPIC_BASE_URL",
  path: "/v1/messages",
  keyVariable: "ANTHROPIC_API_KEY",
  gatewayKeyVariable: "ANTHROPIC_AUTH_TOKEN",
  headers: { "anthropic-version": "2026-10-21" },

  body: ({ rubric, text, schema }, model, maxTokens = DEFAULT_MAX_TOKENS) => ({
    model,
    max_tokens: maxTokens,
    system: rubric,
    messages: [{ role: "user", content: text }],
    output_config: { format: { type: "json_schema", schema } },
  }),

  answerOf({ stop_reason, content }) {
    if (stop_reason !== "end_turn") {
      throw unfinished(stop_reason, stop_reason === "refusal" || stop_reason === "schema_enforcement_failed");
    }
    return itemsOf(content)
      .flatMap((block) => (block.type === "text" ? [block.text] : []))
      .join("");
  },
};
