import type { ChainLink } from "../records/chain.js";

export interface Sink {
  /** Names its place in the spool, and shows in reports. */
  name: string;
  /** Throws unless the records arrived. Gives a warning if some arrived and were refused for good. */
  send(links: readonly ChainLink[], signal?: AbortSignal): Promise<string | undefined>;
}

/** The sink will not take these records, and may well take others. After any other error, all records wait. */
export class Refusal extends Error {
  constructor(
    message: string,
    /** The sink blamed itself, so a later run may fare better. */
    readonly mayPass: boolean,
  ) {
    super(message);
  }
}
