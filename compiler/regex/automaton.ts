// A regex as a position automaton: one state for each character that it spells.
import { type AST, RegExpParser, visitRegExpAST } from "@eslint-community/regexpp";
import { cached } from "../../runtime/engine/memo.js";
import type { Form } from "./plain-form.js";

/** A count above this repeats often enough to stall, and is read as having no bound. */
export const LARGEST_COUNT = 7;
const MOST_STEPS = 2_000_000;
/** Characters that stand for all others, beside those that the regex names. The plainest come first. */
const COMMON = `abcdefghijklmnopqrstuvwxyz0 -/.é中\u00a0${String.fromCharCode(...Array(128).keys())}`;

/** One character of the regex. A state that is listed twice can be reached in two ways. */
export interface State {
  id: number;
  /** A bit for each character of the alphabet. */
  characters: bigint;
  next: State[];
}

export interface Fragment {
  first: State[];
  last: State[];
  /** In how many ways it matches no text; 2 stands for more. */
  empty: number;
}

export class TooComplex extends Error {}

const NOTHING: Fragment = { first: [], last: [], empty: 1 };
const times = (count: number, states: State[]): State[] => (count > 1 ? [...states, ...states] : count ? states : []);

export class Automaton {
  private steps = 0;
  private readonly sets = new Map<string, bigint>();
  private readonly firsts = new Map<bigint, string>();
  private readonly alphabet: string[];
  private readonly flags: string;
  readonly pattern: AST.Pattern;

  constructor({ source, flags }: Form) {
    this.flags = flags;
    this.pattern = new RegExpParser().parsePattern(source, 0, source.length, { unicode: flags.includes("u") });
    const alphabet = new Set(COMMON);
    visitRegExpAST(this.pattern, { onCharacterEnter: ({ value }) => void alphabet.add(String.fromCodePoint(value)) });
    this.alphabet = [...alphabet];
  }

  textBefore(node: AST.Node): string {
    const { parent } = node;
    if (parent === null) return "";
    const before = parent.type === "Alternative" ? parent.elements.filter(({ end }) => end <= node.start) : [];
    return this.textBefore(parent) + before.map((element) => this.shortText(element)).join("");
  }

  shortText(node: AST.Node | undefined): string {
    if (node === undefined) return "";
    switch (node.type) {
      case "Assertion":
      case "Backreference":
        return "";
      case "Group":
      case "CapturingGroup":
        return this.shortText(node.alternatives[0]);
      case "Alternative":
        return node.elements.map((element) => this.shortText(element)).join("");
      case "Quantifier":
        this.spend(node.min);
        return this.shortText(node.element).repeat(node.min);
      default:
        return this.firstOf(this.charactersOf(node.raw));
    }
  }

  fragmentOf(node: AST.Node): Fragment {
    switch (node.type) {
      case "Assertion":
        return this.assertion(node);
      case "Backreference":
        return { ...this.repeated(this.single("[^]")), empty: 1 };
      case "Pattern":
      case "Group":
      case "CapturingGroup": {
        const choices = node.alternatives.map((alternative) => this.fragmentOf(alternative));
        return {
          first: choices.flatMap(({ first }) => first),
          last: choices.flatMap(({ last }) => last),
          empty: choices.reduce((sum, { empty }) => Math.min(2, sum + empty), 0),
        };
      }
      case "Alternative":
        return node.elements.reduce((before, element) => this.joined(before, this.fragmentOf(element)), NOTHING);
      case "Quantifier":
        return this.counted(node);
      default:
        return this.single(node.raw);
    }
  }

  /** Taken to hold. */
  protected assertion(_node: AST.Assertion): Fragment {
    return NOTHING;
  }

  private counted({ element, min, max }: AST.Quantifier): Fragment {
    let rest = NOTHING;
    // A round beyond the least must take some text, so there is one way to take none.
    if (max - min > LARGEST_COUNT) rest = { ...this.repeated(this.fragmentOf(element)), empty: 1 };
    else {
      for (let round = min; round < max; round++)
        rest = { ...this.joined({ ...this.fragmentOf(element), empty: 0 }, rest), empty: 1 };
    }
    for (let round = 0; round < min; round++) rest = this.joined(this.fragmentOf(element), rest);
    return rest;
  }

  single(source: string): Fragment {
    const state = { id: this.spend(1), characters: this.charactersOf(source), next: [] };
    return { first: [state], last: [state], empty: 0 };
  }

  joined(before: Fragment, after: Fragment): Fragment {
    this.link(before.last, after.first);
    return {
      first: [...before.first, ...times(before.empty, after.first)],
      last: [...after.last, ...times(after.empty, before.last)],
      empty: Math.min(2, before.empty * after.empty),
    };
  }

  repeated(body: Fragment): Fragment {
    this.link(body.last, body.first);
    return body;
  }

  private link(from: State[], to: State[]): void {
    this.spend((from.length + 1) * (to.length + 1));
    for (const state of from) state.next = state.next.concat(to);
  }

  charactersOf(source: string): bigint {
    let set = this.sets.get(source);
    if (set === undefined) {
      const regex = new RegExp(`^${source === "\\" ? "\\\\" : source}`, this.flags);
      set = this.alphabet.reduceRight((bits, character) => (bits << 1n) | BigInt(regex.test(character)), 0n);
      this.sets.set(source, set);
    }
    return set;
  }

  firstOf(characters: bigint): string {
    return cached(this.firsts, characters, () => this.alphabet.find((_, at) => (characters >> BigInt(at)) & 1n) ?? "");
  }

  spend(steps: number): number {
    this.steps += steps;
    if (this.steps > MOST_STEPS) throw new TooComplex();
    return this.steps;
  }
}
