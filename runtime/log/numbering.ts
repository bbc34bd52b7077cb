import { join } from "node:path";
import { fingerprint } from "../fingerprint.js";
import { appendUnique, uniqueMark, withAppendFile } from "./append.js";
import { sessionsFolder } from "./files.js";

/** A session's id is data, so it never becomes part of a path. */
export const sessionFile = (home: string, sessionId: string, kind: "count" | "claims"): string =>
  join(sessionsFolder(home), `${fingerprint(sessionId)}.${kind}`);

/** Each call appends a ticket of one width. Its place in the file is the call's index, even after a torn ticket. */
export function nextEventIndex(home: string, sessionId: string): number {
  const ticket = `${uniqueMark()}\n`;
  const offset = withAppendFile(sessionFile(home, sessionId, "count"), (file) => appendUnique(file, ticket));
  return Math.floor(offset / ticket.length);
}
