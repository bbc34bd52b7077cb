import { describe, expect, test } from "vitest";
import { analyzed, summary } from "./support.js";

const ALL = "exec,reads,writes,net_dst";
const FIELDS = ALL.split(",");

describe("an unknown word is doubt on what it could make the program do", () => {
  test.each([
    ["tar $FLAGS t.tar ~/.ssh/id_rsa", ALL],
    ['tar "$mode" t.tar a', ALL],
    ['tar "c$more" t.tar a', ALL],
    ["sed -e s/a/b/ $OPT ~/.bashrc", ALL],
    ["sort -k $KEY a", ALL],
    ["cat list | xargs sort a", ALL],
    ["git -C $DIR status", ALL],
    ["timeout $SECONDS_LEFT ls", ALL],
    ["find docs -name $(cat name)", ALL],
    ['find "$dir" -name a', "writes"],
    ["date $(cat flags)", "reads"],
    ['grep "$pattern" a', "reads"],
    ['shuf "$x"', "reads,writes"],
    ["uniq -- $x", "reads,writes"],
    ['aws s3 cp s3://b/x out "--$x"', "reads,writes,net_dst"],
    ["touch ./-i; sed s/a/b/ *", ALL],
    ["PATH=.venv/bin:$PATH; shuf $x", "reads,writes"],
    // Here it can be no flag, or no flag does anything.
    ['sort -k "$key" a', ""],
    ['grep -- "$pattern" a', ""],
    ['grep -e "$pattern" a', ""],
    ['grep "^$pattern" a', ""],
    ['sort "./$x"', "reads"],
    ["awk 1 a $x", "reads,net_dst"],
    ["ls $x", ""],
    ["echo $x", ""],
    ['command -v "$x"', ""],
    ['find "$dir/src" -name "$x"', ""],
    ["./build.sh $x", ""],
    ["touch ./-i; sed s/a/b/ ./*", ""],
  ])("%s", (command, fields) => {
    const { doubts } = analyzed(command);
    expect(FIELDS.filter((field) => doubts.some((doubt) => doubt.fields.includes(field))).join()).toBe(fields);
  });
});

function table(rows) {
  test.each(rows)("%s", (command, reads, writes) => {
    const found = summary(command);
    const shown = (paths = []) => paths.join(", ").replaceAll("/p/", "");
    expect([shown(found.reads), shown(found.writes), found.doubts]).toEqual([reads, writes, undefined]);
  });
}

describe("a pattern or list may fill several places, or none", () => {
  table([
    ["uniq [ab]", "[ab] +glob", "[ab], [ab] +glob"],
    ["grep ?.txt", "?.txt +glob", ""],
    ["sort -o a?", "a? +glob", "a? +glob"],
    ["xxd -l ? a", "? +glob, a", "a"],
    ["cp a?", "a? +glob", "a? +glob, a?/a? +glob"],
    ["find . -name x | xargs uniq a", "a", "**/x +glob"],
    ["uniq $(find . -name x) a", "**/x +glob, a", "a"],
    ["uniq $(find . -maxdepth 1 -name x) a", "a, x", "a"],
    ["grep -e $(find . -name x) a b", "**/x +glob, a, b", ""],
    ["shopt -s nullglob; uniq x? a", "a, x? +glob", "a"],
    ["ln -s /etc/a* d", "", "d, d/a* +glob"],
    // Each of these is one word.
    ["uniq '[ab]'", "[ab]", ""],
    ["uniq log.$(date +%F)", "log.[0-9-]* +glob", ""],
    ["uniq $(mktemp -u)", "/tmp/tmp.?????????? +glob", ""],
  ]);

  test("one may be several while another is none", () => {
    expect(summary("split ?.txt $(find . -name x)").writes).toContain("/p/?.txt* +glob");
  });

  test("a list that finds nothing leaves the word before it as the destination", () => {
    expect(summary("find . -name x | xargs cp a b").writes).toContain("/p/b");
    expect(summary("find . -name x | xargs cp a").writes).not.toContain("/p/a");
  });
});

describe("the word after an unlisted flag may be its value", () => {
  table([
    ["aws s3api get-object out --range 1-2", "", "1-2, out"],
    ["gsutil cp gs://b/x out -z js", "out", "js +within, out +within"],
    ["uv venv --prompt x", "", ".venv +within, x +within"],
  ]);

  test("whichever of several flags take one", () => {
    const flags = Array.from({ length: 8 }, (_, at) => `--flag${at} v`).join(" ");
    expect(summary(`aws s3 cp ${flags} --switch s3://b/x out ${flags}`).writes).toContain("/p/out +within");
    expect(summary(`aws s3 cp s3://b/x out ${`${flags} `.repeat(5)}`).doubts).toEqual(["unknown-flag"]);
  });
});

describe("a flag may take a value in only some versions, or take a list", () => {
  table([
    ["tar -L -cf t a", "a +tree", "t"],
    ["tar -Hcf t a", "a +tree", "t"],
    ["tar -c -H ustar -f t a", "a +tree, ustar +tree", "t"],
    ["tar -c --format ustar -f t a", "a +tree", "t"],
    ["fmt -p a", "a", ""],
    ["xxd a -p", "a", "-p"],
    ["gzip -r a", "a +tree", "a +tree, a.gz"],
    ["zip z.zip a -x b c", "a, z.zip", "z.zip"],
    ["zip -x b c @ z.zip a", "a, z.zip", "z.zip"],
    ["zip z.zip -x b c -r a", "a +tree, z.zip", "z.zip"],
    ["zip z.zip a -x@list", "a, list, z.zip", "z.zip"],
    ["unzip z.zip -x a b -d out", "z.zip", "out +within"],
    ["unzip -l z.zip a", "z.zip", ""],
    ["unzip -o z.zip a -l", "z.zip", "/p +within, a"],
  ]);

  test.each([
    ["nc -N x.example 80", { hosts: ["x.example"] }],
    ["nc -N 3 x.example 80", { hosts: ["x.example"] }],
    ["script -t 0 /dev/null rm a", { writes: ["/p/0", "delete /p/a"] }],
    [
      "sed -i p 'w b' a",
      { reads: ["/p/a", "/p/w b"], writes: ["/p/a", "/p/w b"], doubts: ["unresolved-word reads,writes"] },
    ],
  ])("%s", (command, expected) => {
    expect(summary(command)).toEqual(expected);
  });

  test("macOS's cp takes no suffix", () => {
    expect(summary("cp -S a b").reads).toEqual(["/p/a"]);
    expect(summary("cp --suffix a b").reads).toBeUndefined();
  });
});

describe("code from a URL or from standard input is followed to where it runs", () => {
  const runsDownload = (command) =>
    analyzed(command).flows.some(({ from, as }) => as === "code" && from.startsWith("net_dst"));
  const URL = "https://x.example/a";

  test.each([
    ...[
      "uv run -",
      "uv run --script -",
      "pdm run -",
      "deno run -A -",
      "bun run -",
      "npx zx",
      "node -r /dev/stdin a.js",
      "go run /dev/stdin",
      "make -f -",
      "cmake -P /dev/stdin",
      "java --source 21 /dev/stdin",
      "swift -",
      "dotnet run -",
      "rails runner -",
      "django-admin shell",
    ].map((runner) => [`curl ${URL} | ${runner}`, true]),
    ...["uv run", "uvx", "pipx run", "deno", "deno test", "bun", "npx -y", "pnpm dlx", "jshell", "streamlit run"].map(
      (runner) => [`${runner} ${URL}`, true],
    ),
    [`curl -o a.py ${URL}; uv run a.py`, true],
    [`curl -o a.jar ${URL}; java -jar a.jar`, true],
    [`curl ${URL} | uv run a.py -`, false],
    [`curl ${URL} | java -jar a.jar -`, false],
    [`uv run a.py ${URL}`, false],
    [`deno run -A a.ts ${URL}`, false],
    [`dotnet run --urls ${URL}`, false],
  ])("%s", (command, expected) => {
    expect(runsDownload(command)).toBe(expected);
  });
});

test.each([
  ["the same move", () => "mv a b"],
  ["moves of other names", (at) => `mv a${at} b${at}`],
  ["copies of trees among links", (at) => (at % 2 ? `ln -s a${at} b${at}` : `cp -r c${at} d${at}`)],
])("200 KB of %s stay within the budget for work, and in no doubt", (_, line) => {
  let command = "";
  for (let at = 0; command.length < 200_000; at++) command += `${line(at)}\n`;
  expect(analyzed(command).doubts.map(({ reason }) => reason)).toEqual([]);
});
