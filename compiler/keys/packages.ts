import { expandBraces } from "../../grammar/braces.js";
import { isAddress, packageName } from "../../grammar/packages/names.js";
import { REGISTRIES } from "../../grammar/programs/package-words.js";
import { readPackageEntry } from "../../runtime/engine/keys/packages.js";
import { whyBadWordGlob } from "../../runtime/engine/validate.js";
import { texts } from "../json-schema.js";
import { includesWords } from "./commands.js";
import { listGaps } from "./gaps.js";
import { type RuleKey, validWords } from "./rule-key.js";

export const packages: RuleKey<"packages"> = {
  name: "packages",
  schema: texts("Packages that a call installs or runs, as npm:NAME, or with pip, cargo, go or gem. `!` excuses."),
  fields: ["exec"],
  impliedFields: () => packages.fields,
  syntax: "package",
  compile: (block, lists) => validWords(block.list("packages"), lists, whyBadPackageEntry),
  gaps: (mine, theirs) => listGaps("packages", mine.packages, theirs.packages, includesPackage),
};

export const whyBadPackageEntry = (entry: string): string | undefined =>
  whyBadWordGlob(entry) ?? expandBraces(entry.replace(/^!/, "")).map(whyBad).find(Boolean);

function whyBad(text: string): string | undefined {
  const { registry, name } = readPackageEntry(text);
  const known = REGISTRIES.find((each) => each === registry);
  if (text === "*" || text.startsWith("*:")) return undefined;
  if (!known) return `it names no registry; start it with one of ${REGISTRIES.join(", ")}, as in \`npm:${name}\``;
  if (name === "") return `it names no package; write \`${registry}:*\` for all`;
  const plain = /^@[^/]+$/.test(name) ? `${name}/*` : packageName(known, name);
  if (isAddress(name) || !plain || plain === name || (name.includes("*") && isAddress(plain))) return undefined;
  return `a package is matched by its whole name, without version or extras; write \`${registry}:${plain}\``;
}

function includesPackage(outer: string, inner: string): boolean {
  const includes = (wide: ReturnType<typeof readPackageEntry>, narrow: typeof wide): boolean =>
    ["*", narrow.registry].includes(wide.registry) &&
    (wide.name === "*" ||
      (isAddress(wide.name) === isAddress(narrow.name) && includesWords([wide.name], [narrow.name])));
  const wide = expandBraces(outer).map(readPackageEntry);
  return expandBraces(inner).every((each) => wide.some((entry) => includes(entry, readPackageEntry(each))));
}
