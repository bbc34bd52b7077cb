import type { Sqlite } from "./store/sqlite.js";

/** With a 95% interval. */
export interface Share {
  estimate: number;
  low: number;
  high: number;
}

export interface AuditStats {
  /** Counts only calls that the store still holds. */
  allowed: number;
  audited: number;
  flagged: number;
  labelled: number;
  labelled_true: number;
  /** Of the flagged calls, those that were real misses. Null without labels. */
  precision: Share | null;
  /** Of the allowed calls, those that the judge would flag. Null without verdicts. */
  flag_rate: Share | null;
  /** `flag_rate` times `precision`; without labels, `flag_rate` alone. */
  miss_rate: Share | null;
}

const Z_95 = 1.959964;
/** Two intervals of 97.5% both hold at least 95% of the time. */
const Z_97_5 = 2.241403;

interface Tally {
  count: number;
  hits: number;
  weight: number;
  hitWeight: number;
  squares: number;
}

export function auditStats(store: Sqlite): AuditStats {
  const tally = (rows: string, hit: string): Tally =>
    store.first(
      `SELECT count(*) AS count, total(${hit}) AS hits, total(w) AS weight, total(w * (${hit})) AS hitWeight,
         total(w * w) AS squares
       FROM (SELECT *, coalesce(weight, 1) AS w FROM ${rows} LEFT JOIN sample_weights USING (event_id))`,
    ) as Tally;
  const verdicts = tally("judge_audit", "verdict = 'flagged'");
  const labels = tally("labels", "label");
  const allowed = store.first<{ count: number }>("SELECT count(draw) AS count FROM events");
  const flag_rate = wilson(verdicts, Z_95);
  return {
    allowed: allowed?.count ?? 0,
    audited: verdicts.count,
    flagged: verdicts.hits,
    labelled: labels.count,
    labelled_true: labels.hits,
    precision: wilson(labels, Z_95),
    flag_rate,
    miss_rate: product(wilson(verdicts, Z_97_5), wilson(labels, Z_97_5)) ?? flag_rate,
  };
}

/** Wilson's interval. Unequal weights make a sample worth fewer draws (Kish's effective size). */
function wilson({ count, weight, hitWeight, squares }: Tally, z: number): Share | null {
  if (count === 0) return null;
  const estimate = hitWeight / weight;
  const size = weight ** 2 / squares;
  const centre = estimate + z ** 2 / (2 * size);
  const spread = z * Math.sqrt((estimate * (1 - estimate)) / size + z ** 2 / (4 * size ** 2));
  const scale = 1 + z ** 2 / size;
  return {
    estimate,
    low: estimate === 0 ? 0 : (centre - spread) / scale,
    high: estimate === 1 ? 1 : (centre + spread) / scale,
  };
}

const product = (one: Share | null, other: Share | null): Share | null =>
  one && other && { estimate: one.estimate * other.estimate, low: one.low * other.low, high: one.high * other.high };
