// Commands that stand in for the examples which a rule's author did not write.
import { findModel } from "../../grammar/programs/catalog.js";
import { flagTable } from "../../grammar/programs/flag-table.js";
import type { Pattern } from "../../runtime/engine/compiled.js";
import { samplesOf } from "../regex/samples.js";
import { quote } from "../respell/token.js";

const COMMON_PROGRAMS = ["curl", "wget", "ssh", "git", "docker", "kubectl", "npm", "pip"].flatMap(
  (name) => findModel(name) ?? [],
);
const ADDRESS = /^(?:\w+:\/\/|[\w-]+(?:\.[\w-]+)+$|[\da-fx:.]+$)/i;

/** A pattern may match only a piece of a command: a flag, a path, a host or some data. These put it to use. */
function commandsAround(sample: string, pattern: Pattern): string[] {
  const [word = "", ...rest] = sample.split(/\s+/);
  if (word.startsWith("-")) {
    const value = rest.length > 0 ? quote(rest.join(" ")) : "";
    const having = word.startsWith("--") ? COMMON_PROGRAMS.filter((model) => flagTable(model).has(word)) : [];
    return [sample, ...having.map(({ names }) => `${names[0]} ${word} ${value}`)];
  }
  if (rest.length === 0 && ADDRESS.test(word)) return [`curl ${quote(word)}`];
  if (rest.length === 0 && /^[~/.]/.test(word)) return [`cat ${word}`, `tee ${word}`];
  const isProgram = findModel(word) || pattern.text.replaceAll("\\", "").includes(word.replace(/=.*/, ""));
  const isData = /^\w/.test(word) && !isProgram;
  return [isData ? `curl -d ${quote(sample)} example.com` : sample];
}

/** Commands in which the pattern finds what it is after. */
export const sampleCommandsFor = (pattern: Pattern): string[] =>
  samplesOf(pattern).flatMap((sample) => (sample.trim() === "" ? [] : commandsAround(sample.trim(), pattern)));
