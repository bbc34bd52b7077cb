// Making text from values, and the methods of text that are worked out.
import { isExact, isKnown, SOME_NUMBER, STAR, UNKNOWN } from "../../effects/marks.js";
import type { Sources } from "../language.js";
import { isAscii } from "./members.js";
import { fieldOf, itemAt, sequenceOf } from "./objects.js";
import { computes, sourcesOf } from "./pure.js";
import type { Behaviour, Call } from "./run.js";
import {
  ANY_DEPTH,
  either,
  exactNumber,
  exactText,
  list,
  NOTHING,
  numberText,
  optionsOf,
  partOf,
  type Single,
  type Text,
  text,
  union,
  unknown,
  type Value,
} from "./values.js";

const MAX_COMBINATIONS = 64;
const CHARACTERS_PER_STEP = 200;

export function textOf(call: Call, one: Single): Text {
  if (one.kind === "text") return one.isPath ? text(one.text, one.sources) : one;
  if (one === NOTHING) return text(call.run.isPython ? "None" : "undefined");
  return one.kind === "number" ? text(numberText(one), one.sources) : text(UNKNOWN, sourcesOf(call, [one]));
}

/** The result of `work` for each way to pick one text of each value. Where there are too many, a value is unknown. */
export function forTexts(
  call: Call,
  values: readonly Value[],
  work: (texts: string[], sources: Sources) => Value,
): Value {
  let picks: string[][] = [[]];
  let sources: Sources = [];
  for (const value of values) {
    const options = optionsOf(value).map((one) => textOf(call, one));
    for (const option of options) sources = union(sources, option.sources);
    const texts = picks.length * options.length > MAX_COMBINATIONS ? [UNKNOWN] : options.map((option) => option.text);
    call.run.state.spend(picks.length * texts.length * (0.25 + (texts[0] as string).length / CHARACTERS_PER_STEP));
    if (texts.length === 1) for (const pick of picks) pick.push(texts[0] as string);
    else picks = picks.flatMap((pick) => texts.map((last) => [...pick, last]));
  }
  return either(picks.map((pick) => work(pick, sources)));
}

function joined(texts: readonly string[]): string {
  let all = "";
  let last = "";
  for (const piece of texts) {
    if (piece === "" || (piece === UNKNOWN && last.endsWith(UNKNOWN))) continue;
    // Two names side by side are one name, not any depth of folders.
    all += last.endsWith(STAR) && piece.startsWith(STAR) && !piece.startsWith(ANY_DEPTH) ? piece.slice(1) : piece;
    last = piece;
  }
  return all;
}

export const concatenate = (call: Call, parts: readonly Value[]): Value =>
  forTexts(call, parts, (texts, sources) => text(joined(texts), sources));

export function joinWith(call: Call, separator: Value, values: Value): Value {
  const { items, rest } = sequenceOf(call.run, values);
  const parts = items.flatMap((item, at) => (at > 0 ? [separator, item] : [item]));
  return concatenate(call, rest ? [...parts, text(UNKNOWN, sourcesOf(call, [rest, separator]))] : parts);
}

/** A value under a format such as `03d`. */
export function formatted(call: Call, value: Value, format: string): Value {
  if (format === "" || format === "s") return value;
  return call.run.each(value, (one) => {
    const [isWhole, width = "0"] = /^(0\d{1,2})?d?$/.exec(format) ?? [];
    const sources = sourcesOf(call, [one]);
    if (isWhole && one.kind === "number" && one.value !== undefined && one.value >= 0)
      return text(String(one.value).padStart(Number(width), "0"), sources);
    return text(/^(?:0\d+)?(?:\.\d+)?[df]$/.test(format) ? SOME_NUMBER : UNKNOWN, sources);
  });
}

/** Fills each placeholder that `pattern` finds. */
function filled(call: Call, template: Text, pattern: RegExp, fill: (match: RegExpExecArray) => Value): Value {
  const parts: Value[] = [];
  let from = 0;
  for (const match of template.text.matchAll(pattern)) {
    parts.push(text(template.text.slice(from, match.index)), fill(match));
    from = match.index + match[0].length;
  }
  return concatenate(call, [...parts, text(template.text.slice(from), template.sources)]);
}

export function percentFormat(call: Call, template: Text, given: Single): Value {
  const vague = (): Value => text(UNKNOWN, sourcesOf(call, [template, given]));
  if (!isKnown(template.text) || template.text.includes("*")) return vague();
  let next = 0;
  return filled(call, template, /%(?:\((\w*)\))?([^a-zA-Z%]{0,9}[a-zA-Z%])/g, ([, key, format = ""]) => {
    if (format === "%") return text("%");
    if (key !== undefined)
      return formatted(call, (given.kind === "table" && fieldOf(call.run, given, text(key))) || vague(), format);
    return formatted(call, given.kind === "list" ? itemAt(call.run, given, next++) : given, format);
  });
}

export const braceFormat: Behaviour = (call) => {
  const { self } = call;
  if (self.kind !== "text" || !isKnown(self.text)) return computes(call);
  let next = 0;
  return filled(call, self, /\{\{|\}\}|\{(\w*)([^{}]*)\}|[{}]/g, ([whole, key, tail = ""]) => {
    if (key === undefined) return text(whole.length === 2 ? whole.slice(1) : UNKNOWN);
    const value = (/^\d*$/.test(key) ? call.at(key === "" ? next++ : Number(key)) : call.at(-1, key)) ?? unknown();
    return formatted(call, value, tail.startsWith(":") ? tail.slice(1) : tail && "?");
  });
};

type Worked = string | string[] | undefined;

/** A method that is worked out where the text and the arguments are exact. `work` gives undefined if it cannot be. */
export const exactly =
  (work: (self: string, ...given: (string | number)[]) => Worked): Behaviour =>
  (call) => {
    const { self, given } = call;
    const values = given.positional.map((value) => exactText(value) ?? exactNumber(value));
    const isPlain = call.all.length === values.length && !values.includes(undefined);
    const result =
      isPlain && self.kind === "text" && isAscii(self.text) ? work(self.text, ...(values as string[])) : undefined;
    if (result === undefined) return computes(call);
    const sources = sourcesOf(call, [self, ...call.all]);
    call.run.state.spend(result.length / (typeof result === "string" ? CHARACTERS_PER_STEP : 4));
    return typeof result === "string" ? text(result, sources) : list(result.map((piece) => text(piece, sources)));
  };

const MAX_REPLACED = 1_000_000;

/** Also for the names that a pattern finds: each stays a name in its folder, unless a slash comes or goes. */
export const replacing =
  (all: boolean): Behaviour =>
  (call) => {
    const { self } = call;
    const [old, fresh] = call.all.map(exactText);
    if (self.kind !== "text" || !old || fresh === undefined || call.all.length > 2) return computes(call);
    if (self.text.length * fresh.length > MAX_REPLACED || (!call.run.isPython && fresh.includes("$")))
      return computes(call);
    const sources = sourcesOf(call, [self, ...call.all]);
    const replace = (piece: string): string =>
      all ? piece.replaceAll(old, () => fresh) : piece.replace(old, () => fresh);
    call.run.state.spend(self.text.length / CHARACTERS_PER_STEP);
    if (isExact(self.text)) return text(replace(self.text), sources);
    const steps = self.text.split("/");
    const changesFolder = steps.some((step) => isExact(step) && step.includes(old));
    if (!isKnown(self.text) || changesFolder || /\/|\.\.|^\.$/.test(fresh) || old.includes("/"))
      return text(UNKNOWN, sources);
    return text(steps.map((step) => (isExact(step) || step === ANY_DEPTH ? step : STAR)).join("/"), sources);
  };

export function trimmed(content: string, ends: "start" | "end" | "both", characters = " \t\n\r\f\v"): string {
  let [start, end] = [0, content.length];
  while (ends !== "end" && start < end && characters.includes(content[start] as string)) start++;
  while (ends !== "start" && end > start && characters.includes(content[end - 1] as string)) end--;
  return content.slice(start, end);
}

/** `a[b:c]` and `a.slice(b, c)`. */
export const slice: Behaviour = (call) => {
  const bounds = call.all.map((bound) => (bound === NOTHING ? undefined : (exactNumber(bound) ?? Number.NaN)));
  const [start, end, step] = bounds;
  const isSure = step === undefined && !bounds.some(Number.isNaN) && !call.given.more;
  return call.run.each(call.self, (one) => {
    if (one.kind === "text")
      return text(isSure && isAscii(one.text) ? one.text.slice(start, end) : UNKNOWN, one.sources);
    if (one.kind === "unknown") return partOf(one);
    const { items, rest } = sequenceOf(call.run, one);
    call.run.state.spend(items.length / 8);
    if (isSure && (!rest || ((start ?? 0) >= 0 && end === undefined))) return list(items.slice(start, end), rest);
    return list([], either([...items, rest]));
  });
};

/** Decoded text is followed, and stays unknown too: running it is never free of doubt. */
/** Its result is decoded data, which rules may not want to be run. */
export const decodes: Behaviour = (call) =>
  computes(call.with([...call.given.positional, unknown(call.run.recorder.decodes())]));

export const decodesBase64: Behaviour = (call) => {
  const encoded = exactText(call.first);
  const isValid = encoded !== undefined && /^[A-Za-z\d+/]*={0,2}$/.test(encoded) && encoded.length % 4 === 0;
  return either([isValid ? text(atob(encoded), call.run.recorder.decodes()) : undefined, decodes(call)]);
};
