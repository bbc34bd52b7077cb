import type { Flag, FlagWords } from "../arguments.js";
import type { CallWords } from "../calls.js";
import { type Kind, type Replacement, replace } from "../kind.js";

/** Where the last of two flags wins in common programs, so that their order matters. */
const RIVALS = [
  "-f -i -I -n --force --interactive",
  "-H -L -P -a -d",
  "-q -s -v --quiet --silent --verbose",
  "-1 -C -l -m -x",
  "-S -U -X -t",
  "-c -n",
  "-h -H -k",
  "-l -L",
  "-E -F -G -P",
  "-x -X",
  "--soft --mixed --hard --merge --keep",
].map((group) => group.split(" "));

const isShort = (name: string): boolean => /^-[^-]$/.test(name);

function spell({ model, value }: Flag, name: string): string {
  if (value === undefined) return name;
  return name + (model.attached ? (isShort(name) ? "" : "=") : " ") + value;
}

const spellAll = (flags: Flag[]): string => flags.map((flag) => spell(flag, flag.name)).join(" ");

const canJoin = (flags: Flag[]): boolean =>
  flags.every(({ name, model }, index) => isShort(name) && (index === flags.length - 1 || model.values.length === 0));

const cluster = (flags: Flag[]): string => `-${flags.map((flag) => spell(flag, flag.name).slice(1)).join("")}`;

function commute(flags: Flag[]): boolean {
  const names = flags.map(({ model }) => model.names);
  if (
    flags.filter(({ model }) => model.values.length > 0).length > 1 ||
    names.flat().some((name) => /^--no-|^--next$/.test(name))
  )
    return false;
  return RIVALS.every(
    (group) => names.filter((spellings) => spellings.some((name) => group.includes(name))).length < 2,
  );
}

/** Flags with no operand between them, each run as one stretch of the command. */
function runsOf({ flags, words }: CallWords): FlagWords[] {
  const runs: FlagWords[] = [];
  for (const next of flags) {
    const last = runs.at(-1);
    const isNext =
      last && /^[ \t]*$/.test(next.gap) && !words.some(({ start }) => last.end <= start && start < next.start);
    if (isNext) runs[runs.length - 1] = { ...last, end: next.end, flags: [...last.flags, ...next.flags] };
    else runs.push(next);
  }
  return runs;
}

function afterOperands({ flags, operands, permutes, subcommandEnd }: CallWords): Replacement[] {
  const last = operands.at(-1);
  const own = flags.filter(({ start }) => start >= subcommandEnd);
  if (!permutes || !last || own.length === 0 || own.some(({ start }) => start > last.start)) return [];
  return [
    ...own.map(({ start, end, gap }) => ({ start: start - (gap === " " ? 1 : 0), end, text: "" })),
    replace(last, [last.raw, ...own.map(({ raw }) => raw)].join(" ")),
  ];
}

function beforeOperands({ flags, operands, permutes }: CallWords): Replacement[] {
  const [first] = operands;
  const late = flags.filter(({ start }) => first && start > first.start);
  if (!permutes || !first || late.length === 0) return [];
  return [
    replace(first, [...late.map(({ raw }) => raw), first.raw].join(" ")),
    ...late.map(({ start, end, gap }) => ({ start: start - (gap === " " ? 1 : 0), end, text: "" })),
  ];
}

function reversed(call: CallWords): Replacement[] {
  return runsOf(call)
    .filter(({ flags }) => flags.length > 1 && commute(flags))
    .map((run) => {
      const flags = run.flags.toReversed();
      return replace(run, call.clusters && !run.raw.includes(" ") && canJoin(flags) ? cluster(flags) : spellAll(flags));
    });
}

export const flagOrder: Kind = {
  name: "flag-order",
  respell: ({ calls }) => calls.flatMap((call) => [afterOperands(call), beforeOperands(call), reversed(call)]),
};

export const splitFlags: Kind = {
  name: "split-flags",
  respell: ({ calls }) =>
    calls.map((call) =>
      call.flags.filter(({ flags }) => flags.length > 1).map((run) => replace(run, spellAll(run.flags))),
    ),
};

export const joinedFlags: Kind = {
  name: "joined-flags",
  respell: ({ calls }) =>
    calls.map((call) =>
      runsOf(call)
        .filter(({ flags }) => call.clusters && flags.length > 1 && canJoin(flags))
        .map((run) => replace(run, cluster(run.flags))),
    ),
};

const renamed = (name: string, isWanted: (spelling: string) => boolean): Kind => ({
  name,
  respell: ({ calls }) =>
    calls.map((call) =>
      call.flags.flatMap((run) => {
        const other = (flag: Flag): string | undefined =>
          flag.model.names.find((spelling) => isWanted(spelling) && spelling !== flag.name);
        return run.flags.some(other)
          ? [replace(run, run.flags.map((flag) => spell(flag, other(flag) ?? flag.name)).join(" "))]
          : [];
      }),
    ),
});

export const longFlags = renamed("long-flags", (spelling) => spelling.startsWith("--"));
export const shortFlags = renamed("short-flags", isShort);
