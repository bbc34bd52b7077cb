import { statOf } from "../../runtime/layers/policy-files.js";
import { UserError } from "../../runtime/user-error.js";
import { readFileLines, STANDARD_INPUT } from "../lines.js";
import { withProgress } from "../terminal/progress.js";
import { CallReader, type RecordedCall } from "./calls.js";
import { COMPRESSED } from "./files.js";
import { FolderDefaults, type FolderOptions } from "./folders.js";
import { describeUnread, Unread, type UnreadGroup } from "./unread.js";

/** Streams the calls that files record to `visit`, with progress on standard error. Resolves to what it left out. */
export async function readCorpus(
  files: readonly string[],
  options: FolderOptions,
  visit: (calls: RecordedCall[]) => void,
): Promise<UnreadGroup[]> {
  const [defaults, unread] = [new FolderDefaults(options), new Unread()];
  const size = files.reduce((sum, file) => sum + (statOf(file)?.size ?? Number.NaN), 0);
  const done = { calls: 0, bytes: 0 };
  const share = (): string => (size > 0 ? ` (${Math.min(99, Math.floor((100 * done.bytes) / size))}%)` : "");
  await withProgress(async (show) => {
    for (const file of files) {
      if (COMPRESSED.test(file)) {
        unread.add("it is compressed: unpack it, or pipe it in and name `-`", file);
        continue;
      }
      const reader = new CallReader(file === STANDARD_INPUT ? "stdin" : file, defaults, unread);
      const before = done.bytes;
      for await (const lines of readFileLines(file, (bytes) => (done.bytes = before + bytes))) {
        const calls = lines.flatMap((line) => reader.callsOn(line));
        visit(calls);
        done.calls += calls.length;
        show(`${done.calls} calls so far${share()}`);
      }
    }
  });
  if (done.calls === 0 && unread.groups.length > 0) {
    const causes = unread.groups.map(describeUnread).join("\n  ");
    throw new UserError(`no call could be read\n  ${causes}\nGive JSON Lines, or a .txt file with a command a line.`);
  }
  return unread.groups;
}
