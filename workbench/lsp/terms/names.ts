// What a policy's own files define: lists and rules.
import { RULE_KEYS } from "../../../compiler/keys/index.js";
import { nameSpan } from "../../../compiler/lint/places.js";
import type { ListDefinition, RuleDefinition } from "../../../compiler/merge/layers.js";
import { BUILT_IN_LISTS, Lists } from "../../../compiler/merge/lists.js";
import { placeOf, textAt } from "../../../compiler/source/file.js";
import type { Surroundings } from "../surroundings.js";
import { KIND, keysTo, paragraphs, someOf, type Term, type Vocabulary } from "./term.js";

function takesLists(keys: string[]): boolean {
  const [top, second, third] = keys;
  if (top === "lists") return second !== undefined;
  if (top === "settings") return second === "egress" && (third === "allow" || third === "deny");
  const key = second === "from" ? third : second;
  return (top === "rules" || top === "allowlists") && RULE_KEYS.some(({ name, syntax }) => name === key && syntax);
}

export const lists: Vocabulary = (here) => {
  const keys = keysTo(here);
  if (here.isKey || !takesLists(keys)) return [];
  const { lists: known } = here.scope.state;
  const definitionOf = (name: string): ListDefinition | undefined => {
    const last = known.get(name);
    // Inside a list, its own name stands for what it was before.
    return keys[0] === "lists" && keys[1] === name && last?.document.file.path === here.source.path
      ? last.previous
      : last;
  };
  return [...new Set([...known.keys(), ...BUILT_IN_LISTS.keys()])].flatMap((name): Term | [] => {
    const [definition, builtIn] = [definitionOf(name), BUILT_IN_LISTS.get(name)];
    if (!definition && !builtIn) return [];
    const about = (): string => {
      const spliced = definition && new Lists(known).splice(definition.node.items, definition);
      const entries = spliced?.map(({ value, node }) => (node.isMap ? textAt(node.span) : value)) ?? builtIn ?? [];
      const origin = definition ? `A list, from ${placeOf(definition.node.headSpan)}` : "A built-in list";
      return paragraphs(origin, someOf(entries, "\n"));
    };
    const sign = here.word.startsWith("!") ? "!" : "";
    return { name: `${sign}$${name}`, kind: KIND.variable, about, definition: definition?.node.headSpan };
  });
};

/** What a rule at the cursor would merge into, if it had this definition's id. */
function overridden(last: RuleDefinition, { source, start, scope }: Surroundings): RuleDefinition | undefined {
  for (let at: RuleDefinition | undefined = last; at; at = at.previous) {
    const { file, start: from, end } = at.node.span;
    if (file.path === source.path && from <= start && start <= end) return at.previous;
  }
  return last.document.layer.path !== scope.state.layer.path || last.document.included ? last : undefined;
}

export const rules: Vocabulary = (here) => {
  const place = keysTo(here).join(".");
  if (here.isKey || (place !== "rules.id" && place !== "allowlists.rule_ids")) return [];
  return [...here.scope.state.rules.values()].flatMap((last): Term | [] => {
    const definition = place === "rules.id" ? overridden(last, here) : last;
    if (definition === undefined) return [];
    const { id, merged, node, document } = definition;
    const about = (): string => {
      const settings = ["action", "severity", "mode", "floor", "enabled"].flatMap((key) =>
        merged.get(key) ? `${key}: ${merged.get(key)?.value}` : [],
      );
      const origin = document.layer.kind === "defaults" ? "A default rule" : `A rule, from ${placeOf(nameSpan(node))}`;
      return paragraphs(merged.get("title")?.text, origin, settings.join("\n"), merged.get("message")?.text);
    };
    return { name: id, kind: KIND.reference, about, definition: nameSpan(node) };
  });
};
