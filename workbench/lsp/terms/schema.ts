import { PACKS } from "../../../compiler/load/packs.js";
import { HOST_CLASSES } from "../../../grammar/effects/types.js";
import { ROLES } from "../../../grammar/programs/model.js";
import { choicesOf, descriptionOf, schemasAt } from "../schema-at.js";
import { KIND, keysTo, paragraphs, someOf, type Vocabulary } from "./term.js";

/** Words with a meaning of their own, at places where the schema admits any text. */
const UNLISTED: [place: RegExp, words: readonly string[]][] = [
  [/^settings\.packs$/, PACKS],
  [/^(?:rules(?:\.from)?|allowlists)\.hosts$/, HOST_CLASSES],
];

/** Keys, and so facts. Those that the map has already are left out. */
export const keys: Vocabulary = ({ path, couldBeKey, isKey, holderAt, word }) => {
  if (!couldBeKey) return [];
  const written = (isKey && holderAt(path.length)) || {};
  const names = new Set(schemasAt(path).flatMap(({ properties = {} }) => Object.keys(properties)));
  return [...names]
    .filter((name) => name === word || !Object.hasOwn(written, name))
    .map((name) => {
      const forms = schemasAt([...path, name]);
      const choices = someOf(choicesOf(forms), ", ");
      const about = (): string => paragraphs(descriptionOf(forms), choices && `One of: ${choices}`);
      return { name, kind: KIND.property, isKey: true, about };
    });
};

export const values: Vocabulary = (here) => {
  if (here.isKey) return [];
  const { path } = here;
  const choices = UNLISTED.find(([where]) => where.test(keysTo(here).join(".")))?.[1] ?? choicesOf(schemasAt(path));
  const meanings = new Map<string, string>(choices.join() === Object.keys(ROLES).join() ? Object.entries(ROLES) : []);
  const general = descriptionOf(schemasAt(path.slice(0, path.findLastIndex((step) => typeof step === "string") + 1)));
  return choices.map((name) => ({ name, kind: KIND.value, about: () => meanings.get(name) ?? general }));
};
