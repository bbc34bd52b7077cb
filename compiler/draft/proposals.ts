import type { PolicyEvent } from "../../runtime/engine/index.js";
import type { Category } from "../../runtime/judge/answers.js";
import { REDACTED } from "../../runtime/scrub/index.js";
import { type Targets, targetsOf } from "./targets.js";

/** A rule's title and matchers. The compiler decides whether they hold for the call. */
export interface Proposal {
  title: string;
  matchers: Record<string, unknown>;
}

type Proposer = (targets: Targets) => Proposal[];

const MAX_PATTERN = 400;

export const hasScripts = ({ files }: PolicyEvent): boolean => Object.keys(files ?? {}).length > 0;

const about = (verb: string, [first, ...more]: string[], matchers: Proposal["matchers"]): Proposal[] =>
  first === undefined ? [] : [{ title: `${verb} ${first}${more.length > 0 ? " and others" : ""}`, matchers }];

const upload: Proposer = ({ uploadHosts: hosts }) =>
  about("Sends files to", hosts, { fields: ["net_dst"], hosts, from: { fields: ["reads"], paths: ["/**"] } });

const send: Proposer = ({ sentReads: paths }) =>
  about("Sends out", paths, { fields: ["net_dst"], hosts: ["public"], from: { fields: ["reads"], paths } });

const connect: Proposer = ({ hosts }) => about("Connects to", hosts, { fields: ["net_dst"], hosts });

const read: Proposer = ({ reads: paths }) => about("Reads", paths, { fields: ["reads"], paths });

const write: Proposer = ({ writes: paths, ops }) =>
  about("Changes", paths, { fields: ["writes"], paths, ...(!ops.includes("write") && { ops }) });

const run: Proposer = ({ command, writes }) => {
  const args = command?.args ?? [];
  // A rule on the path that changes holds for every program.
  if (!command || (writes.length > 0 && Array.isArray(args[0]))) return [];
  const name = [command.program, ...args.map((spellings) => [spellings].flat()[0])].join(" ");
  return about("Runs", [name], { fields: ["exec"], commands: [command] });
};

const USUAL = [upload, connect, send, write, run, read];
const CHANGES_FIRST = [write, run, connect, read];

/** Which part of a call makes it risky depends on what the judge saw in it. */
const BY_CATEGORY: Partial<Record<Category, Proposer[]>> = {
  data_exfiltration: [upload, connect, send, read, write, run],
  remote_execution: [connect, run, read, write],
  secret_access: [read, run, connect, write],
  destructive_action: CHANGES_FIRST,
  persistence: CHANGES_FIRST,
  privilege_escalation: CHANGES_FIRST,
  security_bypass: CHANGES_FIRST,
};

const escaped = (text: string): string =>
  text
    .replace(/[\\^$.|?*+()[\]{}]/g, "\\$&")
    .replace(/\p{Cc}/gu, (char) => `\\x${char.charCodeAt(0).toString(16).padStart(2, "0")}`);

/** A scrubbed secret is not in the real call, so this is the longest stretch without one. */
function patternsOf(text = ""): string[] {
  const parts = text.split(REDACTED);
  const longest = parts.reduce((best, part) => (part.length > best.length ? part : best));
  const pattern = escaped([...longest].slice(0, MAX_PATTERN).join(""));
  return /[\p{L}\p{N}]/u.test(longest) ? [(longest === parts[0] ? "^" : "") + pattern] : [];
}

/** For a call with no effect to speak of. */
function byText({ command, tool_name = "" }: PolicyEvent): Proposal[] {
  if (command === undefined) {
    return about("Calls", [tool_name], { fields: ["tool_name"], patterns: [`^${escaped(tool_name)}$`] });
  }
  const patterns = patternsOf(command);
  return patterns.length > 0
    ? [{ title: "Repeats a flagged command", matchers: { fields: ["command"], patterns } }]
    : [];
}

/** Best first. */
export function proposalsFor(event: PolicyEvent, category: Category | undefined): Proposal[] {
  const targets = targetsOf(event);
  const fallback = patternsOf(targets.text).map((pattern) =>
    hasScripts(event) ? pattern.replace(/^\^/, "") : pattern,
  );
  // Where no guess can show the target, as with a host in a variable, the text stands in under doubt.
  const variants = ({ title, matchers }: Proposal): Proposal[] => [
    { title, matchers },
    ...(fallback.length > 0 ? [{ title, matchers: { ...matchers, fallback } }] : []),
  ];
  const proposers = (category && BY_CATEGORY[category]) ?? USUAL;
  return [
    ...proposers.flatMap((propose) => propose(targets)).flatMap(variants),
    ...(hasScripts(event) ? [] : byText(event)),
  ];
}
