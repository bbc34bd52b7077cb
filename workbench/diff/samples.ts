// Events that a rule's values are about.
import { sampleCommandsFor } from "../../compiler/lint/sample-commands.js";
import { samplesOf } from "../../compiler/regex/samples.js";
import { quote } from "../../compiler/respell/token.js";
import { expandBraces } from "../../grammar/braces.js";
import { isExclusion } from "../../runtime/engine/commands/words.js";
import type { CommandMatcher, CommandShape, CompiledRule, Matchers, Pattern } from "../../runtime/engine/compiled.js";
import { DEFAULT_FIELD, eventTypesOf, isEffectField } from "../../runtime/engine/fields.js";
import type { PolicyEvent } from "../../runtime/engine/types.js";

const HOST_CLASSES = new Map([
  ["public", "example.com"],
  ["private", "10.0.0.1"],
  ["loopback", "localhost"],
  ["link-local", "169.254.1.1"],
  ["metadata", "169.254.169.254"],
]);

export const shell = (command: string): PolicyEvent => ({ type: "shell", command });

/** Words that the glob matches, one for each of its alternatives. A `!` is dropped. */
export const wordsFor = (glob: string): string[] =>
  expandBraces(isExclusion(glob) ? glob.slice(1) : glob).map((text) =>
    text.replace(/\\(.)|\[([!^]?)(.)[^\]]*\]|\*+|\?/g, (_, escaped, negated, member) =>
      negated ? "_" : (escaped ?? member ?? "x"),
    ),
  );

/** Of a range, both ends, since a wider one may share either with the old. */
export function hostsFor(entry: string): string[] {
  const name = entry.replace(/^!/, "");
  const [, address, bits, port = ""] = /^([\d.]+)\/(\d+)(:\d+)?$/.exec(name) ?? [];
  if (address === undefined) {
    const [, host = "", rest = ""] = /^(.*?)(:\d+)?$/.exec(name) ?? [];
    const plain = HOST_CLASSES.get(host) ?? host.replace(/^\*$/, "example.com").replace("*", "x");
    return [/::|\/\d+$/.test(name) && !name.startsWith("[") ? `[${name.replace(/\/\d+$/, "")}]` : plain + rest];
  }
  const size = 2 ** (32 - Number(bits));
  const first = Math.floor(address.split(".").reduce((sum, part) => sum * 256 + Number(part), 0) / size) * size;
  return [first, first + size - 1].map((end) => [24, 16, 8, 0].map((shift) => (end >>> shift) & 255).join(".") + port);
}

export const onHost = (entry: string): PolicyEvent[] =>
  hostsFor(entry).flatMap((host) => [shell(`curl https://${host}/`), { type: "network", url: `https://${host}/` }]);

export const onPath = (glob: string, { by = [] }: Matchers): PolicyEvent[] =>
  wordsFor(glob.replace(/^(!?)\*\*\//, "$1./")).flatMap((path): PolicyEvent[] => [
    { type: "file_write", path },
    { type: "file_read", path },
    ...["rm -r", "chmod 777", ...by.slice(0, 5).flatMap(wordsFor)].map((program) =>
      shell(`${program} ${path.replace(/^(~\/)?(.*)/s, (_, home = "", rest) => home + quote(rest))}`),
    ),
  ]);

/** A call that fits the matcher and `more`, such as one of its exceptions. It takes `wanted` wherever it may. */
export function onCommand(matcher: CommandMatcher, more: CommandShape = {}, wanted?: string): PolicyEvent[] {
  const callWith = (variant: number): PolicyEvent => {
    const pick = (words: string[]): string =>
      wanted !== undefined && words.includes(wanted)
        ? (wordsFor(wanted)[variant] ?? "x")
        : (wordsFor(words.find((word) => !isExclusion(word)) ?? "*")[0] ?? "x");
    const [own = [], theirs = []] = [matcher.args, more.args];
    const args = [...theirs, ...own.slice(theirs.length)].map((words, at) =>
      pick(words[0] === "*" && words.length === 1 ? (own[at] ?? words) : words),
    );
    const flags = [...(matcher.flags ?? []), ...(more.flags ?? [])]
      .filter((words) => words.some((word) => word === wanted || !isExclusion(word)))
      .map(pick);
    const values = Object.entries({ ...matcher.values, ...more.values }).flatMap(([flag, words]) => [
      flag,
      pick(words),
    ]);
    const env = Object.entries({ ...matcher.env, ...more.env }).map(([name, words]) => `${name}=${quote(pick(words))}`);
    return shell(
      [...env, ...[pick(matcher.program), ...args, ...flags, ...values].map((word) => quote(word))].join(" "),
    );
  };
  return wordsFor(wanted ?? "*").map((_, variant) => callWith(variant));
}

export function onPattern(pattern: Pattern, { fields, eventTypes }: CompiledRule): PolicyEvent[] {
  const texts = eventTypes.flatMap((type) =>
    (fields.length > 0 ? fields : [DEFAULT_FIELD[type]])
      .filter((field) => !isEffectField(field) && eventTypesOf(field).includes(type))
      .flatMap((field) =>
        samplesOf(pattern).map((text): PolicyEvent => {
          const key = field === "combined_text" ? "content" : field === "mcp_args" ? "tool_input" : field;
          return { type, ...(type.startsWith("file_") && { path: "x" }), [key]: text };
        }),
      ),
  );
  return [...sampleCommandsFor(pattern).map(shell), ...texts];
}

const INSTALLS: Readonly<Record<string, string>> = {
  npm: "npm install",
  pip: "pip install",
  cargo: "cargo add",
  go: "go get",
  gem: "gem install",
};

export const onPackage = (entry: string): PolicyEvent[] =>
  wordsFor(entry).flatMap((word) => {
    const [, registry, name = ""] = /^(?:(\w+):)?(.*)/s.exec(word) ?? [];
    const installs = Object.entries(INSTALLS).filter(([known]) => known === (registry ?? known));
    return installs.map(([, install]) => shell(`${install} ${quote(name)}`));
  });

export const onAdded = (pattern: Pattern, { paths = ["./x"] }: Matchers): PolicyEvent[] =>
  paths
    .filter((glob) => !isExclusion(glob))
    .flatMap((glob) => onPath(glob, {}).slice(0, 1))
    .flatMap((event) => samplesOf(pattern).map((content) => ({ ...event, content })));

/** Events for each target of a rule or an allowlist entry. */
export function* onTargets(block: Matchers, rule: CompiledRule): Iterable<PolicyEvent> {
  for (const matcher of block.commands ?? []) yield* onCommand(matcher);
  // An allowlist entry may name only what it adds to the rule's own calls.
  for (const matcher of block === rule ? [] : (block.commands ?? []))
    for (const own of rule.commands ?? []) yield* onCommand({ ...own, program: matcher.program }, matcher);
  for (const entry of block.packages ?? []) yield* onPackage(entry);
  for (const glob of block.paths ?? []) yield* onPath(glob, { ...rule, ...block });
  for (const entry of block.hosts ?? []) yield* onHost(entry);
  for (const pattern of block.patterns ?? []) yield* onPattern(pattern, rule);
  for (const pattern of block.adds ?? []) yield* onAdded(pattern, { ...rule, ...block });
  for (const tool_name of block.where?.tool?.flatMap(wordsFor) ?? []) yield { type: "mcp", tool_name };
}
