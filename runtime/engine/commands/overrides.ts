import type { Call, CallFlag } from "../../../grammar/effects/inspection.js";
import { packageFlagsOf } from "../../../grammar/packages/named.js";

/** `--region` sets what `ACME_REGION` does, and `--environment` what `RAILS_ENV` does. */
function isFlagFor(variable: string, flag: string): boolean {
  const setting = flag
    .replace(/^-+/, "")
    .replaceAll("-", "_")
    .toUpperCase()
    .replace(/ENVIRONMENT$/, "ENV");
  return setting.length > 1 && `_${variable}`.endsWith(`_${setting}`);
}

/** The values that win over a variable, or over a flag with these names. Undefined stands for one that is not known. */
export function overridingValues(names: readonly string[], call: Call): (string | undefined)[] {
  const listed = names.flatMap((name) => call.overridersOf(name));
  const variable = names.find((name) => !name.startsWith("-"));
  const wins = (flag: string): boolean =>
    listed.includes(flag) || (variable !== undefined && isFlagFor(variable, flag));
  // Many programs take a long flag by its start.
  const abbreviates = (flag: string): boolean => /^--./.test(flag) && listed.some((name) => name.startsWith(flag));
  const flags = call.flags.filter((flag) =>
    flag.names.some((name) => wins(name) || (flag.unlisted && abbreviates(name))),
  );
  // As make and rake take them.
  const assigned = variable === undefined ? [] : call.args.filter((word) => word.startsWith(`${variable}=`));
  return [
    ...flags.map(({ value }) => value),
    ...listed.filter((name) => Object.hasOwn(call.env, name)).map((name) => call.env[name]),
    ...assigned.map((word) => word.slice(word.indexOf("=") + 1)),
  ];
}

/** These say the same in any program that has them. */
const LISTS_MORE = /^--(?:files?-from|from-file|pathspec-from-file|input-file|requirements?)$/;

/** The flags that add to what the operands name, as `-r` does in `pip install requests -r more.txt`. */
export function wideningFlags(call: Call): CallFlag[] {
  if (call.flags.length === 0) return [];
  const listed = [...call.overridersOf("operands"), ...packageFlagsOf(call)];
  return call.flags.filter(({ names }) => names.some((name) => listed.includes(name) || LISTS_MORE.test(name)));
}
