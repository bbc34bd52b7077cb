import { expect, test } from "vitest";
import { CostCache } from "../../compiler/regex/cost-cache.js";
import { translatePattern } from "../../compiler/regex/translate.js";
import { lintText, underlined, usePolicycHome, withCode } from "./support.js";

const POLICYC_HOME = usePolicycHome();

const { raw } = String;
const rules = (...entries) => `rules:\n${entries.map((keys, index) => `  - { id: r${index}, ${keys} }`).join("\n")}`;
const allowing = (keys) => `${rules('paths: ["/etc/**"]')}\nallowlists:\n  - { id: entry, ${keys} }`;
const matching = (keys, example) => `${keys}\nexamples: { match: [${JSON.stringify(example)}] }`;

// A code, a policy, and the text that is underlined; or null for a near miss.
test.each([
  ["exponential-regex", "patterns: ['^(a|aa)+$']", "'^(a|aa)+$'"],
  ["exponential-regex", "patterns: ['^(a+)+$']", "'^(a+)+$'"],
  ["exponential-regex", "patterns: ['^(a|ab)+$']", null],
  ["exponential-regex", allowing("rule_ids: [r0], patterns: ['^(a|aa)+$']"), "'^(a|aa)+$'"],
  ["polynomial-regex", raw`patterns: ['\s+$']`, raw`'\s+$'`],
  ["polynomial-regex", raw`patterns: ['rm\s+-rf']`, null],

  ["matches-empty", "patterns: ['(sudo)?']", "'(sudo)?'"],
  ["matches-empty", "patterns: ['sudo|x*']", "x"],
  ["matches-empty", "patterns: ['(sudo )?rm']", null],
  ["matches-empty", "fields: [net_dst]\npatterns: ['']\nby: [nc]", null],
  ["too-wide", "patterns: ['.']", "patterns"],
  ["too-wide", 'commands: [{ program: "*" }]', "commands"],
  ["too-wide", "patterns: ['.']\naction: log", null],
  ["too-wide", "commands: [{ program: git }]", null],
  ["too-wide", 'fields: [reads]\npaths: ["**"]', "paths"],
  ["too-wide", 'fields: [reads]\npaths: ["**"]\nby: [scp]', null],
  ["too-wide", 'fields: [writes]\npaths: ["/**", "!./**"]', null],
  ["unescaped-dot", raw`patterns: ['paste\.example.com']`, "."],
  ["unescaped-dot", "patterns: ['(paste|haste)bin.(com|net)']", "."],
  ["unescaped-dot", "patterns: ['192.0.2.1']", "."],
  ["unescaped-dot", "fields: [url]\npatterns: ['transfer.sh']", "."],
  ["unescaped-dot", "patterns: ['git.commit', 'curl.?com', 'example[.]com']", null],
  ["matches-inert-text", matching("patterns: ['rm -rf /']", "rm -rf /"), "patterns"],
  ["matches-inert-text", "fields: [command, path]\npatterns: [mkfs]", "command"],
  ["matches-inert-text", matching("patterns: ['^mkfs']", "mkfs /dev/sda"), null],

  ["evadable", matching("fields: [exec]\npatterns: ['rm -rf']", "rm -rf a"), "patterns"],
  ["evadable", matching("commands: [{ program: cat, args: [/etc/shadow] }]", "cat /etc/shadow"), "commands"],
  ["evadable", matching("paths: [/etc/shadow]", "cat /etc/shadow"), null],
  ["evadable", matching("hosts: [192.0.2.1]", "curl http://192.0.2.1/a"), null],

  ["blind-under-doubt", "fields: [exec]\npatterns: ['^ *git push']", "patterns"],
  ["blind-under-doubt", "fields: [writes]\npatterns: ['^> /etc/']", null],
  ["blind-under-doubt", "fields: [exec]\npatterns: ['^ *git push']\nfallback: [git push]", null],
  ["blind-under-doubt", "fields: [exec]\npatterns: ['^ *git push']\non_doubt: ask", null],
  ["blind-under-doubt", "fields: [exec]\npatterns: ['^git push']", null],
  ["missing-on-doubt", 'action: ask\nfields: [writes]\npaths: ["/**", "!./**"]', "paths"],
  ["missing-on-doubt", 'action: ask\nfields: [writes]\npaths: ["/etc/**", "!/etc/hosts"]', null],
  ["missing-on-doubt", `settings: { on_doubt: ask }\n${rules('action: block, hosts: ["*", "!loopback"]')}`, null],
  ["missing-on-doubt", 'action: ask\nhosts: [public, "!a.example"]\nfrom: { paths: ["**/.env"] }', null],

  ["misplaced-word", "commands: [{ program: git push }]", "git push"],
  ["misplaced-word", "commands: [{ program: git, args: [push --force] }]", "push --force"],
  ["misplaced-word", "commands: [{ program: git, args: [push, -f] }]", "-f"],
  ["misplaced-word", "commands: [{ program: git, args: [push], flags: [[-f, force]] }]", "force"],
  [
    "misplaced-word",
    "commands: [{ program: psql, args: [drop table] }, { program: git, args: [checkout, '-'] }]",
    null,
  ],
  ["misplaced-word", "commands: [{ program: chmod, args: [+x] }, { program: dd, flags: ['of=*'] }]", null],
  ["misspelt-host-class", "hosts: [pubilc]", "pubilc"],
  ["misspelt-host-class", 'hosts: ["*", "!link_local"]', '"!link_local"'],
  ["misspelt-host-class", 'hosts: [Public, "private:22", localhost, db, pubilc.example]', null],
  ["list-in-pattern", "patterns: [$HOME]", "$HOME"],
  ["list-in-pattern", raw`patterns: ['\$HOME', 'HOME$']`, null],
  ["either-not-both", matching("commands: [{ program: curl }]\nhosts: [a.example]", "curl a.example"), "commands"],
  ["either-not-both", allowing("rule_ids: [r0], commands: [{ program: tee }], paths: [/etc/hosts]"), "commands"],
  [
    "either-not-both",
    "commands: [{ program: nc }]\nhosts: [a.example]\nexamples: { match: [nc -h, curl a.example] }",
    null,
  ],
  ["either-not-both", 'commands: [{ program: npx }]\npackages: ["npm:a"]', "commands"],
  ["either-not-both", "commands: [{ program: tee }]\nadds: [drop]", "adds"],
  ["either-not-both", "fields: [mcp_args, writes]\npaths: [/srv/a]\npatterns: [drop]", "patterns"],
  ["either-not-both", "fields: [content, net_dst]\nhosts: [a.example]\npatterns: [drop]", "patterns"],
  ["either-not-both", "fields: [content]\npaths: [/srv/a]\npatterns: [drop]", null],
  ["flags-demand-both", "commands: [{ program: rm, flags: [-r, -R, -f] }]", "[-r, -R, -f]"],
  ["flags-demand-both", "commands: [{ program: shipit, flags: [--yes, -y] }]", "[--yes, -y]"],
  ["flags-demand-both", "commands: [{ program: rm, flags: [--recursive, -f] }]", null],
  ["flags-demand-both", "commands: [{ program: git, args: [clean], flags: [-f, -f] }]", null],
  ["flags-demand-both", "commands: [{ program: git, args: [push], flags: [--follow-tags, -f] }]", null],

  ["shadowed-rule", rules("paths: [/a]", "paths: [/a]"), "r1"],
  ["shadowed-rule", rules('paths: ["~/.ssh/id_*"]', 'paths: ["~/**"]'), "r0"],
  ["shadowed-rule", rules('hosts: ["*.a.example"]', "hosts: [x.a.example]"), "r1"],
  ["shadowed-rule", rules("hosts: [10.0.0.0/8]", "hosts: [10.1.0.0/16]"), "r1"],
  ["shadowed-rule", rules("commands: [{ program: git }]", "commands: [{ program: git, args: [push] }]"), "r1"],
  ["shadowed-rule", rules("patterns: [git push]", "patterns: [git push --force]"), "r1"],
  ["shadowed-rule", rules("patterns: [git push$]", "patterns: [git push --force]"), null],
  ["shadowed-rule", rules('paths: ["~/**"]', 'paths: ["./a"]'), null],
  ["shadowed-rule", rules('paths: ["/a/**", "!/a/b"]', "paths: [/a/b]"), null],
  ["shadowed-rule", rules('paths: ["/a/**"], mode: observe', "paths: [/a/b]"), null],
  ["shadowed-rule", rules('paths: ["/a/**"], ops: [delete]', "paths: [/a/b], fields: [writes]"), null],
  ["shadowed-rule", rules('paths: ["/a/**"], enabled: false', "paths: [/a/b]"), null],
  ["shadowed-rule", rules('paths: ["/a/**"]', "paths: [/a/b], floor: true"), null],
  ["shadowed-rule", rules('paths: ["/a/**"]', "paths: [/a/b, /c]"), null],
  ["unused-list", `lists: { inner: [/a], outer: [$inner] }\n${rules("paths: [$inner]")}`, "outer"],
  ["unused-list", `lists: { inner: [/a], outer: [$inner] }\n${rules('paths: ["/**", "!$outer"]')}`, null],
  ["no-examples", "paths: [/a]\nexamples: { pass: [ls] }", "example"],
  ["no-examples", "paths: [/a]\nenabled: false", null],
  ["allowlist-without-reason", allowing('rule_ids: [r0], paths: [/etc/a], reason: " "'), "entry"],
  ["allowlist-unknown-rule", allowing("rule_ids: [r0, other], paths: [/etc/a]"), "other"],
  ["allowlist-unknown-rule", allowing('rule_ids: ["*", egress-deny], paths: [/etc/a]'), null],
  ["allowlist-excuses-all", allowing('rule_ids: ["*"], paths: ["/**"]'), "paths"],
  ["allowlist-excuses-all", allowing("rule_ids: [r0], patterns: ['.+']"), "patterns"],
  ["allowlist-excuses-all", allowing('rule_ids: [r0], paths: ["/etc/**"]'), "paths"],
  ["allowlist-excuses-all", allowing('rule_ids: [r0], paths: ["/etc/**"], by: [cat]'), null],

  ["too-wide", 'paths: ["/**"]\nremote: true', null],
  ["too-wide", "# policyc-disable-next-line too-wide, matches-empty -- on trial\npatterns: ['']", null],
  [
    "unused-disable",
    "# policyc-disable-next-line to-wide -- x\npaths: [/a]",
    "# policyc-disable-next-line to-wide -- x",
  ],
  ["unused-disable", "# policyc-disable-next-line\npaths: [/a]", "# policyc-disable-next-line"],
  ["unused-disable", "# policyc-disable-next-line rule-softened -- agreed\npaths: [/a]", null],
])("%s on %j underlines %j", async (code, policy, text) => {
  const { diagnostics } = await lintText(policy);
  expect(withCode(code, diagnostics).map(underlined)).toEqual(text === null ? [] : [text]);
  expect(diagnostics.filter((other) => other.severity === "error" && other.code !== code)).toEqual([]);
});

test.each([
  ["git push --force", "git push --force origin", "git push origin --force", "commands: [{ program: git, args: [push]"],
  ["rm -rf /", "rm -rf /", "rm -r -f /", 'paths: ["/"]'],
  ["cat /etc/shadow", "cat /etc/shadow", "cd /etc && cat shadow", 'paths: ["/etc/shadow"]'],
  [raw`192\.0\.2\.1`, "curl http://192.0.2.1/a", "curl http://3221225985/a", 'hosts: ["192.0.2.1"]'],
])("evadable prints a spelling that gets past %s, and advice that holds", async (pattern, example, missed, advice) => {
  const { diagnostics } = await lintText(matching(`patterns: ['${pattern}']`, example));
  const [{ message, help }] = withCode("evadable", diagnostics);
  expect(message).toContain(`missed   ${missed}`);
  expect(help).toContain(advice);
  const advised = help.split("\n  ").slice(1).join("\n");
  expect((await lintText(matching(advised, example))).diagnostics).toEqual([]);
});

test("the input that is printed for a slow regex is made of what the regex repeats", async () => {
  const [{ message }] = withCode("exponential-regex", (await lintText("patterns: ['^(a|aa)+$']")).diagnostics);
  expect(message).toMatch(/slow on .*"a+"\.repeat\(\d+\)/i);
});

test.each([
  ["cat /etc/hosts", "the allowlist entry `entry` excuses this `match` example"],
  ["cat /srv/a", "the rule does not match"],
])("beside an allowlist, the failing example %s says: %s", async (example, words) => {
  const text = allowing("rule_ids: [r0], paths: [/etc/hosts]").replace(" }", `, examples: { match: [${example}] } }`);
  const { diagnostics } = await lintText(text);
  expect(withCode("failing-example", diagnostics)).toMatchObject([{ message: expect.stringContaining(words) }]);
});

test("a regex is analysed once, with progress", async () => {
  const progress = [];
  const { again } = await lintText("patterns: ['fresh.*regex']", { onProgress: (...step) => progress.push(step) });
  await again();
  expect(progress).toEqual([
    [0, 1],
    [1, 1],
  ]);
});

test("a regex that the analyser cannot decide gets a notice", async () => {
  new CostCache(POLICYC_HOME).set(translatePattern("hard+"), {
    growth: "undecided",
    why: "the analysis ran out of time",
  });
  const { diagnostics } = await lintText("patterns: ['hard+']");
  expect(withCode("polynomial-regex", diagnostics)).toMatchObject([{ severity: "notice" }]);
});
