import { createReadStream } from "node:fs";
import { statOf } from "../../runtime/layers/policy-files.js";
import { messageOf, UserError } from "../../runtime/user-error.js";
import { progressOn } from "../terminal/progress.js";
import { type Call, CallReader } from "./calls.js";
import { COMPRESSED, STANDARD_INPUT } from "./files.js";
import { type Line, readLines } from "./lines.js";
import { type PlaceOptions, Places } from "./places.js";
import { describeUnread, Unread, type UnreadGroup } from "./unread.js";

/** A small batch dies young, which keeps the heap small. */
const CHUNK_BYTES = 16 * 1024;

/** Streams the calls that files record to `visit`, with progress on standard error. Resolves to what it left out. */
export async function readCorpus(
  files: readonly string[],
  options: PlaceOptions,
  visit: (calls: Call[]) => void,
): Promise<UnreadGroup[]> {
  const [places, unread, progress] = [new Places(options), new Unread(), progressOn(process.stderr)];
  const size = files.reduce((sum, file) => sum + (statOf(file)?.size ?? Number.NaN), 0);
  const done = { calls: 0, bytes: 0 };
  const share = (): string => (size > 0 ? ` (${Math.min(99, Math.floor((100 * done.bytes) / size))}%)` : "");
  try {
    for (const file of files) {
      const reader = new CallReader(file === STANDARD_INPUT ? "stdin" : file, places, unread);
      for await (const lines of linesOf(file, unread, done)) {
        const calls = lines.flatMap((line) => reader.callsOn(line));
        visit(calls);
        done.calls += calls.length;
        progress.update(() => `${done.calls} calls so far${share()}`);
      }
    }
  } finally {
    progress.end();
  }
  if (done.calls === 0 && unread.groups.length > 0) {
    const causes = unread.groups.map(describeUnread).join("\n  ");
    throw new UserError(`no call could be read\n  ${causes}\nGive JSON Lines, or a .txt file with a command a line.`);
  }
  return unread.groups;
}

async function* linesOf(file: string, unread: Unread, done: { bytes: number }): AsyncGenerator<Line[]> {
  if (COMPRESSED.test(file)) return unread.add("it is compressed: unpack it, or pipe it in and name `-`", file);
  const stream = file === STANDARD_INPUT ? process.stdin : createReadStream(file, { highWaterMark: CHUNK_BYTES });
  const before = done.bytes;
  try {
    for await (const lines of readLines(stream)) {
      done.bytes = before + stream.bytesRead;
      yield lines;
    }
  } catch (error) {
    throw new UserError(`cannot read ${file}: ${messageOf(error)}`);
  }
}
