import { isUtf8 } from "node:buffer";
import { createReadStream } from "node:fs";
import { markedEncoding } from "../runtime/decode-text.js";
import { messageOf, UserError } from "../runtime/user-error.js";

export const STANDARD_INPUT = "-";
export const MAX_LINE_BYTES = 16 * 1024 * 1024;
/** Small batches are freed early, which keeps the heap small. */
const CHUNK_BYTES = 16 * 1024;

/** Counted from 1. A line that cannot be read has a `fault` and no text. */
export type Line = { number: number; text: string } | { number: number; fault: string };

async function* asUtf8(input: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let head: Buffer | undefined = Buffer.alloc(0);
  let decoder: TextDecoder | undefined;
  for await (let chunk of input) {
    if (head !== undefined) {
      chunk = Buffer.concat([head, chunk]);
      head = chunk.length < 2 ? chunk : undefined;
      if (head !== undefined) continue;
      const encoding = markedEncoding(chunk);
      if (encoding?.startsWith("utf-16")) decoder = new TextDecoder(encoding);
    }
    yield decoder ? Buffer.from(decoder.decode(chunk, { stream: true })) : chunk;
  }
  yield head ?? Buffer.from(decoder?.decode() ?? "");
}

/** `bytes` has one character for each byte. */
function decodeLine(number: number, bytes: string): Line {
  if (bytes.length > MAX_LINE_BYTES) return { number, fault: `it is longer than ${MAX_LINE_BYTES / 2 ** 20} MiB` };
  const buffer = Buffer.from(bytes, "latin1");
  if (!isUtf8(buffer)) return { number, fault: "its encoding is not UTF-8 or UTF-16" };
  // Files that were joined with `cat` keep a byte-order mark each.
  return { number, text: buffer.toString().replace(/^\uFEFF/, "") };
}

/** The lines of UTF-8 or UTF-16 text, with any line ends, in batches as they arrive. */
export async function* readLines(input: AsyncIterable<Buffer>): AsyncGenerator<Line[]> {
  let count = 0;
  let open = "";
  let afterReturn = false;
  for await (const chunk of asUtf8(input)) {
    if (chunk.length === 0) continue;
    const bytes: string = chunk.toString("latin1", afterReturn && chunk[0] === 0x0a ? 1 : 0);
    afterReturn = bytes.endsWith("\r");
    const [first = "", ...rest] = bytes.split(/\r\n?|\n/);
    const lines = [open.length > MAX_LINE_BYTES ? open : open + first, ...rest];
    open = lines.pop() ?? "";
    yield lines.map((line) => decodeLine(++count, line));
  }
  if (open !== "") yield [decodeLine(++count, open)];
}

/** `readLines` on a file, or on standard input for `-`. `onRead` is told how many bytes have been read so far. */
export async function* readFileLines(file: string, onRead?: (bytes: number) => void): AsyncGenerator<Line[]> {
  const stream = file === STANDARD_INPUT ? process.stdin : createReadStream(file, { highWaterMark: CHUNK_BYTES });
  try {
    for await (const lines of readLines(stream)) {
      onRead?.(stream.bytesRead);
      yield lines;
    }
  } catch (error) {
    throw new UserError(`cannot read ${file}: ${messageOf(error)}`);
  }
}
