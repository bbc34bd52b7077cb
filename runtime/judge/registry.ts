import type { JudgeSettings } from "../settings.js";
import { UserError } from "../user-error.js";
import { cached } from "./cache.js";
import { cliJudge } from "./providers/agent-cli.js";
import { anthropic } from "./providers/anthropic.js";
import { type Api, apiJudge, gatewayOf } from "./providers/api.js";
import { claude } from "./providers/claude.js";
import { codex } from "./providers/codex.js";
import { openai } from "./providers/openai.js";
import type { Judge, JudgeOptions } from "./types.js";

type Provider = (settings: JudgeSettings, options: JudgeOptions) => Judge;

const APIS = new Map<string, Api>(Object.entries({ anthropic, openai }));

const BUILT_IN = new Map<string, Provider>([
  ...Array.from(APIS, ([name, api]): [string, Provider] => [name, (...given) => apiJudge(api, ...given)]),
  ["claude", (settings, options) => cliJudge(claude, settings, options)],
  ["codex", (settings, options) => cliJudge(codex, settings, options)],
]);

const registered = new Map<string, Provider>();

export const isBuiltIn = (name: string): boolean => BUILT_IN.has(name);

export function providerOf(name: string, judge: Judge): Provider {
  if (typeof judge !== "function") throw new UserError(`the judge ${name} must be a function`);
  return () => judge;
}

/** Makes `provider: NAME` mean this judge, in this process. */
export function registerJudge(name: string, judge: Judge): void {
  if (isBuiltIn(name)) throw new UserError(`${name} is a built-in provider: give the judge another name`);
  registered.set(name, providerOf(name, judge));
}

/** The judge that `settings.semantic_guard` describes. Throws if those settings cannot work. */
export function createJudge(settings: JudgeSettings, options: JudgeOptions = {}): Judge {
  const name = settings.provider ?? "";
  const provider = BUILT_IN.get(name) ?? registered.get(name);
  if (!provider) {
    const known = [...BUILT_IN.keys(), ...registered.keys()].join(", ");
    throw new UserError(
      `unknown provider "${name}": use one of ${known}, or put your own judge in $POLICYC_HOME/judges/NAME.mjs`,
    );
  }
  // One server's answers are not another's.
  const api = APIS.get(name);
  const base_url = api ? gatewayOf(api, settings, options) : settings.base_url;
  return cached(provider(settings, options), { ...settings, base_url }, options);
}
