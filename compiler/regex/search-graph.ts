// The automaton of a whole search, which tries the regex at each place of the text.
// It has every path that the real search has. An assertion that looks further than one character is taken to hold.
import type { AST } from "@eslint-community/regexpp";
import { Automaton, type Fragment, type State } from "./automaton.js";
import type { Form } from "./plain-form.js";

/** A state just after it took a character of one kind. */
export interface Place {
  id: number;
  steps: Step[];
}

export interface Step {
  characters: bigint;
  to: Place;
}

const ANY = "[^]";

export class SearchGraph extends Automaton {
  /** The first is the start of the text. */
  readonly places: Place[] = [];
  /** Where the regex has matched, whatever follows. */
  readonly matches = new Set<Place>();
  private readonly assertions = new Map<State, AST.Assertion>();
  private readonly word = this.charactersOf("\\w");
  /** Sets of characters that no assertion tells apart as it looks back. */
  private kinds = [this.word, ~this.word];
  private readonly lineEnds: bigint;

  constructor(form: Form) {
    super(form);
    this.lineEnds = form.flags.includes("m") ? ~this.charactersOf(".") | this.charactersOf("[\\n\\r]") : 0n;
    const skipped = { ...this.repeated(this.single(ANY)), empty: 1 };
    const end = this.single("[]");
    const { first } = this.joined(skipped, this.joined(this.fragmentOf(this.pattern), end));
    const isMatch = ({ next }: State): boolean => next.some((state) => state === end.first[0]);

    const known = new Map<string, Place>();
    const start: Place = { id: 0, steps: [] };
    const queue = [{ place: start, next: first, taken: 0n }];
    for (const { place, next, taken } of queue) {
      this.places.push(place);
      for (const [state, allowed] of this.passing(next, taken, -1n, new Set())) {
        for (const [at, kind] of this.kinds.entries()) {
          const characters = state.characters & allowed & kind;
          if (characters === 0n) continue;
          const key = `${state.id} ${at}`;
          let to = known.get(key);
          if (to === undefined) {
            to = { id: queue.length, steps: [] };
            known.set(key, to);
            queue.push({ place: to, next: state.next, taken: state.characters & kind });
            if (isMatch(state)) this.matches.add(to);
          }
          place.steps.push({ characters, to });
        }
      }
    }
  }

  /** A state that takes no text. A look-ahead's own states are a dead end that branches off it. */
  protected override assertion(node: AST.Assertion): Fragment {
    const inner = node.kind === "lookahead" ? node.alternatives.flatMap((each) => this.fragmentOf(each).first) : [];
    const state = { id: this.spend(1), characters: 0n, next: [] };
    this.assertions.set(state, node);
    const behind = node.kind === "lookbehind" ? this.lookedFor(node) : undefined;
    if (behind) this.kinds = this.kinds.flatMap((kind) => [kind & behind, kind & ~behind]).filter(Boolean);
    return { first: [state, ...inner], last: [state], empty: 0 };
  }

  /** The states behind the assertions among `next`, each with the characters that those let it take. */
  private *passing(next: State[], taken: bigint, allowed: bigint, passed: Set<State>): Iterable<[State, bigint]> {
    this.spend(next.length);
    for (const state of next) {
      const assertion = this.assertions.get(state);
      if (assertion === undefined) yield [state, allowed];
      else if (!passed.has(state)) {
        const left = allowed & this.allowedBy(assertion, taken);
        if (left !== 0n) yield* this.passing(state.next, taken, left, new Set(passed).add(state));
      }
    }
  }

  /** The characters that may follow one of `taken`, which is empty at the start of the text. */
  private allowedBy(node: AST.Assertion, taken: bigint): bigint {
    switch (node.kind) {
      case "start":
        return taken === 0n || taken & this.lineEnds ? -1n : 0n;
      case "end":
        return this.lineEnds;
      case "word":
        return Boolean(taken & this.word) === node.negate ? this.word : ~this.word;
      default: {
        const characters = this.lookedFor(node);
        if (characters === undefined) return -1n;
        if (node.kind === "lookahead") return characters;
        return taken === 0n || taken & characters ? -1n : 0n;
      }
    }
  }

  /** The characters that satisfy a look-around, if it looks at just one. */
  private lookedFor({ kind, alternatives, negate }: AST.LookaroundAssertion): bigint | undefined {
    let characters = 0n;
    for (const { elements, raw } of alternatives) {
      if (kind === "lookbehind" && raw === "^") characters |= this.lineEnds;
      else if (elements.length === 1 && elements[0]?.type.startsWith("Character")) characters |= this.charactersOf(raw);
      else return undefined;
    }
    return negate ? ~characters : characters;
  }
}
