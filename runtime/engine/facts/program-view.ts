// What one run of a program sees of its flags, its variables and its settings files.

import { flagValues } from "../../../grammar/effects/call-words.js";
import type { Call } from "../../../grammar/effects/inspection.js";
import { isKnown, UNKNOWN } from "../../../grammar/effects/marks.js";
import { isBeneath } from "../../../grammar/effects/paths.js";
import { absolute } from "../events/read.js";
import type { Occasion } from "./fact.js";

/** Each answer is empty for "not set", and `UNKNOWN` for "not known". */
export class ProgramView {
  readonly call: Call | undefined;

  constructor(readonly occasion: Occasion) {
    this.call = occasion.call;
  }

  /** The last that is given. */
  flag(names: readonly string[] | undefined): string {
    return (this.call && flagValues(this.call, names).at(-1)) ?? "";
  }

  /** As the command sets it. */
  ownVariable(name: string): string | undefined {
    return this.call?.env[name] ?? (this.occasion.run?.mayChange(name) ? UNKNOWN : undefined);
  }

  /** With no machine to ask, it counts as not set. */
  variable(name: string): string {
    const inherited = this.occasion.activity.context.host.variable?.(name);
    return this.ownVariable(name) ?? (inherited === null ? UNKNOWN : (inherited ?? ""));
  }

  path(text: string): string {
    return isKnown(text) ? absolute(text, this.occasion.folder, this.occasion.activity.context.home) : UNKNOWN;
  }

  /** An earlier part of the command may have changed the file. */
  isWritten(path: string): boolean {
    const { inspection, run } = this.occasion;
    const isAt = ({ path: written, tree, within, glob, op }: (typeof inspection.effects.writes)[number]): boolean =>
      op !== "chmod" &&
      (written === path ||
        (Boolean(tree ?? within ?? glob) && isBeneath(path, written.replace(/\/[^/]*[*?[].*/s, ""))));
    return inspection.effects.writes.slice(0, run?.last.writes ?? 0).some(isAt);
  }

  file(path: string): string {
    const { privateFile } = this.occasion.activity.context.host;
    if (!privateFile || !isKnown(path) || this.isWritten(path)) return UNKNOWN;
    const file = privateFile(path);
    return file === undefined ? "" : "text" in file ? file.text : UNKNOWN;
  }
}
