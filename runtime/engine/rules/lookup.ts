import type { Activity } from "../activity/activity.js";
import { linesOf, mayMatchLines, type PathSubject, type Subject } from "../activity/subject.js";
import { CommandLookup } from "../commands/lookup.js";
import { hitsCall } from "../commands/match.js";
import type { CommandMatcher, Matchers } from "../compiled.js";
import type { HostEntry } from "../hosts/entry.js";
import { HostLookup, hitsHost, readHostEntry } from "../hosts/match.js";
import { parsePathGlobs } from "../paths/glob.js";
import { type Hit, hitOf } from "../paths/match.js";
import { type PatternFilter, patternFilter } from "../text/pattern-filter.js";
import { Haystack, search } from "../text/search.js";
import { isSpared, PathEntries } from "./path-entries.js";

export interface HitListener<Owner> {
  /** Called for each matcher that hits the subject, before any excuse. */
  onHit(owner: Owner, subject: Subject, hit: Hit): void;
  /** True if a hit would change nothing, so that it need not be looked for. */
  isSettled?(owner: Owner, subject: Subject): boolean;
  /** Told whose regex is about to run, so that an overrun can name the rule. */
  watch?(owner: Owner): void;
}

export const isPositive = (entry: string): boolean => !entry.startsWith("!");

export const namesTargets = ({ patterns, paths, hosts, commands }: Matchers): boolean =>
  Boolean(patterns ?? paths ?? hosts ?? commands);

export interface OwnedMatchers<Owner> {
  owner: Owner;
  matchers: Matchers;
  /** It is about every subject of the field, and only what narrows it decides. */
  takesAll?: boolean;
}

interface CommandEntry<Owner> {
  owner: Owner;
  matcher: CommandMatcher;
}

const wholeOf = (subject: Subject): Hit =>
  subject.kind === "path" && subject.target.reach !== "self" ? "beneath" : "self";

/** The matchers of many rules on one field, indexed so that a subject meets only those that could hit it. */
export class MatcherLookup<Owner> {
  readonly takingAll: Owner[];
  readonly hasPatterns: boolean;
  private paths: PathEntries<Owner> | undefined = undefined;
  private hosts: HostLookup<[Owner, HostEntry]> | undefined = undefined;
  private commands: CommandLookup<CommandEntry<Owner>> | undefined = undefined;
  private regexes: PatternFilter<Owner> | undefined = undefined;

  /** With `deep`, as inside `from:`, a tree holds whatever a floating pattern names. */
  constructor(
    private readonly listed: readonly OwnedMatchers<Owner>[],
    private readonly deep = false,
  ) {
    this.takingAll = listed.filter(({ takesAll }) => takesAll).map(({ owner }) => owner);
    this.hasPatterns = listed.some(({ matchers }) => matchers.patterns?.length);
  }

  get patterns(): PatternFilter<Owner> {
    this.regexes ??= patternFilter(this.listed.map(({ owner, matchers }) => [owner, matchers.patterns]));
    return this.regexes;
  }

  /** False if no call of a program with these names can be hit by its words. */
  mayHitProgram(names: readonly string[]): boolean {
    return this.takingAll.length > 0 || this.commandLookup().hasProgram(names);
  }

  get hasDotlessHosts(): boolean {
    return this.hostLookup().hasDotlessHosts;
  }

  hits(subject: Subject, activity: Activity, listener: HitListener<Owner>): void {
    let mayMatch: boolean | undefined;
    if (subject.kind === "path") mayMatch = this.tryPaths(subject, activity, listener);
    else if (subject.kind === "host") {
      for (const [owner, entry] of this.hostLookup().candidates(subject.target)) {
        if (hitsHost(entry, subject.target)) listener.onHit(owner, subject, "self");
      }
    } else {
      for (const { owner, matcher } of this.commandLookup().candidates(subject)) {
        if (hitsCall(matcher, subject)) listener.onHit(owner, subject, "self");
      }
    }

    if (this.takingAll.length > 0 && (subject.kind !== "host" || !subject.target.nameOnly)) {
      for (const owner of this.takingAll) listener.onHit(owner, subject, wholeOf(subject));
    }
    if (mayMatch ?? (this.hasPatterns && mayMatchLines(subject, this.patterns))) this.hitsLines(subject, listener);
  }

  /** Returns whether a pattern may match the subject too, or undefined if finding the paths did not tell. */
  private tryPaths(subject: PathSubject, activity: Activity, listener: HitListener<Owner>): boolean | undefined {
    const entries = this.pathEntries();
    const sifted = entries.byText(subject);
    let mayMatch = sifted ? false : undefined;
    for (const entry of sifted ?? entries.byFolder(subject, activity, this.deep)) {
      if (!("glob" in entry)) mayMatch = true;
      else if (!isSpared(entry, subject, activity) && !listener.isSettled?.(entry.owner, subject)) {
        const hit = hitOf(entry.glob, subject.target, activity.anchors, this.deep);
        if (hit) listener.onHit(entry.owner, subject, hit);
      }
    }
    return mayMatch;
  }

  private hitsLines(subject: Subject, listener: HitListener<Owner>): void {
    for (const line of linesOf(subject)) {
      for (const haystack of new Haystack(line).readings()) {
        for (const { owner, pattern } of this.patterns.begin().read(haystack.text).passed()) {
          listener.watch?.(owner);
          if (search(pattern, haystack)) listener.onHit(owner, subject, wholeOf(subject));
        }
      }
    }
  }

  private pathEntries(): PathEntries<Owner> {
    this.paths ??= new PathEntries(
      this.listed.flatMap(({ owner, matchers: { paths = [], ops } }) => {
        const sparesWorkspace = paths.includes("!./**");
        const globs = paths.filter(isPositive).flatMap(parsePathGlobs);
        return globs.map((glob) => ({ owner, glob, ops, sparesWorkspace }));
      }),
      this.listed.flatMap(({ matchers }) => matchers.patterns ?? []),
    );
    return this.paths;
  }

  private hostLookup(): HostLookup<[Owner, HostEntry]> {
    this.hosts ??= this.filled(new HostLookup<[Owner, HostEntry]>(), (lookup, { hosts = [] }, owner) => {
      for (const entry of hosts.filter(isPositive).map(readHostEntry)) lookup.add(entry, [owner, entry]);
    });
    return this.hosts;
  }

  private commandLookup(): CommandLookup<CommandEntry<Owner>> {
    this.commands ??= this.filled(new CommandLookup<CommandEntry<Owner>>(), (lookup, { commands = [] }, owner) => {
      for (const { program, args, flags, values, env, except } of commands) {
        const matcher = { program, args, flags, values, env, except };
        lookup.add(matcher, { owner, matcher });
      }
    });
    return this.commands;
  }

  /** A lookup is kept only once it is whole: a time limit may cut the filling short. */
  private filled<Lookup>(lookup: Lookup, add: (lookup: Lookup, matchers: Matchers, owner: Owner) => void): Lookup {
    for (const { matchers, owner } of this.listed) add(lookup, matchers, owner);
    return lookup;
  }
}
