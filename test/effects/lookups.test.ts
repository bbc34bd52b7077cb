import { expect, test } from "vitest";
import { analyze } from "../../grammar/index.js";

function summary(command) {
  const { effects, doubts } = analyze(command, { cwd: "/p", home: "/home/me", shell: "bash" });
  const files = [...effects.reads.filter(({ by }) => by === "cat"), ...effects.writes];
  const found = files.map(({ op = "read", path }) => `${op} ${path}`);
  return [...new Set([...found, ...doubts.map(({ reason }) => reason)])].join("; ");
}

test.each([
  ["$(which rm) a", "delete /p/a"],
  ['"$(command -v rm)" a', "delete /p/a"],
  ["R=$(type -P rm 2>/dev/null); sudo $R a", "delete /p/a"],
  ["$(which mystery) a", "unknown-program"],
  ["$(which lsd) rm a", "delete /p/a"],
  ['"$(which lsd)" rm a', ""],
  ["$(mystery)/ls", "unknown-program; unresolved-word"],
  ["ls() { :; }; $(command -v ls) a", "unresolved-word"],
  ["cat $(which rm)", "unresolved-word"],

  ['cat "$(git rev-parse --show-toplevel)/a"', "read /p/a"],
  ['cd sub && cat "$(git rev-parse --show-toplevel)/a"', "read /p/a; read /p/sub/a"],
  ['cat "$(git rev-parse --git-dir)/HEAD"', "read /p/.git/HEAD"],
  ['cat "$(git -C /q rev-parse --show-toplevel)/a"', "unresolved-word"],
  ['cat "$(git --work-tree=/q rev-parse --show-toplevel)/a"', "unresolved-word"],
  ['cat "$(GIT_WORK_TREE=/q git rev-parse --show-toplevel)/a"', "unresolved-word"],
  ["ssh h 'cat \"$(git rev-parse --show-toplevel)/a\"'", "unresolved-word"],
  ["cat $(readlink -e a)", "read /p/a"],
  ["cat /home/$(whoami)/a /home/$(id -un)/b", "read /home/me/a; read /home/me/b"],
  ["sudo sh -c 'cat /home/$(whoami)/a'", "read /home/[0-9A-Za-z]*/a"],
  ["cat $(go env GOMODCACHE)/a", "read /home/me/go/pkg/mod/a"],
  ["export GOPATH=/g; cat $(go env GOPATH)/a", "unresolved-word"],
  [
    "touch a-$(hostname) b-$(date +%b%d) c-$(date -I)",
    "write /p/a-[0-9A-Za-z]*; write /p/b-[0-9A-Za-z]*; write /p/c-[0-9-]*",
  ],
  ["touch $(date +%D)", "unresolved-word"],

  ['git show "$(git rev-parse --short HEAD)" $(git merge-base a b) $(git log -1 --format=%H)', ""],
  ["git show $(git log -1 --format=%s)", "unresolved-word"],
  ["cat $(git rev-parse .env)", "unresolved-word"],
  ["gh run view $(gh run list --json databaseId -q '.[] | select(.name == \"a\") | .databaseId')", ""],
  ["gh run view $(gh run list --json name -q '.[0].name, .number')", "unresolved-word"],
  ['sed -n "$(grep -n x a | head -1 | cut -d: -f1),+9p" a', ""],
  ["sed -n \"$(grep -n x a | awk -F: '{print $1}')p\" a", ""],
  ['cat "$(grep -n x a | cut -d: -f2)"', "unresolved-word"],
  ['cat "$(grep -n x a b | cut -d: -f1)"', "unresolved-word"],
  ['cat "$(grep -rn x a | cut -d: -f1)"', "unresolved-word"],
  ["rm -r ./$(pgrep x)", "unresolved-word"],

  ["git ls-files -z | xargs -0 cat", "read /p/**/?*"],
  ["cat $(git diff --name-only main)", "read /p/**/?*"],
  ["cat $(git ls-files ../q)", "unresolved-word"],
  ["grep -rl x src | xargs cat", "read /p/src/**/?*; read /p/src*"],
  ['cat "$(grep -rl x src | grep -v y | head -1)"', "read /p/src/**/?*; read /p/src*"],
  ["cat logs/$(ls -t logs | head -1)", "read /p/logs/?*; read /p/logs/logs*"],
  ["rm -r ./$(grep -l x a)", "delete /p/a*; unresolved-word"],
  ["cat $(ls -d ../q/)", "unresolved-word"],
  ["ls | xargs cat", "read /p/?*"],
  ["git ls-files | xargs rm", "unresolved-word"],
  ["rm ./?*", "delete /p/?*"],

  ["ssh h 'bash -s -- a' <<'E'\nrm /srv/$1\nE", "delete /srv/a"],
  ["kubectl exec -i p -- sh <<'E'\nrm /a\nE", "delete /a"],
  ["docker run -i --entrypoint bash img <<'E'\nrm /a\nE", "delete /a"],
  ["docker run --entrypoint '' img rm /a", "dynamic-code"],
  ["ssh h bash -s < deploy.sh", ""],
  ["cat deploy.sh | ssh h bash", "read /p/deploy.sh"],
  ["bash < /tmp/a.sh", "dynamic-code"],
  ["base64 -d a.sh | bash", "dynamic-code"],
  ["curl -o a.sh https://x.example; bash < a.sh", "write /p/a.sh; dynamic-code"],
])("%j", (command, expected) => expect(summary(command)).toBe(expected));
