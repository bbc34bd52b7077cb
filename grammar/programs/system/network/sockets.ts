import type { ProgramModel, Use } from "../../model.js";
import { ANY_PEER, all, each, optional, unseen, valued, varying } from "../../shorthand.js";

const ADDRESS = String.raw`(?:\[[^\]]+\]|[^:,]+)`;
const SOCAT_CONNECTS =
  "(?:(?:tcp|udp|udplite|sctp|dccp|ip)[46]?|openssl|ssl|dtls)(?:-(?:connect|sendto|send|datagram|dtls-client|client))?";
const SOCAT_PROXIES = "(?:proxy|socks[45]?a?)(?:-connect)?";
const SOCAT_LISTENS = String.raw`(?!unix|abstract)[\w-]+-(?:listen|l|recv|recvfrom|server)`;
const SOCAT_OPENS = "(?:open|file|gopen|pipe|fifo)";
const SOCAT_CREATES = "creat(?:e)?";
const SOCAT_RUNS = "(?:exec|system|shell)";
const SOCAT_LOCAL = String.raw`(?:-|\d|stdio|stdin|stdout|stderr|readline|pty|fd|(?:unix|abstract)[\w-]*)`;
const SOCAT_KNOWN = [SOCAT_CONNECTS, SOCAT_PROXIES, SOCAT_LISTENS, SOCAT_OPENS, SOCAT_CREATES, SOCAT_RUNS, SOCAT_LOCAL];
/** A word with a slash before any colon or comma is a file. */
const SOCAT_FILE = `^(?:${SOCAT_OPENS}:|(?=[^:,]*/))([^,]+)`;

/** What one end of socat's pipe does. `-u` makes the first end only a source, and `-U` only a sink. */
function socatEnd(onlySink: string, onlySource: string): Use[] {
  const uses: Use[] = [
    { as: "host", match: `^${SOCAT_CONNECTS}:(${ADDRESS}(?::\\d+)?)` },
    { as: "host", match: `^${SOCAT_PROXIES}:(${ADDRESS})` },
    { as: "host", match: `^${SOCAT_PROXIES}:${ADDRESS}:(?:\\d+:)?(${ADDRESS}:\\d+)` },
    { ...ANY_PEER, match: `^${SOCAT_LISTENS}:` },
    { as: "send", match: SOCAT_FILE, unless: [onlySink] },
    { as: "write", match: SOCAT_FILE, unless: [onlySource] },
    { as: "write", match: `^${SOCAT_CREATES}:([^,]+)` },
    { as: "command", match: `^${SOCAT_RUNS}:['"]?([^,'"]+)` },
    // The command reads whatever the other end sends.
    unseen("command", { match: `^${SOCAT_RUNS}\\b` }),
    unseen("command", { except: `^(?:${SOCAT_KNOWN.join("|")})(?:[:,]|$)|^[^:,]*/` }),
  ];
  return [{ as: "word" }, ...uses.map((use) => ({ ...use, split: "!!" }))];
}

const FTP_SERVER: Use[] = [{ as: "url" }, { as: "write", match: "://.*/([^/]+)$" }];

/** Programs that join their input and output to a connection. */
export const SOCKET_PROGRAMS: readonly ProgramModel[] = [
  {
    names: ["nc", "netcat", "ncat", "nc.openbsd", "nc.traditional"],
    switches: `-4 -6 --crlf -D -F -h -k|--keep-open -l|--listen -n|--nodns -r -S -t|--telnet -u|--udp
      -U|--unixsock -v|--verbose -z --append-output --no-shutdown --recv-only --sctp --send-only --ssl --ssl-verify`,
    options: {
      data: `-G -i|--idle-timeout -I -p|--source-port -P -q -s|--source -T -V -w|--wait -W -X --allow
        --deny --proxy-auth --proxy-type --ssl-alpn --ssl-ciphers --ssl-servername`,
      load: "--allowfile --denyfile --ssl-cert --ssl-key --ssl-trustfile",
      write: "--hex-dump",
      host: "-x --proxy",
      "code-file": "--lua-exec",
    },
    flags: [
      // The command reads whatever the peer sends.
      ...valued("-c|--sh-exec -e|--exec", ["command", unseen("command")]),
      ...varying("-b -C -d -m|--max-conns -M -N -O -Z"),
      ...varying("-o|--output", "write"),
    ],
    operands: [
      { use: ["name", { as: "host", except: "^[1-9]\\d{0,4}$", unless: ["-l", "-U"] }] },
      ...all(["name", { as: "port", match: "^\\d+$", unless: ["-l"] }]),
    ],
    effects: [{ ...ANY_PEER, when: ["-l"], unless: ["-U"] }],
  },
  {
    names: ["socat"],
    syntax: "posix",
    switches: "-4 -6 -d -D -g -h -s -u -U -v -V -x",
    options: { data: "-b -t -T", write: "-L -r -R -W" },
    flags: optional("-l", ["data", { as: "write", match: "^f(.+)" }]),
    operands: [{ use: socatEnd("-U", "-u") }, { use: socatEnd("-u", "-U") }],
  },
  {
    names: ["telnet"],
    switches: "-4 -6 -8 -a -c -d -E -K -L -r",
    options: { data: "-b -e -l", write: "-n" },
    operands: [{ use: "host" }, { use: "port" }],
    // Without a host it reads commands of its own.
    stdin: { as: "code", unless: ["operand"] },
  },
  {
    names: ["websocat", "wscat"],
    switches: "-1|--one-message -b|--binary -E|--exit-on-eof -k|--insecure -n|--no-close -q -t|--text -u -U -v",
    options: { data: "-H|--header --origin --protocol -w|--wait -x|--execute", url: "-c|--connect" },
    operands: all([{ as: "url", match: "^wss?://.*" }, unseen("command", { except: "^(?:wss?://|-$)" })]),
  },
  ...each("ftp|tnftp ncftp", {
    switches: "-4 -6 -a -A -d -e -g -i -n -p -v -V",
    options: { port: "-P", write: "-o" },
    flags: valued("-u", ["url", unseen("send")]),
    operands: [{ use: FTP_SERVER }, ...all([{ as: "port", match: "^\\d+$" }, unseen("url", { except: "^\\d+$" })])],
    stdin: "code",
  }),
  {
    names: ["lftp"],
    switches: "-d",
    options: { data: "-u|--user --password", port: "-p", code: "-c -e", "code-file": "-f" },
    operands: "url",
    stdin: "code",
  },
  {
    names: ["tftp"],
    switches: "-4 -6 -l -v",
    options: { data: "-m" },
    flags: [{ names: ["-c"], value: "code", last: true }],
    operands: [{ use: "host" }, ...all("guess")],
    stdin: "code",
  },
  {
    names: ["smbclient"],
    switches: "-g -k -N|--no-pass",
    options: { data: "-m -U|--user -W|--workgroup", port: "-p|--port", host: "-I -L|--list", code: "-c|--command" },
    operands: [{ use: { as: "host", match: String.raw`^[/\\]*([^/\\]+)` } }, { use: "data" }],
    stdin: "code",
  },
  ...each("mail|mailx|s-nail mutt|neomutt sendmail msmtp", {
    switches: "-E -i -n -t -v",
    options: { data: "-f -F -r -s|--subject", send: "-a -A|--attach" },
    flags: valued("-b -c", { as: "host", split: ",", match: "@([^>]+)" }),
    operands: all(["word", { as: "host", split: ",", match: "@([^>]+)" }]),
    // The recipients are in the message.
    effects: [unseen("host", { when: ["-t"] })],
  }),
  // A tunnel lets anyone reach a port or folder of this machine.
  ...each("ngrok cloudflared localtunnel|lt bore", {
    openFlags: true,
    operands: all(["word", { as: "send", match: "^file://(.+)", tree: true }]),
    effects: [{ ...ANY_PEER, when: ["operand", "--port", "--url"] }],
    options: { word: "--port|-p --url" },
  }),
];
