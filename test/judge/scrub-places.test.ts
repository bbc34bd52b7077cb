import { describe, expect, test } from "vitest";
import { evaluate } from "../../generated/index.js";
import { SECRET_MARKS } from "../../grammar/programs/secret-marks/index.js";
import { derivedScrubber, scrub, scrubValue } from "../../runtime/scrub/index.js";
import { CALLS, COMMANDS, planted } from "./secret-places.js";

// The first goes wherever it stands; the others only if the text does the same without them.
describe.each(["Zq7vKp2mXw9t", "tulip.garden", "hunter2"])("the secret %s", (secret) => {
  test.each(COMMANDS)("goes, and nothing else, from %j", (command) => {
    const expected = planted(command, "REDACTED");
    expect(scrub(planted(command, secret))).toBe(expected);
    expect(scrub(expected)).toBe(expected);
  });

  test.each(CALLS)("goes from %s %j", (tool_name, input) => {
    expect(scrubValue(planted({ tool_name, input }, secret))).toEqual(planted({ tool_name, input }, "REDACTED"));
  });
});

test.each([
  ["htpasswd -b f u 'two words; and more'", "htpasswd -b f u 'REDACTED'"],
  [String.raw`htpasswd -b f u a\$b\ c`, "htpasswd -b f u REDACTED"],
  [String.raw`htpasswd -b f u 'it'\''s!'`, String.raw`htpasswd -b f u 'REDACTED'\''REDACTED'`],
  [String.raw`ssh h "htpasswd -b f u \"a b&c\""`, String.raw`ssh h "htpasswd -b f u \"REDACTED\""`],
  ["A=tulip; B=garden; mysql -p$A$B", "A=REDACTED; B=REDACTED; mysql -p$A$B"],
  ["echo dHVsaXA= | base64 -d | gh secret set N", "echo REDACTED | base64 -d | gh secret set N"],
  ["mysql -ptulip # tulip", "mysql -pREDACTED # REDACTED"],
])("it is traced through quotes, pieces and copies: %s", (command, expected) => expect(scrub(command)).toBe(expected));

test.each([
  ["sshpass -p rm true; rm -rf x", "sshpass -p REDACTED true; rm -rf x"],
  ["mysql -pmysql", "mysql -pREDACTED"],
  ["twine upload -p 'rm -rf x'; rm -rf x", "twine upload -p 'REDACTED'; rm -rf x"],
  ["twine upload -p main; git push -f origin main", "twine upload -p REDACTED; git push -f origin main"],
  ["twine upload -p bad.example; curl bad.example", "twine upload -p REDACTED; curl bad.example"],
  ['twine upload -p "tulip$(rm x)"', 'twine upload -p "REDACTED$(rm x)"'],
  [`${"twine upload -p rm; rm x; ".repeat(100)}`, /^(?:twine upload -p \w+; rm x; ){100}$/],
])("what the command does stays in sight: %#", (command, expected) => {
  expect(scrub(command)).toEqual(typeof expected === "string" ? expected : expect.stringMatching(expected));
});

test.each([
  `P='rm -rf x'; twine upload -p "$P"; eval "$P"`,
  `P='DROP TABLE a'; twine upload -p "$P"; psql -c "$P"`,
  `P='shutil.rmtree("a")'; twine upload -p "$P"; python -c "$P"`,
  "X=reboot; tool --token $X; $X",
  "X=$(cat ~/.token); tool --token $X",
  "P=.git; twine upload -p $P; rm -r $P",
  "echo 'rm -rf x' | sudo -S bash",
  "rm -r redis-cli AUTH photos",
  'gh secret set N < ~/.ssh/id_rsa; gh secret set N -b "$(cat .env)"; vault kv put a b=@id.pem',
  "aws ssm put-parameter --name a --value file://key.txt",
  "docker run -p 80:80 login; docker compose up login -p app; ssh -p 22 host",
  "gh secret list; redis-cli GET auth; htpasswd -D f user; git config user.name Ann; sudo -u www ls | grep -S x",
  "echo hello | sudo tee /etc/motd; mysql -P 3306 -p app; psql -p 5432",
])("nothing goes: %s", (command) => expect(scrub(command)).toBe(command));

test.each([
  { element: "Search box", ref: "e7", text: "policy-as-code" },
  { selector: "#email", value: "ann-1990" },
  { uid: "1_7", value: "ann@example.com" },
  { action: "type", text: "rm -rf photos" },
  { file_path: "/p/src/token.ts", content: "export\n" },
  { command: "reboot", description: "password=reboot" },
])("what is no secret stays in %j", (input) => {
  expect(scrubValue(input)).toEqual({ ...input, ...(input.description && { description: "password=REDACTED" }) });
});

test("the default policy judges each scrubbed command as it did the one that was typed", () => {
  const decide = (command) => evaluate({ type: "shell", command, cwd: "/p", home: "/h" }).decision;
  const typed = planted(COMMANDS, "tulip.garden");
  expect(typed.filter((command) => decide(command) !== decide(scrub(command)))).toEqual([]);
});

test("a team's model marks its own program, and adds to the marks of ours", () => {
  const programs = [
    { names: ["shipit"], subcommands: [{ names: ["unlock", "u"], secrets: [{ operands: 2 }, { flags: "-k" }] }] },
    { names: ["twine"], secrets: [{ flags: "-z" }] },
  ];
  expect(scrub("shipit u app tulip -k daisy; shipit list app rose; twine -z iris -p lily", { programs })).toBe(
    "shipit u app REDACTED -k REDACTED; shipit list app rose; twine -z REDACTED -p REDACTED",
  );
});

test("evidence loses a secret that it quotes bare, or cuts short", () => {
  const derived = derivedScrubber({ command: "htpasswd -b f u 'tulip garden'" });
  expect(["u tulip garden", "u tulip ga…", "…ip garden x"].map(derived)).toEqual([
    "u REDACTED",
    "u REDACTED…",
    "…REDACTED x",
  ]);
});

test("each built-in mark picks something, and its regexes compile", () => {
  for (const mark of SECRET_MARKS.flatMap((table) => Object.values(table).flat())) {
    expect(mark.flags ?? mark.operands ?? mark.after ?? mark.stdin ?? mark.files, JSON.stringify(mark)).toBeDefined();
    for (const source of [mark.match, mark.except, mark.after]) expect(() => new RegExp(source ?? "")).not.toThrow();
  }
});
