import { chmodSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

type File = readonly [path: string, data: string | Uint8Array];

const draftOf = (path: string): string => `${path}.${process.pid}.tmp`;

/** Every file is written aside first, so a full disk or a refusal replaces none. Without `mode`, the umask decides. */
export function writeTogether(files: readonly File[], { mode, flush }: { mode?: number; flush?: boolean } = {}): void {
  const drafts: string[] = [];
  try {
    for (const [path, data] of files) {
      mkdirSync(dirname(path), { recursive: true, mode: mode === 0o600 ? 0o700 : 0o777 });
      rmSync(draftOf(path), { force: true });
      drafts.push(draftOf(path));
      writeFileSync(draftOf(path), data, { mode, flag: "wx", flush });
      if (mode !== undefined) chmodSync(draftOf(path), mode);
    }
    for (const [path] of files) renameSync(draftOf(path), path);
  } finally {
    for (const draft of drafts) rmSync(draft, { force: true });
  }
}

/** A reader sees the old file or the new one, never a part. `flush` makes that hold through a power cut too. */
export const writeAtomically = (path: string, data: File[1], { mode = 0o600, flush = false } = {}): void =>
  writeTogether([[path, data]], { mode, flush });
