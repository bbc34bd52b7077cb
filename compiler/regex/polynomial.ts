// A search takes polynomial time only if some text goes round one loop, leads from it to another, and goes round that.
// With no such text the regex is linear. With one, the real regex is run on it, since an assertion may rule it out.
import { type AST, visitRegExpAST } from "@eslint-community/regexpp";
import type { Pattern } from "../../runtime/engine/compiled.js";
import { cached } from "../../runtime/engine/memo.js";
import { ambiguitiesOf } from "./ambiguity.js";
import { Automaton, TooComplex } from "./automaton.js";
import type { Cost } from "./cost-cache.js";
import { type Form, plainForm } from "./plain-form.js";
import { type Place, SearchGraph } from "./search-graph.js";
import { withShortCounts } from "./short-counts.js";
import { stalls } from "./stalls.js";

/** A linear regex gets through this in a millisecond or two. */
const ATTACK_LENGTH = 100_000;
const STALL_MS = 24;
const MOST_TRIES = 24;
/** A regex backtracks only where it fails. */
const ENDINGS = ["", "\0", "\n!"];

/** The cost of a regex that is not exponential, or nothing if this cannot tell. */
export function polynomialCost(pattern: Pattern): Cost | undefined {
  const form = plainForm(pattern);
  const regex = new RegExp(form.source, form.flags);
  const tried = new Set<string>();
  try {
    const short = withShortCounts(form);
    for (const [prefix, pump] of slowTexts(new SearchGraph(short))) {
      const rounds = Math.ceil(ATTACK_LENGTH / pump.length);
      const parts = [JSON.stringify(prefix), `${JSON.stringify(pump)}.repeat(${rounds})`];
      if (tried.has(parts.join())) continue;
      if (tried.add(parts.join()).size > MOST_TRIES) return undefined;
      const ending = ENDINGS.find((each) => stalls(regex, prefix + pump.repeat(rounds) + each, STALL_MS));
      if (ending === undefined) continue;
      const attack = [...parts, JSON.stringify(ending)].filter((part) => part !== '""').join(" + ");
      return { growth: "polynomial", attack };
    }
    return tried.size === 0 && isWhollyModelled(short) ? { growth: "linear" } : undefined;
  } catch (error) {
    if (error instanceof TooComplex) return undefined;
    throw error;
  }
}

/** The graph shows neither a back-reference's work, nor a look-behind's, nor a loop that is ambiguous in itself. */
function isWhollyModelled(form: Form): boolean {
  let isPlain = true;
  const isBehind = (node: AST.Node | null): boolean =>
    node !== null && ((node.type === "Assertion" && node.kind === "lookbehind") || isBehind(node.parent));
  visitRegExpAST(new Automaton(form).pattern, {
    onBackreferenceEnter() {
      isPlain = false;
    },
    onQuantifierEnter(node) {
      if (node.max > node.min && isBehind(node)) isPlain = false;
    },
  });
  return isPlain && ambiguitiesOf(form).length === 0;
}

/** For each two loops that one text joins: a text that leads up to the first, and that text. */
function* slowTexts(graph: SearchGraph): Iterable<[prefix: string, pump: string]> {
  const reached = new Map<Place, Map<Place, string>>();
  const from = (place: Place): Map<Place, string> => cached(reached, place, () => textsFrom(graph, place));
  const loops = graph.places.filter((place) => from(place).has(place));
  for (const first of loops) {
    for (const second of loops) {
      // A search never backs out of a match, so it goes round such a loop only once.
      if (first === second || graph.matches.has(second) || !from(first).has(second)) continue;
      const pump = joiningText(graph, [first, second], (place, goal) => from(place).has(goal));
      if (pump !== undefined) yield [from(graph.places[0] ?? first).get(first) ?? "", pump];
    }
  }
}

/** The shortest text to each place that one step or more can reach. */
function textsFrom(graph: SearchGraph, start: Place): Map<Place, string> {
  const texts = new Map<Place, string>();
  const queue: [Place, string][] = [[start, ""]];
  for (const [{ steps }, text] of queue) {
    graph.spend(steps.length);
    for (const { characters, to } of steps) {
      if (texts.has(to)) continue;
      const longer = text + graph.firstOf(characters);
      texts.set(to, longer);
      queue.push([to, longer]);
    }
  }
  return texts;
}

/** Three runs side by side: round the first loop, from it to the second, and round the second. */
function joiningText(
  graph: SearchGraph,
  [first, second]: [Place, Place],
  leads: (place: Place, goal: Place) => boolean,
): string | undefined {
  const seen = new Set<string>();
  const queue = [{ round: first, across: first, later: second, text: "" }];
  for (const { round, across, later, text } of queue) {
    for (const one of round.steps.filter(({ to }) => leads(to, first))) {
      for (const three of later.steps) {
        const both = one.characters & three.characters;
        if (both === 0n || !leads(three.to, second)) continue;
        graph.spend(across.steps.length);
        for (const two of across.steps) {
          const shared = both & two.characters;
          if (shared === 0n || !leads(two.to, second)) continue;
          const key = `${one.to.id} ${two.to.id} ${three.to.id}`;
          if (seen.has(key)) continue;
          seen.add(key);
          const longer = text + graph.firstOf(shared);
          if (one.to === first && two.to === second && three.to === second) return longer;
          queue.push({ round: one.to, across: two.to, later: three.to, text: longer });
        }
      }
    }
  }
  return undefined;
}
