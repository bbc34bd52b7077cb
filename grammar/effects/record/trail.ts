// What session memory must know of a command's reads and writes, beyond their flows. Kept only if the host has a session.

import type { WriteNote } from "../inspection.js";
import type { Shell } from "../state/shell.js";
import { INHERITED, UNSET } from "../state/value.js";
import type { AnyEffect } from "../types.js";

const emptiedKey = (path: string): string => `//emptied${path}`;

/** From here on, the file no longer holds what earlier calls left in it. */
export function noteEmptied(shell: Shell, path: string): void {
  if (shell.setting.host.session && !shell.remote) shell.store.set(emptiedKey(path), [UNSET]);
}

export function noteRead(shell: Shell, read: AnyEffect, path: string, isOneFile: boolean): void {
  if (!shell.setting.host.session) return;
  const { seesEarlier } = shell.record.trail;
  const mayBeOld = !isOneFile || shell.store.get(emptiedKey(path)).includes(INHERITED);
  // In a loop, one read may see the old file first and the new one later.
  seesEarlier.set(read, mayBeOld || seesEarlier.get(read) === true);
}

export function noteWrites(shell: Shell, written: { effects: AnyEffect[]; paths: string[] }, note: WriteNote): void {
  if (!shell.setting.host.session) return;
  const { writes } = shell.record.trail;
  for (const effect of written.effects) {
    const notes = writes.get(effect) ?? [];
    notes.push(note);
    writes.set(effect, notes);
  }
  if (note.replaces) for (const path of written.paths) noteEmptied(shell, path);
}
