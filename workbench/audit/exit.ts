import { isBuiltIn } from "../../runtime/judge/registry.js";
import type { Settings } from "../../runtime/settings.js";

const GRACE_MS = 500;

/** A user's own judge that ignores its signal would keep the process alive after the last line is printed. */
export function exitDespiteJudge({ semantic_guard }: Settings): void {
  if (isBuiltIn(semantic_guard?.provider ?? "")) return;
  setTimeout(() => process.stdout.write("", () => process.exit()), GRACE_MS).unref();
}
