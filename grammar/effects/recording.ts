// Inside policyc an effect is its own id: a flow holds the two effects, so lists can be joined and filtered freely.
// Only the public form names them by position.
import type { Pieces } from "./record/pieces.js";
import { type Analysis, type AnyEffect, EFFECT_FIELDS, type EffectId, type Effects } from "./types.js";

export interface RecordedFlow {
  from: AnyEffect;
  to: AnyEffect;
  as?: "code";
}

export interface Recording extends Omit<Analysis, "flows"> {
  flows: RecordedFlow[];
}

const withIds = (effects: Effects): [AnyEffect, EffectId][] =>
  EFFECT_FIELDS.flatMap((field) =>
    effects[field].map((effect, at): [AnyEffect, EffectId] => [effect, `${field}/${at}`]),
  );

/** The flows whose two ends are both in `ends`. */
function translated<From, To>(
  flows: readonly { from: From; to: From; as?: "code" }[],
  ends: ReadonlyMap<From, To>,
): { from: To; to: To; as?: "code" }[] {
  return flows.flatMap((flow) => {
    const [from, to] = [ends.get(flow.from), ends.get(flow.to)];
    return from && to ? { ...flow, from, to } : [];
  });
}

/** The public form. A flow to or from an effect that is not listed is left out. */
export const toAnalysis = ({ effects, flows, doubts, scripts }: Recording): Analysis => ({
  effects,
  flows: flows.length === 0 ? [] : translated(flows, new Map(withIds(effects))),
  doubts,
  ...(scripts && { scripts }),
});

export const toRecording = ({ effects, flows, doubts, scripts }: Analysis): Recording => ({
  ...(scripts && { scripts }),
  effects,
  flows: translated(flows, new Map(withIds(effects).map(([effect, id]) => [id, effect]))),
  doubts,
});

export function joinRecordings(all: readonly Recording[]): Recording {
  if (all.length === 1) return all[0] as Recording;
  const scripts = all.flatMap((each) => each.scripts ?? []);
  return {
    ...(scripts.length > 0 && { scripts }),
    effects: {
      exec: all.flatMap(({ effects }) => effects.exec),
      reads: all.flatMap(({ effects }) => effects.reads),
      writes: all.flatMap(({ effects }) => effects.writes),
      net_dst: all.flatMap(({ effects }) => effects.net_dst),
    },
    flows: all.flatMap(({ flows }) => flows),
    doubts: all.flatMap(({ doubts }) => doubts),
  };
}

/** What was found in scripts gets its file and line, and a span in the command. */
export function placedInCommand(recording: Recording & { pieces?: Pieces }): Recording {
  const { pieces, effects, flows, doubts } = recording;
  if (!pieces?.files.size) return recording;
  const copies = new Map<AnyEffect, AnyEffect>();
  const placed = <Effect extends AnyEffect>(all: Effect[]): Effect[] =>
    all.map((effect) => copies.set(effect, pieces.placed(effect)).get(effect) as Effect);
  const { exec, reads, writes, net_dst } = effects;
  return {
    effects: { exec: placed(exec), reads: placed(reads), writes: placed(writes), net_dst: placed(net_dst) },
    flows: translated(flows, copies),
    doubts: doubts.map((doubt) => pieces.placed(doubt)),
    scripts: [...pieces.files.values()],
  };
}
