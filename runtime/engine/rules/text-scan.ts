import type { Span } from "../../../grammar/effects/types.js";
import type { Activity } from "../activity/activity.js";
import type { Subject } from "../activity/subject.js";
import type { CompiledRule, Pattern } from "../compiled.js";
import { NAMING_FIELDS, textsOf } from "../events/texts.js";
import { isEffectField } from "../fields.js";
import { keepsHit, keepsRawHit, keepsTextHit, keysOf } from "../keys/index.js";
import { memo } from "../memo.js";
import type { Progress } from "../progress.js";
import { blankedLines, type Line, mayMatchBlanked } from "../text/blanked.js";
import type { PatternFilter } from "../text/pattern-filter.js";
import type { Prefilter } from "../text/prefilter.js";
import { finds, fromAnyWord, Haystack, search } from "../text/search.js";
import { coversSubject, coversText, entriesInForce, holdsInText, namesSamePlace } from "./allowlist.js";
import { isAbout, looksInPaths, writtenBy } from "./content.js";
import { flowInto, rawReadings } from "./flow.js";
import type { MatcherLookup } from "./lookup.js";
import { excerpt, type Matches } from "./matches.js";
import type { RawPattern, RulePart } from "./plan.js";

/** A text that patterns search, and what a hit in it means. */
interface Search {
  field: string;
  haystack: Haystack;
  fallback: boolean;
  /** Where a hit stands in the command, if that is known. */
  locate(span: Span): Span | undefined;
  /** False if what narrows the rule takes the hit away. */
  admits?(rule: CompiledRule, inCommand: Span | undefined): boolean;
  /** For a field that names one thing: an excuse for that thing. */
  isExcused?(rule: CompiledRule): boolean;
}

/** Tries rules' patterns on the texts of one activity. */
export class TextScan {
  constructor(
    private readonly activity: Activity,
    private readonly matches: Matches,
    private readonly progress: Progress,
  ) {}

  onText(field: string, { patterns }: MatcherLookup<RulePart>): void {
    const { activity } = this;
    const texts = textsOf(field, activity);
    const files = (): Subject[] => [...activity.found("writes"), ...activity.found("reads")];
    const isOnFiles =
      field === "content" ? memo((rule: CompiledRule) => isAbout(rule, { files }, activity)) : undefined;
    for (const text of texts) {
      const isExcused = NAMING_FIELDS.has(field)
        ? (rule: CompiledRule) => this.excusesName(rule, field, text, texts)
        : undefined;
      for (const haystack of new Haystack(text).readings()) {
        const isTyped = field === "command" && activity.text.startsWith(haystack.text);
        const locate = (span: Span): Span | undefined => (isTyped ? span : undefined);
        const admits = (rule: CompiledRule, span: Span | undefined): boolean =>
          keepsTextHit(rule, span, activity) && (isOnFiles?.(rule) ?? true);
        this.onSearch(patterns, { field, haystack, fallback: false, locate, admits, isExcused });
      }
    }
  }

  onWrittenText({ patterns }: MatcherLookup<RulePart>): void {
    const { activity } = this;
    const isShell = activity.context.event.type === "shell";
    // A rule on `command` has seen this text already.
    const isNew = (rule: CompiledRule): boolean => !isShell || looksInPaths(rule) || !rule.fields.includes("command");
    for (const content of writtenBy(activity)) {
      const admits = memo(
        (rule: CompiledRule) =>
          isNew(rule) && keepsTextHit(rule, undefined, activity) && isAbout(rule, content, activity),
      );
      for (const haystack of new Haystack(content.text).readings())
        this.onSearch(patterns, {
          field: "content",
          haystack,
          fallback: !content.isKnown,
          locate: () => undefined,
          admits,
        });
    }
  }

  onBlankedCommand(patterns: PatternFilter<RulePart>): void {
    const { text, inspection } = this.activity;
    // Text that did not parse has no known data to blank: a hit there is the fallback's.
    const unparsed = inspection.doubts.find(({ reason }) => reason === "syntax");
    const parsed = unparsed ? text.slice(0, unparsed.span[0]) : text;
    if (mayMatchBlanked(parsed, inspection.inert, patterns))
      this.onLines(blankedLines(parsed, inspection.inert), patterns);
  }

  private onLines(lines: readonly Line[], patterns: PatternFilter<RulePart>): void {
    const { activity } = this;
    const admits = (rule: CompiledRule, span: Span | undefined): boolean => {
      const calls = activity.foundAt("exec", span);
      const isAbout = (call: Subject): boolean =>
        keepsHit(rule, call, "self", activity) && (!rule.from || flowInto(call, rule.from, activity) === "found");
      if (!keysOf(rule).every(({ test, value }) => test.keepsInCalls?.(value, calls) ?? true)) return false;
      return calls.length > 0 ? calls.some(isAbout) : !rule.from;
    };
    for (const line of lines) {
      if (!patterns.begin().read(line.text).mayPass() || line.text.trim() === "") continue;
      for (const haystack of new Haystack(line.text).readings()) {
        const locate = (span: Span): Span => line.locate(haystack.text === line.text ? span : [0, line.text.length]);
        this.onSearch(patterns, { field: "exec", haystack, fallback: false, locate, admits });
      }
    }
  }

  /** The fallback: patterns on the raw text, for the fields in doubt. */
  onRawText(patterns: Prefilter<RawPattern>): void {
    const { activity } = this;
    const readings = rawReadings(activity).map((haystack) => ({
      haystack,
      passed: patterns.begin().read(haystack.text).passed(),
    }));
    for (const ownOnly of [false, true]) {
      for (const { haystack, passed } of readings) {
        for (const raw of passed)
          if (raw.isOwn === ownOnly && activity.doubtOn(raw.field)) this.onRawPattern(raw, haystack);
      }
    }
    this.progress.leave();
  }

  private onRawPattern({ part, pattern, field, isOwn }: RawPattern, haystack: Haystack): void {
    const { activity } = this;
    const locate = (span: Span): Span | undefined => (haystack.text === activity.text ? span : undefined);
    const admits = (rule: CompiledRule): boolean =>
      keepsRawHit(rule, field, activity) && (!rule.from || flowInto(undefined, rule.from, activity) !== undefined);
    // Nothing narrows a rule's own `fallback` patterns: they are written for the raw text.
    if (isOwn) this.onPattern(part, pattern, { field, haystack, fallback: true, locate });
    else this.onPattern(part, fromAnyWord(pattern), { field, haystack, fallback: true, locate, admits });
  }

  private onSearch(patterns: PatternFilter<RulePart>, where: Search): void {
    for (const { owner, pattern } of patterns.begin().read(where.haystack.text).passed()) {
      this.onPattern(owner, pattern, where);
    }
    this.progress.leave();
  }

  private onPattern(part: RulePart, pattern: Pattern, where: Search): void {
    const { activity, matches } = this;
    const { field, haystack, fallback } = where;
    if (matches.isSettled(part, field, fallback)) return;
    this.progress.enter(part.rule, haystack.text.length);
    let hit = search(pattern, haystack);
    if (!hit) return;
    const entries = entriesInForce(part.rule, activity, haystack.text);
    // The next hit may begin inside an excused one.
    for (; hit; hit = search(pattern, haystack, hit[0] + 1)) {
      const place = hit;
      const span = where.locate(place);
      if (where.admits && !where.admits(part.rule, span)) {
        if (fallback) return;
      } else if (
        where.isExcused?.(part.rule) ??
        entries.some((entry) => coversText(entry, haystack, place, span, activity))
      ) {
        matches.addExcused(part);
      } else {
        const doubt = fallback ? activity.doubtOn(isEffectField(field) ? field : "writes", span)?.text : undefined;
        const evidence = fallback ? excerpt(haystack.text.slice(...place), 0) : excerpt(haystack.text, place[0]);
        matches.add(part, activity.placed({ field, evidence, fallback, doubt, span }));
        return;
      }
    }
  }

  private excusesName(rule: CompiledRule, field: string, text: string, [given = ""]: string[]): boolean {
    const { activity } = this;
    // `fixtures/../.env` is excused only where it leads.
    const spellings = field === "path" && namesSamePlace(given, text) ? [text, given] : [text];
    const subjects =
      field === "url" ? activity.found("net_dst") : [...activity.found("reads"), ...activity.found("writes")];
    return entriesInForce(rule, activity, text).some((entry) => {
      if (!holdsInText(entry, undefined, activity)) return false;
      if (spellings.some((spelling) => finds(entry.patterns, new Haystack(spelling)))) return true;
      const byTarget = { ...entry, patterns: entry.patterns && [] };
      return subjects.length > 0 && subjects.every((subject) => coversSubject(byTarget, subject, "self", activity));
    });
  }
}
