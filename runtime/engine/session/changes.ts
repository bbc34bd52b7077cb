// What a call leaves in files, for session memory to keep.
import type { Call } from "../../../grammar/effects/inspection.js";
import { isExact } from "../../../grammar/effects/marks.js";
import type { AnyEffect, WriteEffect, WriteOp } from "../../../grammar/effects/types.js";
import { isCheckout } from "../../../grammar/programs/checkouts.js";
import type { FileOrigin, FilePlace } from "../../../grammar/session.js";
import type { Activity } from "../activity/activity.js";
import { overlap, type Subject } from "../activity/subject.js";
import type { FlowSource } from "../compiled.js";
import { cached } from "../memo.js";
import { isSource } from "../rules/flow.js";

/** One thing that flows into a file. */
export interface Inflow {
  origin: FileOrigin;
  /**
   * For a read. `copy`: name for name. `link`: it goes on showing what the other holds. `guess`: a word that may be no
   * file. `new`: the command had itself overwritten the file.
   */
  how?: "copy" | "link" | "guess" | "new" | undefined;
}

export interface FileChange extends FilePlace {
  op: WriteOp;
  replaces: boolean;
  inflows: Inflow[];
}

/** A program's words may be what it writes, so only short ones are kept, and only of a call that some `from` names. */
const MAX_WORD = 64;
const MAX_WORDS = 16;

const shortened = (word: string): string => (word.length > MAX_WORD ? "*" : word);

const callOrigin = ({ names, args, subcommandNames, flags }: Call): FileOrigin => ({
  names,
  subcommandNames,
  args: args.slice(0, MAX_WORDS).map(shortened),
  flags: flags.slice(0, MAX_WORDS).map((flag) => ({ ...flag, value: flag.value && shortened(flag.value) })),
});

function inflowOf(subject: Subject, how?: Inflow["how"]): Inflow {
  const { by, remote } = subject;
  if (subject.kind === "call") return { origin: callOrigin(subject.target().call) };
  if (subject.kind === "host") {
    const { host, port, class: hostClass } = subject.target;
    return { origin: { host, port, class: hostClass, by, remote } };
  }
  const { path, target, loaded } = subject;
  const reach = target.reach === "self" ? {} : { [target.reach]: true };
  return { origin: { path, by, remote, glob: target.glob || undefined, loaded: loaded || undefined, ...reach }, how };
}

class Inflows {
  private readonly subjects = new Map<AnyEffect | undefined, Subject>();
  private readonly known = new Map<AnyEffect, Inflow[]>();

  constructor(
    private readonly activity: Activity,
    private readonly froms: readonly FlowSource[],
  ) {
    for (const field of ["exec", "reads", "net_dst"] as const)
      for (const subject of activity.found(field)) this.subjects.set(subject.id, subject);
  }

  of(source: AnyEffect): Inflow[] {
    return cached(this.known, source, () => this.find(source));
  }

  private find(source: AnyEffect): Inflow[] {
    const { activity, froms } = this;
    const subject = this.subjects.get(source);
    if (!subject) return [];
    if (subject.kind === "host") return this.isCheckedOut(subject) ? [] : [inflowOf(subject)];
    if (subject.kind === "path")
      return [inflowOf(subject, activity.inspection.trail?.seesEarlier.get(source) === false ? "new" : undefined)];
    const isNamed = froms.some((from) => isSource(subject, from, activity));
    return [...(isNamed ? [inflowOf(subject)] : []), ...this.guessesIn(subject)];
  }

  private isCheckedOut({ by, span }: Subject): boolean {
    const calls = this.activity.foundAt("exec", span).filter((call) => call.by === by);
    return calls.length > 0 && calls.every((call) => call.kind === "call" && isCheckout(call.target().call));
  }

  /** A program that is not followed may print any file or page that its words name. */
  private guessesIn({ id, span }: Subject): Inflow[] {
    const { activity } = this;
    const isDoubtful = activity.doubtsAt(span).length > 0;
    if (!isDoubtful && !(id && "opaque" in id)) return [];
    return [...activity.guessed("reads", undefined, isDoubtful), ...activity.guessed("net_dst", undefined, isDoubtful)]
      .filter((guess) => (guess.guess === "doubt" ? overlap(guess.span, span) : guess.id === id))
      .filter((guess) => guess.kind !== "host" || guess.typed.includes("://"))
      .map((guess) => inflowOf(guess, "guess"));
  }
}

export function changesOf(activity: Activity, froms: readonly FlowSource[]): FileChange[] {
  const { effects, trail } = activity.inspection;
  const writes = effects.writes.filter(({ remote }) => !remote);
  if (writes.length === 0) return [];
  const inflows = new Inflows(activity, froms);
  // `sed -i a b` reads and writes each file, and puts nothing of one into the other.
  const keyOf = ({ by, span, path }: Omit<WriteEffect, "op">): string => `${by} ${span} ${path}`;
  const read = new Set(effects.reads.map(keyOf));
  const edited = new Set(writes.filter((write) => write.op === "write" && read.has(keyOf(write))).map(keyOf));
  const isEdited = (effect: AnyEffect): boolean => "path" in effect && edited.has(keyOf(effect));

  return writes.map((write): FileChange => {
    const { path, op, tree, within, glob, by } = write;
    const notes = trail?.writes.get(write) ?? [{}];
    const flowing = activity.flowsInto(write).map(({ from }) => from);
    const sources = new Set(notes.flatMap(({ only = flowing, writer }) => (writer ? [...only, writer] : only)));
    const copied = new Set(notes.map(({ copies }) => copies));
    const asCopy = (inflow: Inflow): Inflow =>
      "path" in inflow.origin && !inflow.how && copied.has(inflow.origin.path) ? { ...inflow, how: "copy" } : inflow;
    const linked = notes.flatMap(({ links }): Inflow[] =>
      links && isExact(links) ? [{ origin: { path: links, by }, how: "link" }] : [],
    );
    const isEdit = isEdited(write);
    const arriving = [...sources].filter((source) => !(isEdit && isEdited(source)));
    return {
      ...{ path, op, tree, within, glob },
      replaces: op === "delete" || (!isEdit && notes.some(({ replaces }) => replaces)),
      inflows: [...arriving.flatMap((source) => inflows.of(source)).map(asCopy), ...linked],
    };
  });
}
