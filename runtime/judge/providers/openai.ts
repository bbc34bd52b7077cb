import { fieldsOf, itemsOf } from "../../json-fields.js";
import { type Api, unfinished } from "./api.js";

export const openai: Api = {
  baseUrl: "https://api.openai.com/v1",
  baseUrlVariable: "OPENAI_BASE_URL",
  path: "/chat/completions",
  keyVariable: "OPENAI_API_KEY",

  body: ({ kind, rubric, text, schema }, model, maxTokens) => ({
    model,
    // None by default: a server with a short context refuses a cap that is high enough for reasoning.
    max_completion_tokens: maxTokens,
    messages: [
      { role: "system", content: rubric },
      { role: "user", content: text },
    ],
    response_format: { type: "json_schema", json_schema: { name: `policyc_${kind}`, strict: true, schema } },
  }),

  answerOf({ choices }) {
    const { finish_reason, message } = itemsOf(choices)[0] ?? {};
    const { refusal, content } = fieldsOf(message);
    const refused = Boolean(refusal) || finish_reason === "content_filter";
    if (refused || finish_reason !== "stop") throw unfinished(finish_reason, refused);
    return content;
  },
};
