import type { HostEntry } from "../hosts/entry.js";
import { coversHost, HostLookup, hitsHost, readHostEntry } from "../hosts/match.js";
import { bySign, type KeyTest, type TargetIndex } from "./key-test.js";

const hostsOf = bySign((text) => [readHostEntry(text)]);

export const hosts: KeyTest<string[]> = {
  isTarget: true,
  index<Owner>(values: readonly [Owner, string[]][]): TargetIndex<Owner> {
    const lookup = new HostLookup<[Owner, HostEntry]>();
    for (const [owner, entries] of values) for (const host of hostsOf(entries).wanted) lookup.add(host, [owner, host]);
    return {
      find(subject, _, onHit) {
        if (subject.kind !== "host") return;
        for (const [owner, host] of lookup.candidates(subject.target)) if (hitsHost(host, subject.target)) onHit(owner);
      },
      hasDotlessHosts: lookup.hasDotlessHosts,
    };
  },
  covers: (entries, subject) =>
    subject.kind === "host" && hostsOf(entries).wanted.some((host) => coversHost(host, subject.target)),
  keeps: (entries, subject) =>
    subject.kind !== "host" || !hostsOf(entries).excused.some((host) => coversHost(host, subject.target)),
};
