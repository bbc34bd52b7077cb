import { plural } from "../../compiler/format-text.js";
import { cached } from "../../runtime/engine/memo.js";

export interface UnreadGroup {
  reason: string;
  count: number;
  /** `FILE:LINE`, or a file that was not opened. */
  first: string;
}

/** What could not be read, by cause. It is always reported, since a call that was not run proves nothing. */
export class Unread {
  readonly #groups = new Map<string, UnreadGroup>();

  add(reason: string, source: string): void {
    cached(this.#groups, reason, () => ({ reason, count: 0, first: source })).count++;
  }

  get groups(): UnreadGroup[] {
    return [...this.#groups.values()];
  }
}

export const describeUnread = ({ reason, count, first }: UnreadGroup): string =>
  `${first}${count > 1 ? ` and ${plural(count - 1, "other")}` : ""}: ${reason}`;
