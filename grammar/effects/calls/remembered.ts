// Code whose origin only the session, or the disk, can tell.
import { isCheckout } from "../../programs/checkouts.js";
import { isExact } from "../marks.js";
import { isBeneath } from "../paths.js";
import { type Sources, sourcesOf, type Value } from "../state/value.js";
import type { Invocation } from "./invocation.js";

const unpackedKey = (folder: string): string => `//unpacked${folder}`;

/** For the workspace and the home folder, where most files were there before. */
export function noteUnpacked({ shell, by, args }: Invocation, folder: string, content: Value): void {
  if (!shell.setting.host.file || shell.remote || content.sources.length === 0) return;
  if (!isCheckout({ names: [by], args: args.models.slice(1).map(({ name }) => name) }))
    shell.store.add(unpackedKey(folder), [content]);
}

/** A script that is not on the disk yet will come out of what the command unpacks. */
function unpackedInto({ shell }: Invocation, path: string): Sources {
  const { cwd, home, host } = shell.setting;
  const folders = [cwd, home].filter((folder) => shell.store.has(unpackedKey(folder)) && isBeneath(path, folder));
  const isNew = folders.length > 0 && isExact(path) && !shell.written.has(path) && !host.file?.(path);
  return isNew ? sourcesOf(folders.flatMap((folder) => shell.store.get(unpackedKey(folder)))) : [];
}

/** To run a file is to run what flowed into it, whether or not it can be opened. `sources` are those of its read. */
export function runRemembered(call: Invocation, sources: Sources): void {
  const { setting, record } = call.shell;
  for (const source of sources) {
    if (!("path" in source) || source.remote) continue;
    if (setting.host.session?.origins(source).length) record.flow([source], call.effect, "code");
    record.flow(unpackedInto(call, source.path), call.effect, "code");
  }
}
