// A secret variable among a request's headers or credentials is used to log in, and is no part of what is sent.
import type { Call } from "./run.js";
import { optionsOf, type Value } from "./values.js";

const LOGIN_OPTIONS = ["headers", "auth", "cookies"];
const LOGIN_HEADER = /^(?:authorization|x-[\w-]+)$/i;
const SETS_LOGIN = /header|login/i;
/** The field in which a prepared request keeps what it would send. Headers that are added later do not change it. */
export const SENT_FIELD = "(sent)";

const isLogin = (name: string): boolean => LOGIN_OPTIONS.includes(name) || LOGIN_HEADER.test(name);

function sentParts(value: Value): Value[] {
  return optionsOf(value).flatMap((one) => {
    if (one.kind === "unknown") return one.fields?.get(SENT_FIELD) ?? one;
    if (one.kind !== "table" || one.role === "environment" || one.rest) return one;
    return [...one.fields].flatMap(([name, field]) => (isLogin(name) ? [] : field));
  });
}

/** `call.self` is a client, which holds only logins. */
export function withoutLogins(call: Call, values: readonly Value[]): Value[] {
  if (SETS_LOGIN.test(call.name)) return [];
  const logins = [call.self, ...LOGIN_OPTIONS.map((name) => call.at(-1, name))];
  return values.filter((value) => !logins.includes(value)).flatMap(sentParts);
}
