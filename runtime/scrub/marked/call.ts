// Which words of one call a mark picks.
import type { Invocation } from "../../../grammar/effects/calls/invocation.js";
import { capture, finds } from "../../../grammar/effects/calls/regexes.js";
import type { Arg } from "../../../grammar/effects/state/shell.js";
import type { SecretMark } from "../../../grammar/programs/secret-mark.js";
import { spellingsIn } from "./marks.js";

const isFlag = ({ text }: Arg): boolean => /^-./.test(text);

function isSpelled(word: Arg | undefined, spellings: readonly string[]): boolean {
  const text = word?.text.toLowerCase();
  return spellings.some((it) => (it.endsWith("*") ? text?.startsWith(it.slice(0, -1)) : text === it));
}

/** The secret in a word or line that the mark has picked. */
export function secretPart({ match, except }: SecretMark, text: string): string | undefined {
  if (except !== undefined && finds(except, text)) return undefined;
  return match === undefined ? text : capture(match, text);
}

export class MarkedCall {
  /** Its own words: those of a command that it runs are that command's. */
  private readonly words: readonly Arg[];
  /** The words that are no flag, nor the value of one that the model lists. */
  private readonly plain: Arg[];
  private readonly previous = new Map<Arg, Arg>();

  constructor(private readonly call: Invocation) {
    const { args, words } = call;
    const inner = args.placed.find(({ rest, uses }) => rest && uses.some((use) => use.runsWords || use.runsFile));
    const end = inner ? words.indexOf(inner.arg) : -1;
    this.words = words.slice(1, end > 0 ? end : undefined);
    const values = new Set(args.flags.flatMap(({ model, values }) => (model ? values : [])));
    this.plain = this.words.filter((word) => !isFlag(word) && !values.has(word));
    for (const [at, word] of this.words.entries()) this.previous.set(word, words[at] as Arg);
  }

  /** The words that the mark picks, each with its text less any flag. Undefined if the mark is not for this call. */
  picked(mark: SecretMark): [word: Arg, text: string][] | undefined {
    const operands = this.afterSubcommand(mark.subcommand);
    if (!operands || (mark.when && !mark.when.some((flag) => this.has(flag)))) return undefined;
    const { after } = mark;
    const follows = (word: Arg): boolean => finds(after ?? "", this.previous.get(word)?.text ?? "");
    const words = [
      ...this.operandsOf(mark, operands),
      ...(after === undefined ? [] : this.words.slice(1).filter((word) => !isFlag(word) && follows(word))),
    ];
    return [...this.flagValues(mark), ...words.map((word): [Arg, string] => [word, word.text])];
  }

  private has(flag: string): boolean {
    return this.call.args.has(flag) || this.words.some(({ text }) => text === flag);
  }

  /** The word follows a flag that no model lists, and so may be its value. */
  private mayBeValue(word: Arg, { when = [] }: SecretMark = {}): boolean {
    const flag = this.previous.get(word);
    if (!flag || !isFlag(flag) || flag.text.includes("=") || when.includes(flag.text)) return false;
    return !this.call.args.model.flags.has(flag.text) && flag.text !== "--";
  }

  private afterSubcommand(subcommand = ""): Arg[] | undefined {
    let at = 0;
    for (const spellings of subcommand.toLowerCase().split(" ").filter(Boolean).map(spellingsIn)) {
      for (let word = this.plain[at++]; !isSpelled(word, spellings); word = this.plain[at++]) {
        if (!word || !this.mayBeValue(word)) return undefined;
      }
    }
    return this.plain.slice(at);
  }

  private operandsOf(mark: SecretMark, operands: Arg[]): Arg[] {
    if (mark.operands === undefined) return [];
    const from = mark.operands > 0 ? mark.operands - 1 : -1;
    const sure = mark.match === undefined ? operands.filter((word) => !this.mayBeValue(word, mark)) : operands;
    return (sure.length > Math.max(from, 0) ? sure : operands).slice(from);
  }

  flagValues({ flags, attached }: SecretMark): [Arg, string][] {
    const marked = spellingsIn(flags);
    const found: [Arg, string][] = [];
    // The model knows clusters and abbreviations.
    const read = new Set<Arg>();
    for (const { model, names, arg, values } of this.call.args.flags) {
      if (!model || values.length === 0) continue;
      for (const word of [arg, ...values]) read.add(word);
      if (!names.some((name) => marked.includes(name))) continue;
      for (const { text, whole } of values.slice(0, 1)) {
        if (whole || !attached) found.push([whole ?? (values[0] as Arg), whole ? text.replace(/^=/, "") : text]);
      }
    }
    for (const [at, word] of this.words.entries()) {
      for (const flag of marked) {
        const next = this.words[at + 1];
        const lead = word.text.startsWith(`${flag}=`) ? `${flag}=` : flag;
        if (read.has(word) && flag.length === 2) continue;
        const isLong = this.call.args.models[0]?.syntax === "single-dash" || marked.includes(word.text);
        const endsCluster =
          flag.length === 2 && !isLong && /^-[a-z]{2,4}$/i.test(word.text) && !word.text.startsWith(flag);
        if (word.text === flag || (endsCluster && word.text.endsWith(flag.slice(1)))) {
          if (next && !attached && !/^(?:-\w|--[a-z-]+)$/.test(next.text)) found.push([next, next.text]);
        } else if (word.text.startsWith(lead) && (attached || lead !== flag || flag.length === 2)) {
          const isOtherFlag = !attached && lead === flag && (isLong || /^-[a-z]+=/.test(word.text));
          if (!isOtherFlag) found.push([word, word.text.slice(lead.length)]);
        }
      }
    }
    return found;
  }
}
