import type { SinkSettings } from "../../settings.js";
import { messageOf } from "../../user-error.js";
import { type ChainLink, headOf, linksAfter } from "../records/chain.js";
import { cursorsOf, setCursor } from "../store/cursors.js";
import { forgetRefusal, refusalsOf, refusedLinks, setAside } from "../store/refusals.js";
import type { Sqlite } from "../store/sqlite.js";
import { fileSink, sinkPath } from "./file.js";
import { otlpSink } from "./otlp.js";
import { Refusal, type Sink } from "./sink.js";

const BATCH = 100;

export interface Delivery {
  sink: string;
  sent: number;
  /** Records that stay in the spool for the next run. */
  waiting: number;
  /** Records that the sink would not take, in this run or before. They are set aside, and hold up no others. */
  refused: number;
  error?: string;
}

interface DeliveryOptions {
  home: string;
  signal?: AbortSignal;
  resend?: boolean;
}

const sinkOf = (settings: SinkSettings, store: Sqlite, home: string): Sink =>
  settings.type === "file"
    ? fileSink(sinkPath(settings.path, home))
    : otlpSink(settings.url, settings.headers_env, Object.keys(cursorsOf(store, "whole-url")));

export const deliveredTo = (store: Sqlite, sinkName: string): number => Number(cursorsOf(store, "sink")[sinkName] ?? 0);

/** Sends each sink, in order, the records that it has not had. One that is down holds up no other. */
export async function deliver(
  store: Sqlite,
  sinks: readonly SinkSettings[],
  options: DeliveryOptions,
): Promise<Delivery[]> {
  const deliveries: Delivery[] = [];
  for (const settings of sinks) deliveries.push(await drain(store, sinkOf(settings, store, options.home), options));
  return deliveries;
}

async function drain(store: Sqlite, sink: Sink, { signal, resend = false }: DeliveryOptions): Promise<Delivery> {
  const end = headOf(store)?.chain_seq ?? 0;
  let at = deliveredTo(store, sink.name);
  let sent = 0;
  let error: string | undefined;

  async function offer(links: readonly ChainLink[]): Promise<void> {
    let refusal: Refusal | undefined;
    try {
      error = (await sink.send(links, signal)) ?? error;
      sent += links.length;
    } catch (failure) {
      if (!(failure instanceof Refusal)) throw failure;
      refusal = failure;
    }
    if (refusal && !refusal.mayPass && links.length > 1) {
      // The batch may be too large, or hold one bad record among good ones.
      await offer(links.slice(0, links.length >> 1));
      return offer(links.slice(links.length >> 1));
    }
    store.transaction(() => {
      for (const link of links) {
        if (refusal) setAside(store, sink.name, link, refusal.message, refusal.mayPass);
        else forgetRefusal(store, sink.name, link);
      }
      at = Math.max(at, links.at(-1)?.chain_seq ?? end);
      setCursor(store, "sink", sink.name, String(at));
    });
  }

  try {
    for (const link of refusedLinks(store, sink.name, resend)) await offer([link]);
    while (at < end) await offer(linksAfter(store, at, BATCH));
  } catch (failure) {
    error = messageOf(failure);
  }
  const refusals = refusalsOf(store, sink.name);
  error ??= refusals?.error;
  return { sink: sink.name, sent, waiting: end - at, refused: refusals?.count ?? 0, ...(error && { error }) };
}
