// A regex can take exponential time only if one of its repeats can match some text in two ways.
// Assertions are taken to hold, so this may find a way that the real regex lacks, but misses none.
import { type AST, visitRegExpAST } from "@eslint-community/regexpp";
import { Automaton, LARGEST_COUNT } from "./automaton.js";
import type { Form } from "./plain-form.js";

/** `prefix` leads up to the repeat, which can match `pump` in two ways. */
export interface Ambiguity {
  prefix: string;
  pump: string;
  /** Text that the regex's look-aheads want to find further on. */
  ahead?: string;
}

/** Each repeat that is ambiguous. Throws `TooComplex` for a regex that is too large to tell. */
export function ambiguitiesOf(form: Form): Ambiguity[] {
  const automaton = new Automaton(form);
  const repeats: AST.Quantifier[] = [];
  const lookaheads: AST.LookaheadAssertion[] = [];
  visitRegExpAST(automaton.pattern, {
    onAssertionEnter(node) {
      if (node.kind === "lookahead" && !node.negate) lookaheads.push(node);
    },
    onQuantifierEnter(node) {
      if (node.max > LARGEST_COUNT && node.element.type.endsWith("Group")) repeats.push(node);
    },
  });
  const ahead = lookaheads.map(({ alternatives }) => ` ${automaton.shortText(alternatives[0])}`).join("");
  return repeats.flatMap((repeat) => {
    const pump = matchedTwice(automaton, repeat.element);
    return pump === undefined ? [] : [{ prefix: automaton.textBefore(repeat), pump, ahead }];
  });
}

/** The shortest text that rounds of `body` match in two ways: two runs side by side part, and end together. */
function matchedTwice(automaton: Automaton, body: AST.Node): string | undefined {
  const { first, last } = automaton.repeated(automaton.fragmentOf(body));
  const ends = new Set(last);
  const seen = new Set<string>();
  const queue = [{ ones: first, others: first, parted: false, text: "" }];
  for (const { ones, others, parted, text } of queue) {
    for (const [at, one] of ones.entries()) {
      automaton.spend(others.length);
      for (const [otherAt, other] of others.entries()) {
        const shared = one.characters & other.characters;
        if (shared === 0n) continue;
        const apart = parted || at !== otherAt;
        const key = `${one.id} ${other.id} ${apart}`;
        if (seen.has(key)) continue;
        seen.add(key);
        const longer = text + automaton.firstOf(shared);
        const endsTwice = last.indexOf(one) !== last.lastIndexOf(one);
        if ((apart || endsTwice) && ends.has(one) && ends.has(other)) return longer;
        queue.push({ ones: one.next, others: other.next, parted: apart, text: longer });
      }
    }
  }
  return undefined;
}
