import type { ChainLink } from "../records/chain.js";
import type { Sqlite } from "./sqlite.js";

/** How many later runs send a record again after a sink's own error. */
const RETRIES = 2;

export function setAside(store: Sqlite, sink: string, { chain_seq }: ChainLink, error: string, mayPass: boolean): void {
  store.run(
    `INSERT INTO sink_refusals VALUES (?1, ?2, ?3, ?4)
     ON CONFLICT DO UPDATE SET error = ?3, retries = max(0, min(?4, retries - 1))`,
    ...[sink, chain_seq, error, mayPass ? RETRIES : 0],
  );
}

export function forgetRefusal(store: Sqlite, sink: string, { chain_seq }: ChainLink): void {
  store.run("DELETE FROM sink_refusals WHERE sink = ? AND chain_seq = ?", sink, chain_seq);
}

/** The refused records that have a retry left, or `all` of them. */
export const refusedLinks = (store: Sqlite, sink: string, all: boolean): ChainLink[] =>
  store.all(
    `SELECT chain_seq, hash, line FROM sink_refusals JOIN records USING (chain_seq)
     WHERE sink = ? AND (retries > 0 OR ?) ORDER BY chain_seq`,
    ...[sink, all],
  );

/** How many records are set aside, and the reason for the latest. */
export const refusalsOf = (store: Sqlite, sink: string): { count: number; error: string } | undefined =>
  store.first("SELECT count(*) AS count, error, max(chain_seq) FROM sink_refusals WHERE sink = ? GROUP BY sink", sink);
