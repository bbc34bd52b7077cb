// An entry excuses one effect, guess or hit, and only if it covers all of it.
import { UNRESOLVED_HOST } from "../../../grammar/effects/hosts-names.js";
import { EFFECT_FIELDS, type Span } from "../../../grammar/effects/types.js";
import { coversCall } from "../commands/match.js";
import type { AllowlistEntry, CompiledRule, Pattern } from "../compiled.js";
import { coversHost } from "../hosts/match.js";
import { memo } from "../memo.js";
import { covers, type Hit } from "../paths/match.js";
import type { Scene } from "../scene/scene.js";
import { encloses, linesOf, type Subject } from "../scene/subject.js";
import { finds, Haystack, searchAll } from "../text/search.js";
import { MatcherLookup, namesTargets, type Visitor } from "./lookup.js";
import { hostEntries, isSurelyBy, pathEntries, programEntries, stands } from "./narrow.js";

/** What follows an excused text, up to the end of its statement, if that leads elsewhere: `/tmp/ok /etc`, `ok/../..`. */
const LEADS_ELSEWHERE = /[^;&|\n<>]{0,4096}?(?:\s["']?[/~$*]|(?<![^\s/])\.\.(?![^\s/]))/y;
const GOES_UP = /(?:^|\/)\.\.(?:\/|$)/;

const lookupOf = memo((entry: AllowlistEntry) => new MatcherLookup([{ owner: entry, matchers: entry }]));

/** The entries that hold for this call: none if a veto matches it. */
export function entriesInForce({ allowlist }: CompiledRule, scene: Scene, text: string): AllowlistEntry[] {
  if (!allowlist) return [];
  const { situation } = scene.stage;
  situation.time ??= Date.now();
  const { time } = situation;
  const live = allowlist.filter(({ expires }) => expires === undefined || time < Date.parse(expires));
  return live.some((entry) => entry.veto && vetoes(entry, scene, text)) ? [] : live.filter(({ veto }) => !veto);
}

const vetoedScenes = memo((_: AllowlistEntry) => new WeakMap<Scene, boolean>());

function vetoes(entry: AllowlistEntry, scene: Scene, text: string): boolean {
  if (text !== "" && finds(entry.patterns, new Haystack(text))) return true;
  const known = vetoedScenes(entry);
  if (!known.has(scene)) {
    let hits = finds(entry.patterns, new Haystack(scene.text));
    const visitor: Visitor<AllowlistEntry> = {
      onHit(_, subject, hit) {
        hits ||= stands(entry, subject, hit, scene);
      },
    };
    const lookup = lookupOf(entry);
    for (const field of EFFECT_FIELDS) {
      for (const subject of [...scene.found(field), ...scene.guessed(field, lookup)])
        lookup.hits(subject, scene, visitor);
    }
    known.set(scene, hits);
  }
  return known.get(scene) === true;
}

export function coversSubject(entry: AllowlistEntry, subject: Subject, hit: Hit, scene: Scene): boolean {
  if (!stands(entry, subject, hit, scene) || (entry.remote && !subject.remote)) return false;
  const wanted = entry.by ? programEntries(entry.by).wanted : [];
  if (wanted.length > 0 && !isSurelyBy(wanted, subject, scene)) return false;
  if (!namesTargets(entry)) return Boolean(entry.by ?? entry.ops ?? entry.remote);
  return (
    coversTarget(entry, subject, hit, scene) ||
    coversByPattern(entry, subject, scene) ||
    coversDoer(entry, subject, scene)
  );
}

function coversTarget({ paths, hosts, commands }: AllowlistEntry, subject: Subject, hit: Hit, scene: Scene): boolean {
  if (subject.kind === "call") {
    const known = commands && (subject.guess ? subject.target().twin?.() : subject.target());
    return known !== undefined && commands?.some((matcher) => coversCall(matcher, known)) === true;
  }
  if (subject.kind === "host") {
    return hosts !== undefined && hostEntries(hosts).wanted.some((host) => coversHost(host, subject.target));
  }
  return (
    paths !== undefined && pathEntries(paths).wanted.some((glob) => covers(glob, subject.target, scene.anchors, hit))
  );
}

/** `commands` also excuse what those very calls read, write and reach, and the guesses among their own words. */
function coversDoer(entry: AllowlistEntry, { span, guess, kind }: Subject, scene: Scene): boolean {
  return (
    span !== undefined &&
    (kind !== "call" || guess !== undefined) &&
    guess !== "doubt" &&
    coversCallsAt(entry, span, scene)
  );
}

function coversCallsAt(entry: AllowlistEntry, span: Span, scene: Scene): boolean {
  if (!entry.commands) return false;
  const calls = scene.foundAt("exec", span);
  const isCovered = (call: Subject): boolean =>
    stands(entry, call, "self", scene) && coversTarget(entry, call, "self", scene);
  return calls.some((call) => encloses(call.span, span)) && calls.every(isCovered);
}

function coversByPattern({ patterns }: AllowlistEntry, subject: Subject, scene: Scene): boolean {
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
  return isAsTyped && !guess && span !== undefined && coversInCommand(patterns, span, scene);
}

/** The match must take in the host's end: a pattern for one host is not met by another's path, login or subdomain. */
function coversUrl(patterns: Pattern[], before: string, url: string, host: string): boolean {
  const authority = /^(?:[a-z][a-z\d+.-]*:\/\/)?[^/?#]*/i.exec(url)?.[0].toLowerCase() ?? "";
  const at = host === UNRESOLVED_HOST ? -1 : authority.lastIndexOf(host);
  const end = before.length + at + host.length;
  return at >= 0 && excusedSpans(patterns, new Haystack(before + url)).some((span) => encloses(span, [end - 1, end]));
}

const commandOf = memo((scene: Scene) => new Haystack(scene.text));

const coversInCommand = (patterns: Pattern[], span: Span, scene: Scene): boolean =>
  excusedSpans(patterns, commandOf(scene)).some((excused) => encloses(excused, span));

/** The path is what was typed, with no `..` or link that leads elsewhere. */
export const namesSamePlace = (typed: string, path: string): boolean =>
  !GOES_UP.test(typed) && path.endsWith(typed.replace(/^[~.](?=\/)|\/$/g, ""));

const spansByPatterns = memo((_: Haystack) => new Map<Pattern[], Span[]>());

function excusedSpans(patterns: Pattern[], haystack: Haystack): Span[] {
  const known = spansByPatterns(haystack);
  const spans =
    known.get(patterns) ??
    patterns
      .flatMap((pattern) => searchAll(pattern, haystack))
      .filter(([, end]) => {
        LEADS_ELSEWHERE.lastIndex = end;
        return !LEADS_ELSEWHERE.test(haystack.text);
      });
  known.set(patterns, spans);
  return spans;
}

/** For a pattern's hit at `span` of a text. `inCommand` is its place in the command, if that is known. */
export function coversText(
  entry: AllowlistEntry,
  haystack: Haystack,
  span: Span,
  inCommand: Span | undefined,
  scene: Scene,
): boolean {
  const { patterns, by, ops, loaded, remote } = entry;
  if (inCommand && coversCallsAt(entry, inCommand, scene)) return true;
  // Text has no program, op or machine, so an entry that is narrowed to one does not speak for it.
  if (!patterns || by || ops || loaded || remote) return false;
  if (excusedSpans(patterns, haystack).some((excused) => encloses(excused, span))) return true;
  return inCommand !== undefined && coversInCommand(patterns, inCommand, scene);
}
