// Which operands form one list, as the packages of `pnpm add zod left-pad` do, and `get` and `pods` do not.
import type { Arguments } from "./arguments.js";

const VERB = new RegExp(
  `^(?:${`add apply cancel cat check clean create del delete deploy describe destroy diff disable drop enable fetch find get
    help i info inspect install kill list logs? ls plan promote publish pull purge push query read reload remove require
    restart rm rollback run scan search set show start status stop sync tail terminate uninstall update upgrade validate
    view watch`.replace(/\s+/g, "|")})(?:[-_:]|$)`,
);
const BARE_WORD = /^[a-z][\w:-]*$/i;

/** Models list only some subcommands. A word before the call's verb is taken for one, and so is the verb. */
function isUnlistedSubcommand({ models, model, operands }: Arguments, at: number): boolean {
  const word = operands[at]?.text ?? "";
  const before = [...models.slice(1).map(({ name }) => name), ...operands.slice(0, at).map(({ text }) => text)];
  if (!BARE_WORD.test(word) || before.some((earlier) => VERB.test(earlier))) return false;
  if (model.subcommands) return true;
  return model.openFlags && !model.opaque && (VERB.test(word) || operands.some(({ text }) => VERB.test(text)));
}

/** The places of the later operands that are to the program what the operand at `at` is. */
export function peersOf(read: Arguments, at: number): number[] {
  const { operands, placed, flags } = read;
  const own = operands[at];
  const later = operands.map((_, place) => place).slice(at + 1);
  if (own === undefined || later.length === 0) return [];
  // A word that may be an unlisted flag's value leaves the place of every later one open.
  if (flags.some(({ mayTake }) => mayTake === own)) return later;
  const slots = new Map(placed.filter(({ isOperand }) => isOperand).map(({ arg, uses }) => [arg, uses]));
  const uses = slots.get(own);
  const isWord = uses?.some(({ as }) => as === "word" || as === "guess") ?? true;
  if (isWord && isUnlistedSubcommand(read, at)) return [];
  return later.filter((place) => slots.get(operands[place] ?? own) === uses);
}
