import type { ChainLink } from "../records/chain.js";

export interface Sink {
  /** The key under which its progress is stored. It also shows in reports. */
  name: string;
  /** Throws unless the records arrived. Gives a warning if some arrived and were refused for good. */
  send(links: readonly ChainLink[], signal?: AbortSignal): Promise<string | undefined>;
}

/** The sink will not take these records, and may well take others. After any other error, all records wait. */
export class Refusal extends Error {
  constructor(
    message: string,
    /** The sink reported a fault of its own, so a later run may succeed. */
    readonly mayPass: boolean,
  ) {
    super(message);
  }
}
