// The facts that an event brings.
import type { Facts, FactValues } from "./fact.js";
import { FACTS, factNamed } from "./index.js";

/** In a command of several parts, each answer is also kept under `NAME@EFFECT`. */
export const keyAt = (name: string, place: string): string => `${name}@${place}`;

export const valuesOf = (value: Facts[string] | undefined): FactValues =>
  value === undefined || value === null ? undefined : typeof value === "object" ? value : [String(value)];

/** Throws for a fact that is misspelt, or of the wrong kind. */
export function checkFacts(facts: unknown): void {
  if (typeof facts !== "object" || Array.isArray(facts))
    throw new Error('the event\'s `facts` must be a map, such as {"git.branch":"main"}');
  for (const [key, value] of Object.entries(facts ?? {})) {
    const fact = factNamed(key.split("@")[0] ?? "");
    if (!fact) throw new Error(`\`${key}\` is no fact; the event's \`facts\` may be ${[...FACTS.keys()].join(", ")}`);
    if (value === null || value === undefined) continue;
    if (fact.kind === "flag" ? typeof value !== "boolean" : [value].flat().some((each) => typeof each !== "string"))
      throw new Error(
        `the fact \`${key}\` must be ${fact.kind === "flag" ? "true or false" : "text, or a list of texts"}`,
      );
  }
}
