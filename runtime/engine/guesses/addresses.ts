// Addresses in the variables that a command gives to a program which may heed any: `DATABASE_URL=… prisma`.
import type { Call } from "../../../grammar/effects/inspection.js";
import type { Activity } from "../activity/activity.js";
import { type GuessInput, piecesOf, type WordGroup } from "./input.js";
import { wordAt } from "./words.js";

const NAMES_A_HOST = /HOST|SERVER|ADDR|ENDPOINT|UR[LI]|DSN|CONN|DOMAIN|BROKER|REGISTRY|PROXY/i;

const mayBeAddress = ([name = "", text = ""]: string[]): boolean =>
  (text.includes("://") || NAMES_A_HOST.test(name)) && !/^no_proxy$/i.test(name);

/** What `docker run --env NAME=value` and its kin hand on. */
const handedOn = ({ flags }: Call): string[][] =>
  flags.flatMap(({ names, value }) => (value && names.includes("--env") ? [value.split(/=(.*)/s)] : []));

export function givenAddresses({ inspection: { effects, calls }, context }: Activity): GuessInput[] {
  // Calls share their variables until one changes.
  const programsGiven = new Map<object, Set<string>>();
  return effects.exec.flatMap((effect, at): GuessInput[] => {
    const { program: by, argv, span, remote, opaque } = effect;
    const call = calls[at];
    if (!call) return [];
    const variables = argv.some((word) => word.includes("=")) ? handedOn(call) : [];
    if (opaque || call.isOpen) {
      const programs = programsGiven.get(call.env) ?? new Set();
      if (!programs.has(by)) for (const variable of Object.entries(call.env)) variables.push(variable);
      programsGiven.set(call.env, programs.add(by));
    }
    const groups = variables.filter(mayBeAddress).flatMap(([, text = ""]): WordGroup[] => {
      const whole = { phrases: [[wordAt(text, -1)]], directories: [context.cwd], span, whole: true };
      return [whole, piecesOf(whole, text)];
    });
    if (groups.length === 0) return [];
    return [{ origin: "argument", by, id: effect, remote, groups, ops: [], assigned: new Set() }];
  });
}
