import { type Destination, parseDestinations } from "../hosts.js";
import { display, STAR } from "../marks.js";
import type { Field, Shell } from "../state/shell.js";
import type { EffectId, NetworkEffect } from "../types.js";
import { doubtAbout } from "./doubts.js";

const ANYWHERE: Destination[] = [{ host: "*", class: "public" }];

/** One effect for each place that the word may name. One that cannot be made out is host `*`, and doubt. */
export function connect(shell: Shell, field: Field, by: string, port?: number): EffectId[] {
  const found = parseDestinations(field.text);
  return (found.length > 0 ? found : ANYWHERE).map((destination) => {
    // A model says `*` for any peer that may connect, which is all there is to know.
    if (destination.host === "*" && field.text !== STAR) doubtAbout(shell, field, "unresolved-word", ["net_dst"], by);
    const effect: NetworkEffect = Object.assign({}, destination, { by, span: field.span });
    if (port !== undefined && !field.text.includes("://")) effect.port = port;
    if (shell.remote) effect.remote = true;
    return shell.record.effect("net_dst", effect, { text: display(field.text), redirect: false, loaded: undefined });
  });
}
