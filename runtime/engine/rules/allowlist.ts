// An entry excuses one effect, guess or hit, and only if it covers all of it.

import { UNRESOLVED_HOST } from "../../../grammar/effects/hosts-names.js";
import { baseName } from "../../../grammar/effects/paths.js";
import { EFFECT_FIELDS, type Span } from "../../../grammar/effects/types.js";
import type { Activity } from "../activity/activity.js";
import { encloses, linesOf, type Subject } from "../activity/subject.js";
import type { AllowlistEntry, CompiledRule, Pattern } from "../compiled.js";
import { dequoted } from "../guesses/words.js";
import { isOnlyWhere, keepsHit, keysOf, namesTargets, standsAlone } from "../keys/index.js";
import { isSurely } from "../keys/surely.js";
import { cached, memo } from "../memo.js";
import type { Hit } from "../paths/match.js";
import { finds, Haystack, searchAll } from "../text/search.js";
import { type HitListener, MatcherLookup } from "./lookup.js";

/** What follows an excused text, up to the end of its statement, if that leads elsewhere: `/tmp/ok /etc`, `ok/../..`. */
const LEADS_ELSEWHERE = /[^;&|\n<>]{0,4096}?(?:\s["']?[/~$*]|(?<![^\s/])\.\.(?![^\s/]))/y;
const GOES_UP = /(?:^|\/)\.\.(?:\/|$)/;

const lookupOf = memo((entry: AllowlistEntry) => new MatcherLookup([{ owner: entry, matchers: entry }]));

/** The entries that hold for this call: none if a veto matches it. */
export function entriesInForce({ allowlist }: CompiledRule, activity: Activity, text: string): AllowlistEntry[] {
  if (!allowlist) return [];
  const { time } = activity.context;
  const live = allowlist.filter(({ expires }) => expires === undefined || time < Date.parse(expires));
  return live.some((entry) => entry.veto && vetoes(entry, activity, text)) ? [] : live.filter(({ veto }) => !veto);
}

const vetoedActivities = memo((_: AllowlistEntry) => new WeakMap<Activity, boolean>());

function vetoes(entry: AllowlistEntry, activity: Activity, text: string): boolean {
  if (text !== "" && finds(entry.patterns, new Haystack(text))) return true;
  const known = vetoedActivities(entry);
  if (!known.has(activity)) {
    let hits = finds(entry.patterns, new Haystack(activity.text));
    const listener: HitListener<AllowlistEntry> = {
      onHit(_, subject, hit) {
        hits ||= keepsHit(entry, subject, hit, activity);
      },
    };
    const lookup = lookupOf(entry);
    for (const field of EFFECT_FIELDS) {
      for (const subject of [...activity.found(field), ...activity.guessed(field, lookup)])
        lookup.hits(subject, activity, listener);
    }
    known.set(activity, hits);
  }
  return known.get(activity) === true;
}

const surelyHolds = (
  entry: AllowlistEntry,
  subject: Subject,
  hit: Hit,
  activity: Activity,
  rule?: CompiledRule,
): boolean =>
  keepsHit(entry, subject, hit, activity) &&
  keysOf(entry).every(({ test, value }) => test.surelyHolds?.(value, subject, activity, rule) ?? true);

export const holdsInText = (entry: AllowlistEntry, span: Span | undefined, activity: Activity): boolean =>
  keysOf(entry).every(({ test, value }) => test.surelyHoldsInText?.(value, span, activity) ?? true);

/** With `rule`, an entry need cover only the packages and added text which that rule is about. */
export function coversSubject(
  entry: AllowlistEntry,
  subject: Subject,
  hit: Hit,
  activity: Activity,
  rule?: CompiledRule,
): boolean {
  if (!surelyHolds(entry, subject, hit, activity, rule)) return false;
  if (!namesTargets(entry)) return standsAlone(entry);
  return (
    coversTarget(entry, subject, hit, activity, rule) ||
    coversByPattern(entry, subject, activity) ||
    coversOwnCall(entry, subject, activity) ||
    coversEachMention(entry, subject, activity)
  );
}

/** A guessed file is excused where the command names it only in calls or text that the entry covers. */
function coversEachMention(entry: AllowlistEntry, subject: Subject, activity: Activity): boolean {
  if (subject.kind !== "path" || subject.guess !== "doubt" || !subject.span) return false;
  if (entry.commands && isSurely((found) => coversOwnCall(entry, found, activity), subject, activity)) return true;
  const spans = entry.patterns ? excusedSpans(entry.patterns, commandOf(activity)) : [];
  const isExcused = (span: Span | undefined): boolean => span !== undefined && spans.some((own) => encloses(own, span));
  if (!isExcused(subject.span) || !activity.foundAt(subject.field, subject.span).length) return false;
  const name = baseName(subject.path).toLowerCase();
  const rest = spans.reduce((text, [from, to]) => text.slice(0, from).padEnd(to) + text.slice(to), activity.text);
  const { hints } = activity.inspection;
  return ![dequoted(rest), ...hints.map(({ text }) => text)].some((text) => text.toLowerCase().includes(name));
}

const coversTarget = (
  entry: AllowlistEntry,
  subject: Subject,
  hit: Hit,
  activity: Activity,
  rule?: CompiledRule,
): boolean => keysOf(entry).some(({ test, value }) => test.covers?.(value, subject, hit, activity, rule));

/** `commands` also excuse what those very calls read, write and reach, and the guesses among their own words. */
function coversOwnCall(entry: AllowlistEntry, { span, guess, kind }: Subject, activity: Activity): boolean {
  return (
    span !== undefined &&
    (kind !== "call" || guess !== undefined) &&
    guess !== "doubt" &&
    coversCallsAt(entry, span, activity)
  );
}

function coversCallsAt(entry: AllowlistEntry, span: Span, activity: Activity): boolean {
  if (!entry.commands) return false;
  const calls = activity.foundAt("exec", span);
  const isCovered = (call: Subject): boolean =>
    keepsHit(entry, call, "self", activity) && coversTarget(entry, call, "self", activity);
  return calls.some((call) => encloses(call.span, span)) && calls.every(isCovered);
}

function coversByPattern({ patterns }: AllowlistEntry, subject: Subject, activity: Activity): boolean {
  if (!patterns) return false;
  if (subject.kind === "call") {
    const lines = subject.evidence().split("\n");
    return !subject.guess && lines.every((line) => excusedSpans(patterns, new Haystack(line)).length > 0);
  }
  if (subject.kind === "host") return coversUrl(patterns, `${subject.by} `, subject.typed, subject.target.host);

  const { span, guess, typed, path } = subject;
  const isAsTyped = namesSamePlace(typed, path);
  const lines = linesOf(isAsTyped ? subject : { ...subject, typed: path, unexpanded: undefined });
  if (lines.some((line) => finds(patterns, new Haystack(line)))) return true;
  return isAsTyped && !guess && span !== undefined && coversInCommand(patterns, span, activity);
}

/** The match must take in the host's end: a pattern for one host is not met by another's path, login or subdomain. */
function coversUrl(patterns: Pattern[], before: string, url: string, host: string): boolean {
  const authority = /^(?:[a-z][a-z\d+.-]*:\/\/)?[^/?#]*/i.exec(url)?.[0].toLowerCase() ?? "";
  const at = host === UNRESOLVED_HOST ? -1 : authority.lastIndexOf(host);
  const end = before.length + at + host.length;
  return at >= 0 && excusedSpans(patterns, new Haystack(before + url)).some((span) => encloses(span, [end - 1, end]));
}

const commandOf = memo((activity: Activity) => new Haystack(activity.text));

const coversInCommand = (patterns: Pattern[], span: Span, activity: Activity): boolean =>
  excusedSpans(patterns, commandOf(activity)).some((excused) => encloses(excused, span));

/** The path is what was typed, with no `..` or link that leads elsewhere. */
export const namesSamePlace = (typed: string, path: string): boolean =>
  !GOES_UP.test(typed) && path.endsWith(typed.replace(/^[~.](?=\/)|\/$/g, ""));

const spansByPatterns = memo((_: Haystack) => new Map<Pattern[], Span[]>());

function excusedSpans(patterns: Pattern[], haystack: Haystack): Span[] {
  const staysInPlace = ([, end]: Span): boolean => {
    LEADS_ELSEWHERE.lastIndex = end;
    return !LEADS_ELSEWHERE.test(haystack.text);
  };
  return cached(spansByPatterns(haystack), patterns, () =>
    patterns.flatMap((pattern) => searchAll(pattern, haystack)).filter(staysInPlace),
  );
}

/** For a pattern's hit at `span` of a text. `inCommand` is its place in the command, if that is known. */
export function coversText(
  entry: AllowlistEntry,
  haystack: Haystack,
  span: Span,
  inCommand: Span | undefined,
  activity: Activity,
): boolean {
  const { patterns } = entry;
  if (!holdsInText(entry, inCommand, activity)) return false;
  if (isOnlyWhere(entry)) return true;
  if (inCommand && coversCallsAt(entry, inCommand, activity)) return true;
  // Text has no program, op or machine, so an entry that is narrowed to one does not excuse it.
  if (!patterns || keysOf(entry).some(({ test, value }) => value && !test.isTarget && !test.excusesText)) return false;
  if (excusedSpans(patterns, haystack).some((excused) => encloses(excused, span))) return true;
  return inCommand !== undefined && coversInCommand(patterns, inCommand, activity);
}
