import { memoryReader, type PolicyReader } from "../../compiler/load/reader.js";
import { realPathOf } from "../../runtime/layers/policy-files.js";

/** The text of each open file, by its absolute path. */
export type Buffers = Record<string, string>;

/** Open files laid over the disk, also where a policy reaches one through a link. */
export function bufferReader(buffers: Buffers): PolicyReader {
  const reader = memoryReader(buffers);
  const byRealPath = new Map(Object.entries(buffers).map(([path, text]) => [realPathOf(path), text]));
  return { ...reader, read: (file) => buffers[file] ?? byRealPath.get(realPathOf(file)) ?? reader.read(file) };
}
