import { isBeneath } from "../../grammar/effects/paths.js";
import type { NetworkEffect, ReadEffect, WriteOp } from "../../grammar/effects/types.js";
import { POLICY_FORMAT } from "../../runtime/engine/compiled.js";
import { type CheckedEvent, readEvent } from "../../runtime/engine/events/read.js";
import { guessesOf } from "../../runtime/engine/guesses/list.js";
import { createEvaluator, type PolicyEvent } from "../../runtime/engine/index.js";
import { REDACTED } from "../../runtime/scrub/index.js";
import { isSpelledBy, literalsIn } from "./literals.js";
import { type CommandEntry, commandEntryOf, workOf } from "./program.js";

/** What a call reaches, written as a rule's entries. Found effects come before guesses, which only fill a gap. */
export interface Targets {
  hosts: string[];
  /** Those that are seen to receive a local file. */
  uploadHosts: string[];
  reads: string[];
  /** Those that are seen to go to a host. */
  sentReads: string[];
  writes: string[];
  ops: WriteOp[];
  command?: CommandEntry;
  /** What a pattern may quote: the command, or of a script the part that was not followed. */
  text?: string | undefined;
}

const MAX_ENTRIES = 10;
/** `tar x` may write anywhere in the workspace, and a rule on that would stop all work. */
const EVERYWHERE = /^[.~]?\/+\*\*$/;
const SECRET = new RegExp(REDACTED, "gi");

const entries = <Entry>(...lists: Entry[][]): Entry[] =>
  [...new Set(lists.find((list) => list.length > 0))].slice(0, MAX_ENTRIES);

export function targetsOf(event: PolicyEvent): Targets {
  const {
    effects,
    flows,
    doubts,
    scripts = [],
  } = createEvaluator({ format: POLICY_FORMAT, rules: [], models: [] })(event);
  const guesses = guessesOf(event);
  const context = readEvent(event);
  const isCode = doubts.some(({ reason }) => reason === "inline-code" || reason === "dynamic-code");
  const texts = [event.command, ...scripts.map(({ text }) => text)];
  // A script can have any name, so a rule speaks of what it does.
  const isScript = (path: string): boolean => scripts.some((script) => script.path === path);
  const literals = event.command === undefined ? undefined : literalsIn(texts.join("\n"), isCode);

  const hosts = (list: NetworkEffect[]): string[] => list.filter(({ host }) => host !== "*").map(hostEntry);
  const paths = (list: ReadEffect[]): string[] =>
    list
      .filter(({ path }) => !isScript(path))
      .map((effect) => pathEntry(effect, context))
      .filter((entry) => !EVERYWHERE.test(entry));
  const spelled = <Guess extends ReadEffect>(list: Guess[], words: string[] | undefined): Guess[] =>
    list.filter(({ path }) => !words || isSpelledBy(path, words));
  const deletes = guesses.writes.filter(({ op }) => op === "delete");
  const writes = entries(effects.writes, spelled(guesses.writes, literals?.paths), spelled(deletes, literals?.names));
  const isUpload = (_: NetworkEffect, index: number): boolean =>
    flows.some(({ from, to }) => from.startsWith("reads/") && to === `net_dst/${index}`);
  const isSent = (_: ReadEffect, index: number): boolean =>
    flows.some(({ from, to }) => from === `reads/${index}` && to.startsWith("net_dst/"));

  return {
    hosts: entries(hosts(effects.net_dst), hosts(guesses.net_dst), (doubts.length > 0 && literals?.hosts) || []),
    uploadHosts: entries(hosts(effects.net_dst.filter(isUpload))),
    reads: entries(paths(effects.reads), paths(spelled(guesses.reads, literals?.paths))),
    sentReads: entries(paths(effects.reads.filter(isSent))),
    writes: entries(paths(writes)),
    ops: entries(writes.map(({ op }) => op)),
    command: commandEntryOf(scripts.length > 0 ? workOf(effects.exec, scripts) : effects.exec, isCode),
    text: scripts.length > 0 ? doubts.find(({ script }) => script)?.text.split("\n", 1)[0] : event.command,
  };
}

/** All of a developer's own services share a host, so there the port is part of the target. */
function hostEntry({ host, port, class: hostClass }: NetworkEffect): string {
  if (hostClass === "loopback" && port) return `${host.includes(":") ? `[${host}]` : host}:${port}`;
  return host.replace(new RegExp(String.raw`^.*(?:${REDACTED}|\*)[^.]*\.`, "i"), "*.");
}

/** From the workspace or the home folder, so that the rule holds on other machines. */
function pathEntry({ path, glob, within }: ReadEffect, { workspace, home }: CheckedEvent): string {
  const isIn = (folder: string): boolean => folder !== "/" && (path === folder || isBeneath(path, folder));
  const inWorkspace = isIn(workspace) && workspace !== home && !isBeneath(home, workspace);
  const [anchor, folder] = inWorkspace ? [".", workspace] : isIn(home) ? ["~", home] : ["", ""];
  const rest = path.slice(folder.length).replace(glob ? /[{}\\]/g : /[*?[{}\\(]/g, "\\$&");
  return anchor + rest.replace(SECRET, "*") + (within ? "/**" : "");
}
