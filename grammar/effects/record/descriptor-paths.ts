// Paths that name an open descriptor. Opening one opens its file anew, for reading or writing alike.
import { isExact, isKnown } from "../marks.js";
import { matchesPattern } from "../pattern.js";
import { type Endpoint, isPickedByShell } from "../state/descriptors.js";
import type { Shell } from "../state/shell.js";
import { endpointsOf, everOpenedOn } from "./streams.js";

const OWN = /^\/(?:dev|proc\/(?:self|thread-self))\/fd\/(\d+)$/;
const OF_ANY_PROCESS = /^\/proc\/[^/]+(?:\/task\/[^/]+)?(?=\/[^/]+\/[^/]+$)/;
const MAY_NAME_ONE = /^\/(?:dev|[^/]*[\uFDD1-\uFDD3][^/]*)(?:\/[^/]+){1,2}$/;
const STANDARD = ["/dev/stdin", "/dev/stdout", "/dev/stderr"];
const MAY_PASS_THROUGH = /\/dev\/(?:fd|std|[./]|[^/]*[\uFDD1-\uFDD3])|^\/[^/]*[\uFDD1-\uFDD3]/;

/** A quick test, for a path that may still have its `..`. Those under `/proc` are left to the caller. */
export const mayPassThroughDescriptor = (path: string): boolean => MAY_PASS_THROUGH.test(path);

/** The descriptor of its own that a process names by a path such as `/dev/stdin`. */
export const ownDescriptorAt = (path: string): string | undefined =>
  STANDARD.includes(path) ? String(STANDARD.indexOf(path)) : OWN.exec(path)?.[1];

const depthOf = (path: string): number => path.split("/").length;

/** What a clean path may lead to, if it names descriptors. One of another process may be any that had its number. */
export function endpointsAt(shell: Shell, path: string): Endpoint[] {
  const own = ownDescriptorAt(path);
  if (own !== undefined) return endpointsOf(shell, own);
  const pattern = path.replace(OF_ANY_PROCESS, "/dev");
  if (!isKnown(path) || !MAY_NAME_ONE.test(pattern) || !mayPassThroughDescriptor(pattern)) return [];
  const names = (name: string | undefined): boolean =>
    name !== undefined && depthOf(name) === depthOf(pattern) && matchesPattern(pattern, name) !== false;
  const mayBePicked = /^\/dev\/fd\/\d\d+$/.test(pattern) || (!isExact(pattern) && depthOf(pattern) === 4);
  const isNamed = (descriptor: string): boolean =>
    names(`/dev/fd/${descriptor}`) ||
    names(STANDARD[Number(descriptor)]) ||
    (mayBePicked && isPickedByShell(descriptor));
  const standard = ["0", "1", "2"].filter(isNamed).flatMap((descriptor) => endpointsOf(shell, descriptor));
  return [...new Set([...standard, ...everOpenedOn(shell, isNamed)])];
}

/** Where a path leads as a link, if it is one to a descriptor's file or to the folder of descriptors. */
export const descriptorTargets = (shell: Shell, path: string): string[] =>
  path === "/dev/fd" ? ["/proc/self/fd"] : endpointsAt(shell, path).flatMap(({ file }) => file?.path ?? []);
