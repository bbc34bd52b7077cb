import { effectId } from "../../../grammar/effects/ids.js";
import type { Call, Inspection } from "../../../grammar/effects/inspection.js";
import { parentOf } from "../../../grammar/effects/paths.js";
import type {
  EffectField,
  EffectId,
  ExecEffect,
  ReadEffect,
  Span,
  WriteEffect,
} from "../../../grammar/effects/types.js";
import { characterTable, codeAt, isIn } from "../../../grammar/text.js";
import type { CallTarget } from "../commands/match.js";
import { SubjectPath } from "../paths/glob.js";
import type { CallSubject, HostSubject, PathSubject, Subject } from "./subject.js";

/** The effects that were found on one field. */
export function foundSubjects(field: EffectField, inspection: Inspection, text: string, home: string): Subject[] {
  if (field === "exec") return calls(inspection, home);
  return field === "net_dst" ? hosts(inspection) : paths(field, inspection, text);
}

class FoundCall implements CallSubject, CallTarget {
  readonly kind = "call";
  readonly field = "exec";
  readonly guess = undefined;

  constructor(
    readonly call: Call,
    readonly home: string,
    private readonly effect: ExecEffect,
    private readonly index: number,
  ) {}

  get id(): EffectId {
    return effectId("exec", this.index);
  }

  get names(): string[] {
    return this.call.names;
  }

  get by(): string {
    return this.call.names[0] ?? "";
  }

  get remote(): true | undefined {
    return this.effect.remote;
  }

  get span(): Span | undefined {
    return this.effect.span;
  }

  target(): CallTarget {
    return this;
  }

  evidence(): string {
    return this.call.line;
  }
}

const calls = ({ calls, effects }: Inspection, home: string): CallSubject[] =>
  calls.map((call, index) => new FoundCall(call, home, effects.exec[index] as ExecEffect, index));

function hosts({ effects, operands }: Inspection): HostSubject[] {
  return effects.net_dst.map((effect, index) => ({
    kind: "host",
    field: "net_dst",
    guess: undefined,
    id: effectId("net_dst", index),
    by: effect.by,
    remote: effect.remote,
    span: effect.span,
    typed: operands.net_dst[index]?.text ?? effect.host,
    target: effect,
  }));
}

function paths(field: "reads" | "writes", { effects, operands }: Inspection, text: string): PathSubject[] {
  const all: (ReadEffect & Partial<WriteEffect>)[] = field === "reads" ? effects.reads : effects.writes;
  const typed = field === "reads" ? operands.reads : operands.writes;
  const containers = field === "writes" && all.length > 1 ? containersAmong(effects.writes) : undefined;
  return all.map(({ path, by, op, span, remote, glob = false, tree, within }, index) => ({
    kind: "path",
    field,
    guess: undefined,
    id: effectId(field, index),
    by,
    remote,
    span,
    path,
    typed: typed[index]?.text ?? path,
    op,
    redirect: typed[index]?.redirect,
    loaded: typed[index]?.loaded,
    unexpanded: span && unexpanded(text, span),
    target: new SubjectPath(
      path,
      glob,
      tree ? "tree" : within ? "within" : "self",
      glob && path.includes("/**/"),
      op === "write" && path !== "/" && containers?.has(`${span} ${path}`) === true,
    ),
  }));
}

/** Each folder that a word's write lies in, with that word's span. Undefined if no word gives two writes. */
function containersAmong(writes: readonly WriteEffect[]): Set<string> | undefined {
  const written = writes.filter(({ op, span }) => op === "write" && span);
  if (new Set(written.map(({ span }) => span?.[0])).size === written.length) return undefined;
  return new Set(written.map(({ span, path }) => `${span} ${parentOf(path)}`));
}

const STARTS_EXPANSION = characterTable('"~$');
const ONE_EXPANDED_WORD = /^"?[~$]\S*$/;

function unexpanded(text: string, [start, end]: Span): string | undefined {
  if (start >= text.length || !isIn(STARTS_EXPANSION, codeAt(text, start))) return undefined;
  const word = text.slice(start, end);
  return ONE_EXPANDED_WORD.test(word) ? word.replace(/["']/g, "") : undefined;
}
