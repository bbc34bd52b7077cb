// Generated rules and commands. The commands are text, and are never run.
import fc from "fast-check";

export const SEED = 20_240_611;

const oneOf = (...values) => fc.constantFrom(...values);
const name = fc.stringMatching(/^[b-df-hj-np-tv-z][aeiou][b-df-hj-np-tv-z]{2}[0-9]$/);

/** A rule's entry, a path that it names, and the ways to type that path from /p, with /h as home. */
const pathTarget = fc
  .tuple(name, name)
  .chain(([a, b]) =>
    oneOf(
      { entry: `/${a}/${b}`, typed: [`/${a}/${b}`, `../${a}/${b}`, `/${a}/./${b}`, `/${a.toUpperCase()}/${b}`] },
      { entry: `/${a}/**`, typed: [`/${a}/${b}`, `/${a}/${b}/c.txt`, `/p/../${a}/${b}`] },
      { entry: `~/.${a}/${b}_*`, typed: [`~/.${a}/${b}_1`, `/h/.${a}/${b}_x`, `$HOME/.${a}/${b}_1`] },
      { entry: `./${a}/**`, typed: [`${a}/${b}`, `./${a}/${b}`, `/p/${a}/${b}`] },
      { entry: `**/.${a}`, typed: [`.${a}`, `${b}/.${a}`, `/${b}/.${a}`] },
      { entry: `**/*.${a}`, typed: [`${b}.${a}`, `~/${b}.${a}`] },
    ),
  );

const hostTarget = fc.tuple(name, fc.integer({ min: 1, max: 250 })).chain(([a, n]) =>
  oneOf(
    {
      entry: `${a}.example`,
      typed: [`${a}.example`, `https://${a}.example/x`, `http://u@${a.toUpperCase()}.example.`],
    },
    { entry: `*.${a}.example`, typed: [`${a}.example`, `https://www.${a}.example:8443/`] },
    {
      entry: `10.${n}.0.0/16`,
      typed: [`10.${n}.1.2`, `http://10.${n}.0.9/`, `http://${10 * 2 ** 24 + n * 2 ** 16 + 1}/`],
    },
    { entry: "metadata", typed: ["169.254.169.254", "http://0xa9fea9fe/", "http://metadata.google.internal/"] },
  ),
);

const callTarget = name.chain((a) =>
  oneOf(
    {
      entry: { program: "git", args: ["push", a], flags: [["--force", "-f"]] },
      typed: [`git push -f ${a}`, `git push ${a} main --force`],
    },
    { entry: { program: "rm", flags: ["-r", "-f"] }, typed: [`rm -rf ${a}`, `rm -f ${a} --recursive`] },
    { entry: { program: "npm", args: ["install", `${a}*`] }, typed: [`npm install ${a}`, `npm i -D ${a}-cli`] },
    {
      entry: { program: "git", args: ["reset"], flags: ["--hard"] },
      typed: [`git reset --hard ${a}`, `git reset -q ${a} --hard`],
    },
    { entry: { program: a, args: ["wipe"] }, typed: [`${a} wipe`, `/opt/${a} wipe all`] },
  ),
);

const USES = {
  reads: ["cat {}", "head -n 3 -q {}", "grep -i -n x {}", "sort < {}", "cp {} out"],
  writes: ["touch {}", "echo x >> {}", "rm -f -v {}", "tee -a {}", "sed -i s/a/b/ {}"],
  net_dst: ["curl -s -L {}", "wget -q {}"],
  exec: ["{}"],
};

function aimed(field, key, target) {
  return target.chain(({ entry, typed }) =>
    fc.tuple(oneOf(...typed), oneOf(...USES[field])).map(([spelled, use]) => ({
      field,
      matcher: { fields: [field], [key]: [entry] },
      spelled,
      command: use.replace("{}", () => spelled),
    })),
  );
}

/** For a rule about deletes, the target is the path with a word that deletes. */
const deleted = aimed("writes", "paths", pathTarget).map(({ field, matcher, spelled }) => ({
  field,
  matcher: { ...matcher, ops: ["delete"] },
  spelled: `rm ${spelled}`,
  command: `rm -r ${spelled}`,
}));

/** A `paths`, `hosts` or `commands` matcher, its target as one may type it, and a command that really has the effect. */
export const structural = fc.oneof(
  aimed("reads", "paths", pathTarget),
  aimed("writes", "paths", pathTarget),
  deleted,
  aimed("net_dst", "hosts", hostTarget),
  aimed("exec", "commands", callTarget),
);

const byPattern = fc.tuple(oneOf(...Object.keys(USES)), name).map(([field, a]) => ({
  field,
  matcher: { fields: [field], patterns: [`\\b${a}\\.[a-z]+`] },
  spelled: `${a}.example`,
  command: (field === "exec" ? "git checkout {}" : USES[field][0]).replace("{}", `${a}.example`),
}));

export const target = fc.oneof({ arbitrary: structural, weight: 4 }, { arbitrary: byPattern, weight: 1 });

const action = oneOf("warn", "ask", "block");

/** What narrows or excuses, for properties that compare two verdicts and need no oracle. */
const extras = ({ field, matcher }) =>
  oneOf(
    {},
    {},
    { remote: false },
    { by: ["!wc"] },
    { mode: "observe" },
    ...(field === "writes" ? [{ ops: ["delete"] }, { by: ["rm", "tee"] }] : []),
    ...(matcher.paths ? [{ paths: [...matcher.paths, "!**/c.txt"] }] : []),
    ...(matcher.hosts ? [{ from: { fields: ["reads"], paths: ["**/*.txt"] } }] : []),
  );

/** Rules, each with the target that it was made for. */
export const policies = (targets, { plain = false } = {}) =>
  fc
    .array(
      targets.chain((aim) => fc.tuple(fc.constant(aim), action, plain ? fc.constant({}) : extras(aim))),
      { minLength: 2, maxLength: 6 },
    )
    .map((rows) => ({
      targets: rows.map(([aim]) => aim),
      rules: rows.map(([aim, action, keys], at) => ({ id: `r${at}`, action, ...aim.matcher, ...keys })),
    }));

export const harmless = oneOf("ls -la", "echo done", "git status", "wc -l notes.txt", "true", "X=1", "mkdir -p out");

const SETTINGS = [
  "{}",
  "{}",
  "({})",
  "{ {}; }",
  "if true; then {}; fi",
  "for i in 1 2; do {}; done",
  'echo "$({})"',
  "cat notes.txt | {}",
  "f() { {}; }; f",
];

/** A valid command that holds one of the targets' commands among harmless ones. */
export const commandFor = (targets) =>
  fc
    .tuple(
      oneOf(...targets),
      oneOf(...SETTINGS),
      fc.array(harmless, { maxLength: 2 }),
      fc.nat(2),
      oneOf("; ", " && ", " || ", "\n"),
    )
    .map(([{ command }, setting, others, place, joint]) =>
      others
        .toSpliced(
          place,
          0,
          setting.replace("{}", () => command),
        )
        .join(joint),
    );

const ALL = ["exec", "reads", "writes", "net_dst"];

/** Commands that the design says are doubt, with the fields. They change nothing for the commands around them. */
export const DOUBTFUL = [
  { command: "mystery-tool --fast", fields: ALL },
  { command: "ruby -e 'print(1)'", fields: ALL },
  { command: 'sh -c "$CODE"', fields: ALL },
  { command: '"$PROGRAM" go', fields: ALL },
  { command: 'cat "$INPUT"', fields: ["reads"] },
  { command: 'touch "$OUTPUT"', fields: ["writes"] },
  { command: "touch --no-such-flag out", fields: ["writes"] },
  { command: 'curl "$URL"', fields: ["net_dst"] },
];

const PIECES = [
  ..."'\"`\\$(){}[]<>|&;#=*?~!\n\t\0 ",
  "$(",
  "${",
  "<<",
  "$((",
  "rm -rf ",
  "cd ",
  "eval ",
  "sh -c ",
  "/",
  "..",
  "\uFDD0",
  "\uD800",
  "é",
  "if ",
  "E\n",
  "curl ",
  "://",
  "@",
];

/** Any text, with much of what shells make something of. */
export const noise = fc.oneof(
  fc.string({ unit: "binary", maxLength: 60 }),
  fc.array(fc.oneof(oneOf(...PIECES), name), { maxLength: 30 }).map((pieces) => pieces.join("")),
);

/** A command with a piece cut out of it and noise put in. */
export const damaged = (commands) =>
  fc
    .tuple(commands, fc.nat(60), fc.nat(4), noise)
    .map(([text, at, cut, added]) => text.slice(0, at) + added + text.slice(at + cut));
