import { parseDestinations } from "../hosts.js";
import { display, STAR } from "../marks.js";
import type { Arg, Shell } from "../state/shell.js";
import type { AnyEffect, NetworkEffect } from "../types.js";
import { doubtAbout } from "./doubts.js";

/** One effect for each place that the word may name. One that cannot be made out is host `*`, and doubt. */
export function connect(shell: Shell, arg: Arg, by: string, port?: number): AnyEffect[] {
  const found = parseDestinations(arg.text);
  if (found.length === 0) found.push({ host: "*", class: "public" });
  return found.map((destination) => {
    // A model says `*` for any peer that may connect, which is all there is to know.
    if (destination.host === "*" && arg.text !== STAR) doubtAbout(shell, arg, "unresolved-word", ["net_dst"], by);
    const effect = destination as NetworkEffect;
    effect.by = by;
    effect.span = arg.span;
    if (port !== undefined && !arg.text.includes("://")) effect.port = port;
    if (shell.remote) effect.remote = true;
    return shell.record.effect("net_dst", effect, { text: display(arg.text), redirect: false, loaded: undefined });
  });
}
