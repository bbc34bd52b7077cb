import { isHttpUrl, postJson } from "../../http.js";
import { fieldsOf, parseFields } from "../../json-fields.js";
import { REDACTED } from "../../scrub/index.js";
import type { JudgeSettings } from "../../settings.js";
import { thisProcess } from "../../this-process.js";
import { UserError } from "../../user-error.js";
import type { Judge, JudgeOptions, JudgeRequest } from "../types.js";

/** A model API's wire format. */
export interface Api {
  baseUrl: string;
  /** The variable by which the maker's own clients are pointed at a gateway. */
  baseUrlVariable: string;
  path: string;
  keyVariable: string;
  /** Holds a key for the gateway that `baseUrlVariable` names, and for no other server. */
  gatewayKeyVariable?: string;
  headers?: Record<string, string>;
  body(request: JudgeRequest, model: string, maxTokens: number | undefined): unknown;
  /** Throws on a refusal and on a reply that was cut off. */
  answerOf(reply: Record<string, unknown>): unknown;
}

function isRetryable(status: number, headers: Headers): boolean {
  const advice = headers.get("x-should-retry");
  return advice === null ? [408, 409, 429].includes(status) || status >= 500 : advice === "true";
}

/** The server that stands in for the public API. The key in the environment is then that server's. */
export const gatewayOf = (
  api: Api,
  settings: JudgeSettings,
  { environment = thisProcess().env }: JudgeOptions,
): string => settings.base_url || environment[api.baseUrlVariable]?.trim() || "";

export function apiJudge(api: Api, settings: JudgeSettings, options: JudgeOptions): Judge {
  const { model } = settings;
  const { environment = thisProcess().env } = options;
  const gateway = gatewayOf(api, settings, options);
  const token = gateway && !settings.base_url ? api.gatewayKeyVariable : undefined;
  const keyVariable = settings.api_key_env || (token && environment[token]?.trim() ? token : api.keyVariable);
  const key = environment[keyVariable]?.trim();
  const baseUrl = gateway || api.baseUrl;
  const source = gateway && !settings.base_url ? api.baseUrlVariable : "base_url";
  if (!model) throw new UserError(`set settings.semantic_guard.model: provider ${settings.provider} has no default`);
  if (!isHttpUrl(baseUrl)) throw new UserError(`the judge's ${source} must start with http:// or https://`);
  if (!/^[A-Za-z_]\w*$/.test(keyVariable)) {
    throw new UserError("settings.semantic_guard.api_key_env must be the name of a variable, not the key");
  }
  // A local server needs no key.
  if (!key && (settings.api_key_env || !gateway)) {
    throw new UserError(`the variable ${keyVariable} is not set: put the API key in it`);
  }

  const url = new URL(baseUrl);
  url.pathname = url.pathname.replace(/\/+$/, "") + api.path;
  const headers = { ...api.headers, ...(key && { authorization: `Bearer ${key}` }) };

  function hintFor(status: number): string {
    if (status === 401 || status === 403) return ` (check the key in ${keyVariable})`;
    const isWrongAddress = status === 404 || (status >= 300 && status < 400);
    return isWrongAddress ? ` (check model and ${source}: the request went to ${url.origin}${url.pathname})` : "";
  }

  return async (request) => {
    const { signal, timeoutMs } = request;
    const body = api.body(request, model, settings.max_tokens);
    const post = { url: url.href, headers, body, environment, signal, timeoutMs, isRetryable };
    const { status, text } = await postJson(post);
    const reply = parseFields(text);
    if (status !== 200) {
      const said = fieldsOf(reply?.error).message ?? reply?.error;
      const detail = typeof said === "string" ? `: ${key ? said.replaceAll(key, REDACTED) : said}` : "";
      throw new Error(`HTTP ${status}${hintFor(status)}${detail}`);
    }
    if (!reply) throw new Error(`the server's reply is not JSON (check ${source})`);
    return api.answerOf(reply);
  };
}

export function unfinished(stop: unknown, refused: boolean): Error {
  if (refused) return new Error("the model refused to answer");
  if (stop === "max_tokens" || stop === "length") {
    return new Error(`the reply was cut off (${stop}): raise settings.semantic_guard.max_tokens`);
  }
  if (typeof stop === "string") return new Error(`the reply was cut off (${stop})`);
  return new Error("the reply is not in this provider's format (check provider and base_url)");
}
