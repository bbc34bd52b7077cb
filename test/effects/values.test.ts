import { expect, test } from "vitest";
import { analyzed, summary } from "./support.js";

const reads = (...paths) => ({ reads: paths });
const unknown = (...paths) => ({ ...(paths.length > 0 && { reads: paths }), doubts: ["unresolved-word reads"] });

test.each([
  ['f=a; cat "$f"', reads("/p/a")],
  ['cat "$f"', unknown()],
  ['echo "$f"', {}],
  ["f='a b'; cat $f \"$f\"", reads("/p/a", "/p/a b", "/p/b")],
  ["IFS=:; f=a:b; cat $f", reads("/p/a", "/p/b")],
  ["cat .e\"n\"v $'\\x61' \\b", reads("/p/.env", "/p/a", "/p/b")],
  ['cat ~/a "~/b" $HOME/c ~root/d', reads("/h/a", "/h/c", "/p/~/b", "/root/d")],
  ['cat "${TMPDIR:-/var/tmp}/a"', reads("/tmp/a", "/var/tmp/a")],
  ['cat "$TMPDIR/a"', reads("/tmp/a")],
  ["cat [[:upper:]]*.md", reads("/p/?*.md +glob")],
  ["for f in m*.a; do touch out/$f; done", { writes: ["/p/* +glob", "/p/out/* +glob", "/p/out/m*.a +glob"] }],
  ['for f in m*.a; do touch "out/$f"; done', { writes: ["/p/out/m*.a +glob"] }],
  ['for f in *.a; do echo "$f b"; done | xargs cat', unknown("/p/*.a +glob", "/p/b")],
  ["HOME=/x; cat ~/a", reads("/x/a")],
  ["cat {a,b{1..2}}", reads("/p/a", "/p/b1", "/p/b2")],
  ["cat *.md '*.txt'", reads("/p/*.md +glob", "/p/*.txt")],
  [
    'f=d/a.tar.gz; cat "${f%%.*}" "${f##*/}" "${f/tar/zip}" "${f:2:1}"',
    reads("/p/a", "/p/a.tar.gz", "/p/d/a", "/p/d/a.zip.gz"),
  ],
  ['cat "${f:-a}"', unknown("/p/a")],
  ['f=; cat "${f:-a}"', reads("/p/a")],
  ['n=f; f=a; cat "${!n}"', reads("/p/a")],
  ['f=a; declare -n r=f; r=b; cat "$f"', reads("/p/b")],
  ['l=(a "b c"); l+=(d); cat "${l[@]}"', reads("/p/a", "/p/b c", "/p/d")],
  ['declare -A m=([k]=a); cat "${m[k]}"', reads("/p/a")],
  ['declare f=a{1,2}; cat "$f"', reads("/p/a2")],
  ['f=a; local f=b; cat "$f"', reads("/p/a", "/p/b")],
  ['printf -v f "%s-%02d" a 7; cat "$f"', reads("/p/a-07")],
  ['printf -v f %s.x [ab]; cat -- "$f"', unknown()],
  ['cat -- "$(printf %s.x *)"', unknown()],
  ['read -r f g <<< "a b c"; cat "$f" "$g"', reads("/p/a", "/p/b c")],
  ['f=a; read f; cat "$f"', unknown()],
  ["n=2; cat f$((n * 3)) g$RANDOM", reads("/p/f6", "/p/g[0-9-]* +glob")],
  ['cat "$(dirname a/b)/$(basename c/d.x .x)"', reads("/p/a/d")],
  ['echo a > list; cat "$(<list)"', { reads: ["/p/a", "/p/list"], writes: ["/p/list"] }],
  ["mkdir d && cat $_/a", { reads: ["/p/d/a"], writes: ["/p/d"] }],
])("a value is followed in %s", (command, expected) => expect(summary(command, { shell: "bash" })).toEqual(expected));

test.each([
  ['if true; then f=a; else f=b; fi; cat "$f"', reads("/p/a", "/p/b")],
  ['true && f=a; cat "$f"', unknown("/p/a")],
  ['f=a; (f=b); f=c | true; cat "$f"', reads("/p/a")],
  ['f=a; case x in y) f=b;; esac; cat "$f"', reads("/p/a", "/p/b")],
  ['for f in a b; do cat "$f.x"; done', reads("/p/a.x", "/p/b.x")],
  ['f=a; while true; do cat "$f"; f=b; done', reads("/p/a", "/p/b")],
  ['f=a; while true; do cat "$f"; f=$f.x; done', unknown("/p/a", "/p/a.x")],
  ['for ((i = 0; i < 9; i++)); do cat "f$i"; done', reads("/p/f0", "/p/f1", "/p/f[0-9-]* +glob")],
  ['f=a; for x in 1; do break; f=b; done; cat "$f"', reads("/p/a")],
  ['show() { local f=$1; cat "$f"; }; f=b; show a; cat "$f"', reads("/p/a", "/p/b")],
  ['set -- a b; shift; cat "$@"', reads("/p/b")],
  ['f=a; f=b true; cat "$f"', reads("/p/a")],
  ["exit; cat a", reads("/p/a")],
  ["f=a; trap 'cat \"$f\"' EXIT; f=b", reads("/p/b")],
  ['cat() { rm "$@"; }; cat a; command cat b', { reads: ["/p/b"], writes: ["delete /p/a"] }],
  ["alias cat=rm; cat a", { reads: ["/p/a"], writes: ["delete /p/a"] }],
  ["later() { rm a; }", { doubts: ["dynamic-code writes"] }],
  ["again() { again; }; again", { doubts: ["dynamic-code"] }],
])("every branch counts in %s", (command, expected) => expect(summary(command)).toEqual(expected));

test.each([
  ["cd d && cat a", reads("/p/d/a")],
  ["cd d; cat a", reads("/p/a", "/p/d/a")],
  ["cd d || exit; cat a", reads("/p/d/a")],
  ["set -e; cd d; cat a", reads("/p/d/a")],
  ["! cd d || cat a", reads("/p/d/a")],
  ["(cd d); cd e | true; cat a", reads("/p/a")],
  ["cd && cat a && cd - && cat b", reads("/h/a", "/p/b")],
  ["pushd d && cat a && popd && cat b", reads("/p/b", "/p/d/a")],
  ["pushd /d; cat a; popd; cat b", reads("/d/a", "/p/a", "/p/b")],
  ["cd / && ls; cd - && cat a", reads("/p/a")],
  ['cd "$d" && cat a /b', unknown("/b")],
  ["CDPATH=/x; cd d && cat a", reads("/p/d/a", "/x/d/a")],
  ["env -C d cat a; cat b", reads("/p/b", "/p/d/a")],
  ['for d in */; do (cd "$d" && cat a); done', reads("/p/*/a +glob")],
])("the folder is followed in %s", (command, expected) => expect(summary(command)).toEqual(expected));

test.each([
  ["PATH=bin:$PATH cat a", "unknown-program"],
  ["PATH=$other:$PATH cat a", "unknown-program"],
  ["hash -p /bin/rm cat", "inline-code"],
  ["source settings.sh", "dynamic-code"],
  ['declare "$pair"', "unresolved-word"],
  ["LD_PRELOAD=./x.so ls", "dynamic-code"],
  ["x='a[$(id)]'; ((x))", "dynamic-code"],
  ["s=1; a=([${s:+$}(id)]=1)", "dynamic-code"],
  ['echo "${x@P}"', "dynamic-code"],
  ["set -k", "dynamic-code"],
  ["shopt -s nocaseglob", "dynamic-code"],
])("what may change a meaning unseen is doubt: %s", (command, reason) =>
  expect(summary(command).doubts).toContain(reason),
);

test("what one command read from /dev/null does not change what the next one reads", () => {
  const command = 'rm "a$(cat </dev/null)"';
  for (let turn = 0; turn < 3; turn++) expect(summary(command)).toEqual({ writes: ["delete /p/a"] });
});

test.each([3, 40])("a loop of %i commands that repeats itself lists each effect and flow once", (count) => {
  const body = Array.from({ length: count }, (_, n) => `cat $(echo f${n}) | ./run a${n};`).join(" ");
  const [once, twice] = ["x", "x y"].map((items) => analyzed(`for i in ${items}; do ${body} done`));
  expect(twice.effects.exec).toHaveLength(count * 3);
  expect(twice.flows).toEqual(once.flows);
});

test("a pattern of choices that matches nothing stays as it was typed", () => {
  expect(summary("echo > @(a|b)", { shell: "bash" })).toEqual({ writes: ["/p/@(a|b)", "/p/a", "/p/b"] });
});
