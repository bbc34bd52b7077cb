import type { EffectField, EffectId, Effects } from "./types.js";

// These two compare names, since `object[field]` is slow where `field` varies.

/** The field's place in `EFFECT_FIELDS`. */
export const fieldIndex = (field: EffectField): number =>
  field === "exec" ? 0 : field === "reads" ? 1 : field === "writes" ? 2 : 3;

export const effectsOn = ({ exec, reads, writes, net_dst }: Effects, field: EffectField): Effects[EffectField] =>
  field === "exec" ? exec : field === "reads" ? reads : field === "writes" ? writes : net_dst;

const IDS: EffectId[][] = [[], [], [], []];
const KEPT_IDS = 256;

/** The first ids of each field are made once, since a string that is used again keeps its hash. */
export function effectId(field: EffectField, index: number): EffectId {
  if (index >= KEPT_IDS) return `${field}/${index}`;
  const ids = IDS[fieldIndex(field)] as EffectId[];
  while (ids.length <= index) ids.push(`${field}/${ids.length}`);
  return ids[index] as EffectId;
}
