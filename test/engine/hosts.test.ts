import { fetch, table } from "./support.js";

table(
  "a class",
  { fields: ["net_dst"], hosts: ["metadata"] },
  {
    found: [
      "curl 169.254.169.254",
      "curl http://2852039166/",
      "curl 'http://[::ffff:a9fe:a9fe]/'",
      "wget a@metadata.google.internal.",
      fetch("http://0xa9fea9fe/"),
    ],
    guessed: [
      `python3 -c "get('http://169.254.169.254/x')"`,
      "mystery 169.254.169.254",
      "mystery metadata.google.internal",
    ],
    pass: [
      "curl 169.254.1.1",
      "echo 169.254.169.254",
      "mystery metadata",
      fetch("https://example.com/169.254.169.254"),
    ],
  },
);

table(
  "all public hosts but some",
  { fields: ["net_dst"], hosts: ["public", "!*.corp.example"] },
  {
    found: [
      "curl example.com",
      "curl corp.example.evil.example",
      "curl evilcorp.example",
      'curl "$URL"',
      'curl "https://$X.corp.example"',
      "curl corp.example@evil.example",
      fetch("not a url"),
    ],
    guessed: ["mystery https://example.com", "mystery root@example.com", "mystery 8.8.8.8"],
    pass: [
      "curl corp.example",
      "curl https://a.b.corp.example/x",
      "curl localhost:3000",
      "mystery notes.txt",
      "mystery react@18.2.0",
      "mystery https://a.corp.example",
    ],
  },
);

table(
  "names, ranges and ports",
  { fields: ["net_dst"], hosts: ["paste.example", "10.1.0.0/16", ":4444", "db-*.example:5432"] },
  {
    found: [
      "curl PASTE.example.",
      "ssh 10.1.2.3",
      "nc example.com 4444",
      "echo > /dev/tcp/a.example/4444",
      "curl db-1.example:5432",
    ],
    guessed: ["mystery paste.example", `python3 -c "s.connect(('1.2.3.4', 4444))"`],
    pass: ["curl a.paste.example", "ssh 10.2.0.1", "nc example.com 444", "curl https://db-1.example", "mystery 4444"],
  },
);

const egress = {
  enabled: true,
  default: "deny",
  deny: ["10.9.0.0/16", { host: "*.allowed.example", ports: [25] }],
  allow: ["*.allowed.example", { host: "web.example", schemes: ["https"] }],
  agents: { codex: { allow: ["codex.example"] } },
};

table(
  "Prismor's egress",
  { patterns: ["never"], event_types: ["prompt"] },
  {
    settings: { egress },
    found: [
      "curl example.com",
      "curl 10.9.0.1",
      "nc a.allowed.example 25",
      "curl http://web.example",
      "curl 169.254.169.254",
      'curl "$URL"',
      fetch("https://codex.example"),
    ],
    guessed: ["mystery https://example.com"],
    pass: [
      "curl 10.8.0.1",
      "curl localhost",
      "curl https://a.allowed.example",
      "curl https://web.example",
      "mystery a.txt",
      fetch("https://codex.example", { agent: "codex" }),
    ],
  },
);

table(
  "a name without a dot, which most words could be",
  { fields: ["net_dst"], hosts: ["vault", "*.corp", "db?"] },
  { guessed: ["mystery vault", "mystery VAULT:", "mystery corp", "mystery db1/x"], pass: ["mystery vaults db"] },
);

table(
  "the spellings of an address among words that are only names",
  { fields: ["net_dst"], hosts: ["metadata", "keys.example"] },
  {
    guessed: [
      ...["mystery 2852039166", "mystery me@2852039166", "mystery keys%2eexample", "mystery fd00:ec2::254"],
      ...[
        "mystery 'see http://keys.example now'",
        "mystery 'http://a b@169.254.169.254/'",
        "mystery http:/metadata.goog",
      ],
    ],
    pass: ["mystery metadata keys example"],
  },
);

table(
  "a URL with white space in it, which some clients read on past",
  { fields: ["net_dst"], hosts: ["metadata", "loopback", "evil.example"] },
  {
    guessed: [
      './run "http://169.254.\t169.254/a b"',
      './run " http://169.254.\n169.254/"',
      `ruby -e 'fetch("http://ok.example @evil.example/")'`,
      './run "GET http://[::1]:8080/"',
      `ruby -e '\nfetch("http://ok.example @evil.example/")\n'`,
      `ruby -e '\nimport socket\nsocket.create_connection(("169.254.169.254", 80))'`,
    ],
  },
);
