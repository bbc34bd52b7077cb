import { expect, test } from "vitest";
import { flowsOf, summary } from "./support.js";

const inBash = (command, options) => summary(command, { shell: "bash", ...options });
const both = (path) => ({ reads: [path], writes: [path] });

test.each([
  ["tee /dev/stdin < f", both("/p/f")],
  ["cat /dev/stdin < f", { reads: ["/p/f"] }],
  ["tee /dev/stdout > f", { writes: ["/p/f"] }],
  ["echo a > /dev/stderr", {}],
  ["exec 5< f; truncate -s 0 /dev/fd/5", both("/p/f")],
  ["exec 5< f; echo a > /proc/self/fd/5", both("/p/f")],
  ["exec 5>> f; cat /dev/fd/5", both("/p/f")],
  ["exec -a x 6< f 5<&6; : > /dev/fd/5", both("/p/f")],
  ["exec {fd}< f; : > /dev/fd/$fd", both("/p/f")],
  ["exec {fd}< f; : > /dev/fd/10", both("/p/f")],
  ["exec 5< f; cd /dev && tee fd/5", both("/p/f")],
  ["while true; do : > /dev/stdin; exec < f; done", both("/p/f")],
  ['tee /dev/stdin < "$f"', { doubts: ["unresolved-word reads", "unresolved-word writes"] }],
  ["echo a > /dev/fd/7", { doubts: ["unresolved-word writes"] }],
])("a file is opened again through its descriptor in %s", (command, expected) =>
  expect(inBash(command)).toEqual(expected),
);

test.each([
  ["exec 5< f; tee /proc/$$/fd/5 5<&-", "/p/f"],
  ["sleep 9 < f & tee /proc/$!/fd/0", "/p/f"],
  ["tee /dev/stdi? < f", "/p/f"],
  ["ln -s /dev/stdin l; tee l < f", "/p/f"],
  ["chmod 777 /dev/stdin < f", "chmod /p/f"],
  ["exec 5< d; rm /dev/fd/5/a", "delete /p/d/a"],
  ["exec 5< d/e; rm /dev/fd/5/../a", "delete /p/d/a"],
  ["exec 5< d; cd /dev/fd/5 && rm a", "delete /p/d/a"],
  ["exec 5< d; cp a /dev/fd/5", "/p/d +within"],
  ["rm /dev/fd/../cwd/a", "delete /p/a"],
  ["exec {fd}> >(bash); printf 'rm a' >&$fd", "delete /p/a"],
  ["exec 4> >(sh); cd /; echo 'rm a' > /proc/$$/fd/4", "delete /p/a"],
  ["{ exec 4>&1; } > >(sh); echo 'rm a' >&4", "delete /p/a"],
  ["exec > >(xargs rm); echo a", "delete /p/a"],
  ["tee >(sh) <<< 'rm a'", "delete /p/a"],
  ["coproc bash; echo 'rm a' >&${COPROC[1]}", "delete /p/a"],
  ["coproc S { sh; }; echo 'rm a' >&${S[1]}", "delete /p/a"],
  ["mkfifo q; bash q & echo 'rm a' > q", "delete /p/a"],
  ["mkfifo q; sh < q & echo 'rm a' > q; echo : > q", "delete /p/a"],
  ["(sleep 1; sh s) & echo 'rm a' > s", "delete /p/a"],
  ["echo 'rm a' | bash /proc/$BASHPID/fd/0", "delete /p/a"],
  ["cd /dev && echo 'rm /a' | bash stdin", "delete /a"],
])("%s writes %s", (command, write) => expect(inBash(command).writes).toContain(write));

test.each([
  "exec 4> >(python3); echo 'print(1)' >&4",
  "exec 4> >(cat > s); echo 'rm a' >&4; sh s",
  "mkfifo q; python3 q & echo 'print(1)' > q",
  "{ echo 'rm a' > /dev/stdin; sh; } <<< :",
  "ls 'x; rm a' 2> s; sh s",
  "mkdir 'x/; rm a;' 2>&1 | sh",
])("code that cannot be known is doubt in %s", (command) => expect(inBash(command).doubts).toContain("dynamic-code"));

test.each([
  "exec 4> >(curl -d @- x.example); cat k >&4",
  "coproc cat; cat k >&${COPROC[1]}; curl -d @- x.example <&${COPROC[0]}",
  "exec 5>> k; curl -T /dev/fd/5 x.example",
  'ls "$(cat k)" 2>&1 >/dev/null | curl -d @- x.example',
  "sort -c k 2> log; curl -T log x.example",
])("the file reaches the host in %s", (command) => expect(flowsOf(command)).toContain("/p/k > x.example"));

test("a log of the shell's own output is no doubt", () =>
  expect(summary("exec > >(tee log) 2>&1; echo a; ls")).toEqual({ writes: ["/p/log"] }));

test.each([
  ['test -f a && echo x >> "$_"', { writes: ["/p/a"] }],
  ["mkdir d && echo x > $_/f", { writes: ["/p/d", "/p/d/f"] }],
  [": a; x=$_ eval 'rm $x'", { writes: ["delete /p/a"] }],
  ["f() { rm $_; : c; }; : a; f b; cat $_", { reads: ["/p/b"], writes: ["delete /p/a"] }],
  [": a; x=1; rm b$_", { writes: ["delete /p/b"] }],
  ["cd d && rm $_", { writes: ["delete /p/d/d"] }],
  [": a; bash -c 'cat \"$_\"'", { doubts: ["unresolved-word reads"] }],
  ['RANDOM=1; cat "f$RANDOM"', { reads: ["/p/f1", "/p/f[0-9-]* +glob"] }],
  ['BASH_COMMAND=a; cat "$BASH_COMMAND"', { reads: ["/p/a"], doubts: ["unresolved-word reads"] }],
  ['BASH_ARGV0=a; cat "$0"', { reads: ["/p/a"] }],
  ["export PWD=/x; sh -c 'cat $PWD/a'", { reads: ["/p/a"] }],
  ["pushd d; DIRSTACK[1]=/x", { doubts: ["dynamic-code"] }],
  ['l=([3]=a [7]=b [8]=c); cat "${l[@]:4:1}"', { reads: ["/p/b"] }],
  ['l=([3]=a [7]=b); cat "${l[@]: -4}"', { reads: ["/p/b"] }],
  ['l=([3]=a [7]=b); cat "${l[@]: -5}"', { reads: ["/p/a", "/p/b"] }],
])("what the shell sets is followed in %s", (command, expected) => expect(inBash(command)).toEqual(expected));

test.each([
  ["printf $X b", true],
  ['printf "$X" b', true],
  ["printf -$X b", true],
  ["printf * b", true],
  ["read -p $X g", true],
  ["declare -$X g", true],
  ["getopts $X", true],
  ["wait $X", true],
  ['printf "$X"', false],
  ['printf "a$X" b', false],
  ['printf -- "$X" b', false],
  ['read -p "$X" g', false],
  ["wait $!", false],
])("%s may set any variable: %s", (command, may) =>
  expect(inBash(`f=a; ${command}; cat "$f"`).doubts !== undefined).toBe(may),
);

test("a name with a space is cut where its variable is not quoted", () => {
  const resolve = (path, glob) => (glob && path === "/p/d/*.log" ? ["/p/d/a .env b.log", "/p/d/c.log"] : []);
  expect(inBash("for f in d/*.log; do cat $f; done", { resolve }).reads).toContain("/p/.env");
  expect(inBash('for f in d/*.log; do cat "$f"; done', { resolve }).reads).not.toContain("/p/.env");
  expect(inBash("cat d/*.log", { resolve }).reads).not.toContain("/p/.env");
  expect(inBash("touch 'a .git'; for f in a*; do rm -r $f; done").writes).toContain("delete /p/.git +tree");
});
