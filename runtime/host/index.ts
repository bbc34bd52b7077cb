// The real machine, as the pure code may ask it. Each kind of question has a file in this folder.

import type { Finding } from "../engine/types.js";
import type { BoundedHost } from "../layers/verdict.js";
import { createResolver, GLOB_LIMITS, type ResolverOptions } from "./resolver.js";

/** For one call, since it remembers its answers and shares its limits among them. */
export function machineHost(options: ResolverOptions): BoundedHost {
  const resolver = createResolver(options);
  return { resolve: resolver.resolve, overflow: () => (resolver.overflow ? tooWide(resolver.overflow) : undefined) };
}

const tooWide = (pattern: string): Finding => ({
  rule: "glob-limit",
  title: "Matches more files than can be looked at",
  severity: "MEDIUM",
  action: "ask",
  field: "path",
  evidence: pattern,
  fallback: false,
  message: `Narrow the pattern to at most ${GLOB_LIMITS.matches} files, or name their folder.`,
});
