import { existsSync, readFileSync } from "node:fs";
import type { CompiledPolicy } from "../../runtime/engine/compiled.js";
import type { FoundLayer } from "../../runtime/layers/index.js";
import { packagePath } from "../../runtime/package-root.js";

/** Parsing YAML takes most of a `check`, so the package holds the default policy compiled. Any edit sets that aside. */
export function prebuiltPolicy([layer, ...others]: readonly FoundLayer[]): CompiledPolicy | undefined {
  const path = packagePath("dist/default-policy.json");
  if (layer?.kind !== "defaults" || others.length > 0 || !existsSync(path)) return undefined;
  const { texts, policy }: { texts: string[]; policy: CompiledPolicy } = JSON.parse(readFileSync(path, "utf8"));
  const { files } = layer;
  const isCurrent =
    files.length === texts.length && files.every((file, index) => readFileSync(file, "utf8") === texts[index]);
  return isCurrent ? policy : undefined;
}
