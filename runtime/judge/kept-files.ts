import { readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { attempt } from "../attempt.js";
import { parseFields } from "../json-fields.js";
import { sha256 } from "../sha256.js";
import { writeAtomically } from "../write-atomically.js";

const FORMAT = 1;
const SWEEP_CHANCE = 1 / 32;

/** Small values that expire, one private file each, so that parallel hooks need no lock. */
export class KeptFiles {
  constructor(
    private readonly folder: string,
    private readonly lifetimeMs: number,
  ) {}

  get(key: readonly unknown[]): unknown {
    const path = this.pathOf(key);
    const entry = attempt(() => (this.hasExpired(path) ? undefined : parseFields(readFileSync(path, "utf8"))));
    return entry?.format === FORMAT ? entry.value : undefined;
  }

  /** A value that cannot be written is simply missing later, which every reader must expect. */
  set(key: readonly unknown[], value: unknown): void {
    try {
      writeAtomically(this.pathOf(key), JSON.stringify({ format: FORMAT, value }));
      if (Math.random() < SWEEP_CHANCE) this.sweep();
    } catch {}
  }

  private sweep(): void {
    for (const name of readdirSync(this.folder).filter((file) => /^[\da-f-]{36,}\.(?:json|.*tmp)$/.test(file))) {
      if (this.hasExpired(join(this.folder, name))) rmSync(join(this.folder, name), { force: true });
    }
  }

  private hasExpired(path: string): boolean {
    return Date.now() - statSync(path).mtimeMs > this.lifetimeMs;
  }

  private pathOf(key: readonly unknown[]): string {
    return join(this.folder, `${sha256(JSON.stringify(key))}.json`);
  }
}
