// Keeps track of where unknown text came from, while a task's reader passes it around as a plain string.
import { UNKNOWN } from "../marks.js";
import { type Data, type Sources, sourcesOf } from "../state/value.js";

/** The noncharacters that `marks.ts` leaves free. One follows an unknown part, and says which it is. */
const FIRST_TAG = 0xfdd4;
const LAST_TAG = 0xfdef;
const TAG = /[\uFDD4-\uFDEF]/g;
const QUOTING_OR_TAG = /\\[^\uFDD0]|['"]|\uFDD0?[\uFDD4-\uFDEF]/gs;

export class TaskValues {
  private readonly tagged: Data[] = [];

  /** Only what came from a file or the network can matter to a rule. */
  tag({ text, sources }: Data): string {
    if (!text.includes(UNKNOWN) || sources.every((source) => "program" in source)) return text;
    let index = this.tagged.findIndex((known) => known.sources === sources);
    if (index < 0) index = this.tagged.push({ text: UNKNOWN, sources }) - 1;
    return text.replaceAll(UNKNOWN, UNKNOWN + String.fromCharCode(Math.min(FIRST_TAG + index, LAST_TAG)));
  }

  untag(text: string): Data {
    return { text: text.replace(TAG, ""), sources: sourcesOf((text.match(TAG) ?? []).map((tag) => this.dataOf(tag))) };
  }

  /** Shell text in which a variable stands for each tagged part, so that it flows only where it is used. */
  inShell(text: string): { text: string; variables: Map<string, Sources> } {
    const variables = new Map<string, Sources>();
    let quote = "";
    const replaced = text.replace(QUOTING_OR_TAG, (found) => {
      if (found.charCodeAt(0) >= UNKNOWN.charCodeAt(0)) {
        const name = `__value${found.charCodeAt(found.length - 1) - FIRST_TAG}`;
        variables.set(name, this.dataOf(found.slice(-1)).sources);
        return quote === "'" ? `'"\${${name}}"'` : `\${${name}}`;
      }
      const mark = quote === "'" ? found.slice(-1) : found;
      if (mark === quote) quote = "";
      else if (quote === "" && mark.length === 1) quote = mark;
      return found;
    });
    return { text: replaced, variables };
  }

  private dataOf(tag: string): Data {
    const index = tag.charCodeAt(0) - FIRST_TAG;
    const shared = this.tagged.slice(index, tag.charCodeAt(0) === LAST_TAG ? undefined : index + 1);
    return { text: UNKNOWN, sources: sourcesOf(shared) };
  }
}
