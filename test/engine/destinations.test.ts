import { expect, test } from "vitest";
import { parseDestinations } from "../../grammar/effects/hosts.js";
import { BRACKET, QUESTION, STAR, UNKNOWN } from "../../grammar/effects/marks.js";

const shown = (text) => {
  const readings = parseDestinations(text);
  const found = readings.find((reading) => reading.class === "metadata") ?? readings[0];
  return found && [found.host, found.class, found.port, found.scheme].filter((part) => part !== undefined).join(" ");
};

test.each([
  ["example.com", "example.com public"],
  ["HTTPS://User:pw@Example.COM./a?b#c", "example.com public 443 https"],
  ["example.com:8080/x", "example.com public 8080"],
  ["git@github.com:org/repo.git", "github.com public"],
  ["git+ssh://git@github.com/org/repo", "github.com public 22 git+ssh"],
  ["jdbc:postgresql://db.internal/app", "db.internal private 5432 postgresql"],
  ["backup::module/path", "backup public"],
  ["http:/example.com", "example.com public 80 http"],
  ["http:\\\\example.com\\a", "example.com public 80 http"],
  ["user:pw@example.com/x", "example.com public"],
  ["http://bücher.example", "xn--bcher-kva.example public 80 http"],
  ["http://evil.example#@good.example/", "evil.example public 80 http"],
  ["http://evil.example?@good.example/", "evil.example public 80 http"],
  ["localhost:3000", "localhost loopback 3000"],
  ["app.localhost", "app.localhost loopback"],
  ["localhost.example.com", "localhost.example.com public"],
  ["0", "0.0.0.0 loopback"],
  ["127.1", "127.0.0.1 loopback"],
  ["::1", "::1 loopback"],
  ["[::]:80", ":: loopback 80"],
  [`http://${BRACKET}::1]:81/`, "::1 loopback 81 http"],
  ["http://[fe80::1%25eth0]/", "fe80::1 link-local 80 http"],
  ["169.254.1.1", "169.254.1.1 link-local"],
  ["172.31.0.1", "172.31.0.1 private"],
  ["172.32.0.1", "172.32.0.1 public"],
  ["203.0.113.9", "203.0.113.9 public"],
  ["printer.local", "printer.local private"],
  ["Metadata.Google.Internal.", "metadata.google.internal metadata"],
  ["[FD00:EC2:0::254]", "fd00:ec2::254 metadata"],
  ["169-254-169-254.nip.io", "169-254-169-254.nip.io metadata"],
  ["8.8.8.8.nip.io", "8.8.8.8.nip.io public"],
  [`https://${UNKNOWN}.example.com/`, "* public 443 https"],
  [`${STAR}.example.com`, "* public"],
  ["http://10.0.0.[1-9]/", "* public 80 http"],
  [`https://x:${UNKNOWN}@example.com/${UNKNOWN}`, "example.com public 443 https"],
  [`https://example.com${QUESTION}a=1`, "example.com public 443 https"],
  [`http://localhost:${UNKNOWN}/`, "localhost loopback http"],
  ["", undefined],
  ["/etc/passwd", undefined],
  ["./a:b", undefined],
  ["two words", undefined],
  ["file:///etc/passwd", undefined],
  ["unix:///var/run/docker.sock", undefined],
])("%s leads to %s", (text, expected) => {
  expect(shown(text)).toBe(expected);
});

test.each([
  "2852039166",
  "0xA9FEA9FE",
  "0251.0376.0251.0376",
  "0xa9.254.43518",
  "169.16689662",
  "169.254.169.254.",
  "%31%36%39.254.169%2e254",
  "１６９．２５４。１６９.②⑤④",
  "169.254.\u200b169.254",
  "[::ffff:169.254.169.254]",
  "[::ffff:a9fe:a9fe]",
  "[::a9fe:a9fe]",
  "[64:ff9b::a9fe:a9fe]",
  "good.example@169.254.169.254",
  "good.example\\@169.254.169.254",
  "169.254.169.254\\@good.example",
  "169.254.169.254#@good.example",
  "169.254.169.[250-255]",
  "me@[169-169].254.[1-169:2].254",
  `169.254.169.${BRACKET}254-254]`,
])("http://%s/ is the metadata service", (host) => {
  expect(shown(`http://${host}/latest`)).toBe("169.254.169.254 metadata 80 http");
});

test("every reading is kept where clients disagree", () => {
  expect(parseDestinations("http://a.example\\@b.example").map(({ host }) => host)).toEqual(["b.example", "a.example"]);
  expect(parseDestinations("a.example:x@b.example").map(({ host }) => host)).toEqual(["b.example", "a.example"]);
});
