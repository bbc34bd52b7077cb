// Words that lead to an open descriptor.
import { isKnown } from "../marks.js";
import type { Arg, Shell } from "../state/shell.js";
import { endpointsAt, ownDescriptorAt } from "./descriptor-paths.js";
import { doubtAbout } from "./doubts.js";
import { absolutePath, joinToDirectory } from "./files.js";
import { linkedPaths } from "./links.js";
import { isRedirected } from "./streams.js";

const MAY_NAME_ONE = /(?:^|\/)(?:std(?:in|out|err)|\d+)$|[\uFDD1-\uFDD3]/;

/**
 * The descriptor that a word leads to. Where it does so by a pattern, a link or another process, that is a made-up one,
 * which stands for all that it may be, and the word is a file's name as well.
 */
export function descriptorNamed(shell: Shell, text: string): string | undefined {
  if (!shell.links && !MAY_NAME_ONE.test(text)) return undefined;
  const path = absolutePath(shell, text);
  const own = ownDescriptorAt(path);
  if (own !== undefined || !isKnown(path)) return own;
  const paths = [path, ...linkedPaths(shell, joinToDirectory(shell, text), true)];
  const endpoints = paths.flatMap((each) => endpointsAt(shell, each));
  if (endpoints.length === 0) return undefined;
  shell.opened.set(path, [...new Set(endpoints)]);
  return path;
}

export const isMadeUp = (descriptor: string): boolean => descriptor.startsWith("/");

/** An earlier call may have left any file open on it. */
export function doubtIfInherited(shell: Shell, arg: Arg, descriptor: string, writes: boolean, by: string): void {
  if (Number(descriptor) > 2 && !isRedirected(shell, descriptor))
    doubtAbout(shell, arg, "unresolved-word", [writes ? "writes" : "reads"], by);
}
