// The field `content`: the text that goes into a file, by whatever means, and the files that it is about.
import type { Activity } from "../activity/activity.js";
import { type Addition, additionsOf, wholeCall } from "../activity/added.js";
import type { Subject } from "../activity/subject.js";
import type { CompiledRule } from "../compiled.js";
import { addTo } from "../glob-map.js";
import { keepsHit } from "../keys/index.js";
import { memo } from "../memo.js";
import type { Hit } from "../paths/match.js";
import { coversSubject, entriesInForce } from "./allowlist.js";
import { MatcherLookup } from "./lookup.js";

export interface Content {
  text: string;
  /** If false, `text` is only where the content may be spelled. */
  isKnown: boolean;
  files(): readonly Subject[];
  /** It is about some file only by the guess that a program writes its arguments. */
  isFarFetched?: boolean;
}

/** `paths` beside patterns on `content` say where those must match. */
export const looksInPaths = ({ paths, patterns, fields, condition }: CompiledRule): boolean =>
  paths !== undefined && patterns !== undefined && fields.includes("content") && condition === undefined;

/** What a command or a tool writes. A file tool's event has its `content`. */
export function writtenBy(activity: Activity): Content[] {
  const { type } = activity.context.event;
  if (type !== "shell" && type !== "tool" && type !== "mcp") return [];
  const writes = new Map<Addition, Subject[]>();
  for (const write of activity.found("writes"))
    for (const addition of additionsOf(write, activity)) addTo(writes, addition, write);
  const found = [...writes].map(([{ text, isKnown }, files]) => ({ text, isKnown, files: () => files }));
  const files = (): readonly Subject[] => activity.guessed("writes");
  const isCommand = activity.text !== "";
  if (isCommand ? !activity.guesses.mayExist : files().length === 0) return found;
  const isFarFetched = isCommand && !activity.doubtOn("writes");
  return [...found, ...activity.once(wholeCall).map(({ text }) => ({ text, isKnown: false, files, isFarFetched }))];
}

const pathsOf = memo((rule: CompiledRule) => new MatcherLookup([{ owner: rule, matchers: { paths: rule.paths } }]));

/** Some file of the content is one that the rule is about, and that no allowlist entry excuses. */
export function isAbout(
  rule: CompiledRule,
  { files, isFarFetched }: Omit<Content, "text" | "isKnown">,
  activity: Activity,
): boolean {
  const entries = entriesInForce(rule, activity, "").filter(({ paths }) => paths);
  const isExcused = (file: Subject, hit: Hit): boolean =>
    entries.some((entry) => coversSubject({ ...entry, patterns: undefined }, file, hit, activity, rule));
  if (!looksInPaths(rule)) {
    if (isFarFetched) return false;
    return entries.length === 0 || files().length === 0 || !files().every((file) => isExcused(file, "self"));
  }
  let found = false;
  const onHit = (_: CompiledRule, file: Subject, hit: Hit): void => {
    found ||= keepsHit(rule, file, hit, activity) && !isExcused(file, hit);
  };
  for (const file of files()) {
    const isWatched =
      rule.fields.includes(file.field) || !rule.fields.includes(file.field === "reads" ? "writes" : "reads");
    if (!found && isWatched) pathsOf(rule).hits(file, activity, { onHit });
  }
  return found;
}
