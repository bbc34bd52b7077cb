const RULE_KINDS = [
  (n) => [`paths: ["~/.tool${n}/**", "**/secret${n}.key"]`, `cat ~/.tool${n}/key`],
  (n) => [`hosts: ["*.host${n}.example"]`, `curl https://api.host${n}.example/a`],
  (n) => [`commands: [{ program: git, args: [push, remote${n}], flags: [[-f, --force]] }]`, `git push -f remote${n}`],
  (n) => [String.raw`fields: [exec], patterns: ['tool${n}\s+wipe']`, `tool${n} wipe`],
];

/** The text of a policy. */
export function manyRules(count) {
  const rules = Array.from({ length: count }, (_, n) => {
    const [matcher, example] = RULE_KINDS[n % RULE_KINDS.length](n);
    return `  - { id: rule-${n}, action: ask, ${matcher}, examples: { match: ["${example}"], pass: [ls] } }\n`;
  });
  return `rules:\n${rules.join("")}`;
}
