import { normaliseHost } from "../../grammar/effects/hosts-names.js";
import { hitsHost, readHostEntry } from "../../runtime/engine/hosts/match.js";
import { whyBadHostEntry } from "../../runtime/engine/validate.js";
import { texts } from "../json-schema.js";
import { listGaps } from "./gaps.js";
import { type RuleKey, validWords } from "./rule-key.js";

export const hosts: RuleKey<"hosts"> = {
  name: "hosts",
  schema: texts("Classes, names, *.name or CIDR ranges, each with an optional :port. `!` excuses."),
  fields: ["net_dst"],
  impliedFields: () => hosts.fields,
  syntax: "host",
  compile: (block, lists) => validWords(block.list("hosts"), lists, whyBadHostEntry),
  gaps: (mine, theirs) => listGaps("hosts", mine.hosts, theirs.hosts, includesHost),
};

/** A host that the entry matches, and that few others do. */
export function memberOf(text: string): ReturnType<typeof normaliseHost> {
  const entry = readHostEntry(text);
  if (entry.kind === "range") return normaliseHost(entry.address.toString());
  return "name" in entry ? normaliseHost(entry.name) : undefined;
}

function includesHost(outer: string, inner: string): boolean {
  const [wide, narrow, member] = [readHostEntry(outer), readHostEntry(inner), memberOf(inner)];
  if (wide.port !== undefined && wide.port !== narrow.port) return false;
  if (wide.kind === "any" || outer === inner) return true;
  if (member === undefined || !hitsHost(wide, member)) return false;
  if (narrow.kind === "range") return wide.kind === "range" && wide.bits <= narrow.bits;
  return narrow.kind === "name" || wide.kind === "domain" || wide.kind === "class";
}
