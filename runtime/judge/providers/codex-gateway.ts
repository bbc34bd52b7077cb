import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Environment } from "../../caller.js";
import { decodeText } from "../../decode-text.js";
import { type Fields, fieldsOf } from "../../json-fields.js";
import { thisProcess } from "../../this-process.js";
import { UserError } from "../../user-error.js";
import type { Route } from "./agent-cli.js";

/** They say where Codex sends its requests, as whom, and for which of that server's models. */
const ROUTE_KEYS = ["model_provider", "openai_base_url", "chatgpt_base_url", "cli_auth_credentials_store"];

/**
 * The judge runs Codex without the user's settings, which hold tools and hooks. Alone, that would send the text, and a
 * gateway's key, to the public API. So the settings that name a server are handed on.
 */
export async function codexGateway(environment: Environment): Promise<Route> {
  const all = await readConfig(
    join(environment.CODEX_HOME || join(environment.HOME || thisProcess().userHome, ".codex"), "config.toml"),
  );
  const config = { ...all, ...fieldsOf(fieldsOf(all.profiles)[String(all.profile)]) };
  if (environment.OPENAI_BASE_URL) config.openai_base_url ??= environment.OPENAI_BASE_URL;
  const settings = Object.fromEntries(ROUTE_KEYS.map((key) => [key, config[key]]));
  const name = String(config.model_provider ?? "openai");
  if (name !== "openai" || config.openai_base_url) settings.model = config.model;

  // Other users can read a process's arguments, so keys go by variables.
  const env: Record<string, string> = {};
  const inVariable = (value: unknown): string => {
    const variable = `POLICYC_CODEX_VALUE_${Object.keys(env).length}`;
    env[variable] = String(value);
    return variable;
  };
  const given = fieldsOf(config.model_providers)[name];
  if (given) {
    const { experimental_bearer_token: token, http_headers, ...provider } = fieldsOf(given);
    if (token) provider.env_key ??= inVariable(token);
    const headers = Object.entries(fieldsOf(http_headers)).map(([header, value]) => [header, inVariable(value)]);
    if (headers.length > 0)
      provider.env_http_headers = { ...Object.fromEntries(headers), ...fieldsOf(provider.env_http_headers) };
    settings.model_providers = { [name]: provider };
  }
  const args = Object.entries(settings).flatMap(([key, value]) => (value ? ["-c", `${key}=${inlineToml(value)}`] : []));
  return { args, env };
}

async function readConfig(file: string): Promise<Fields> {
  try {
    const text = decodeText(readFileSync(file));
    return (await import("smol-toml")).parse(text);
  } catch (error) {
    const { code, line } = fieldsOf(error);
    if (code === "ENOENT") return {};
    // The parser's message quotes the file, which may hold a key.
    throw new UserError(`cannot read ${file} (${code ?? `line ${line}`}), which says what server Codex uses`);
  }
}

function inlineToml(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inlineToml).join()}]`;
  if (typeof value !== "object") return JSON.stringify(value);
  return `{${Object.entries(fieldsOf(value))
    .map(([key, item]) => `${JSON.stringify(key)}=${inlineToml(item)}`)
    .join()}}`;
}
