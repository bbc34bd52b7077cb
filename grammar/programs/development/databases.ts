import type { ProgramModel, Uses } from "../model.js";
import { all, each, OPAQUE, OPEN, optional, valued, WRITES_WITHIN } from "../shorthand.js";

/** A query is also code where it can leave the database, for the shell or for files. */
function query(...escapes: string[]): Uses {
  return ["query", { as: "code", match: escapes.join("|") }];
}

const POSTGRES_QUERY = query(
  String.raw`\\(?:!|(?:copy|o|out|w|write|i|ir|include\w*|e|edit|ef|ev|s|lo_\w+|setenv|cd|c|connect)\b|gx?[ \t]+\S)`,
  "\\\\[^\\n`\\\\]*`",
  String.raw`\b(?:from|to)\s+(?:program\b|')|\b(?:pg_read_(?:binary_)?file|lo_import|lo_export)\s*\(`,
);
const MYSQL_QUERY = query(
  String.raw`\\[!.]|\\[TPe]\s|(?:^|[;\n])[ \t]*(?:system|source|tee|pager|edit)\s`,
  String.raw`\b(?:infile|outfile|dumpfile|load_file)\b`,
);
const DOT_COMMANDS = String.raw`(?:^|\n)[ \t]*\.(?!(?:tables?|schema|fullschema|index(?:es)?|indices|headers?|mode|width|dump|databases|dbinfo|timer|timeout|nullvalue|separator|show|help|quit|exit|print|echo|eqp|explain|stats|bail|changes)\b)`;
const SQLITE_QUERY = query(
  DOT_COMMANDS,
  String.raw`\b(?:readfile|writefile|edit|load_extension|fsdir|zipfile)\s*\(|\battach\b|\bvacuum\s+(?:\w+\s+)?into\b`,
);
const DUCKDB_QUERY = query(
  DOT_COMMANDS,
  String.raw`\b(?:read_\w+|\w+_scan|glob|getenv)\s*\(|\b(?:copy|attach|install|load|export|import)\s|\b(?:from|join)\s+['"]`,
);

/** A host, unless it is the folder of a socket. */
const SERVER: Uses = { as: "host", split: ",", except: "^/" };

/** A database's name, a URL, or `key=value` pairs. */
const DATABASE: Uses = [
  "word",
  { as: "url", match: "^[a-z+]+://[^/].*" },
  { as: "host", match: String.raw`(?:^|[\s?&])host(?:addr)?=([^\s&/]+)` },
];

const POSTGRES_LOGIN = [
  ...valued("-h|--host", SERVER),
  ...valued("-p|--port", "port"),
  ...valued("-U|--username --maintenance-db --role", "word"),
];
const POSTGRES = {
  flags: [...POSTGRES_LOGIN, ...valued("-d|--dbname", DATABASE)],
  overriddenBy: {
    PGHOST: ["--host", "PGHOSTADDR"],
    PGPORT: ["--port"],
    PGUSER: ["--username"],
    PGDATABASE: ["--dbname"],
  },
  environment: { PGHOST: SERVER, PGPORT: "port", PGPASSFILE: "load", PSQL_PAGER: "command", PSQLRC: "code-file" },
  operands: all(DATABASE),
} as const;

const MYSQL = {
  flags: [
    ...valued("-h|--host", "host"),
    ...valued("-P|--port", "port"),
    ...valued("-u|--user -D|--database -S|--socket --protocol --login-path", "word"),
    ...valued("--default-character-set --connect-timeout --ssl-mode --max-allowed-packet", "data"),
    ...valued("--defaults-file --defaults-extra-file --ssl-ca --ssl-cert --ssl-key", "load"),
    ...optional("-p|--password"),
  ],
  overriddenBy: { MYSQL_HOST: ["--host"], MYSQL_TCP_PORT: ["--port"] },
  environment: { MYSQL_HOST: "host" },
  operands: "word",
} as const;

const onClusters = (as: "write" | "delete") =>
  ["/var/lib/postgresql", "/etc/postgresql"].map((value) => ({ as, value, within: true }));

const SERVERS: readonly ProgramModel[] = [
  {
    names: ["psql", "pgcli"],
    ...POSTGRES,
    switches: `-l|--list -V -X|--no-psqlrc -1|--single-transaction -a|--echo-all -b|--echo-errors -e|--echo-queries
      -E|--echo-hidden -n|--no-readline -q|--quiet -s|--single-step -S|--single-line -A|--no-align --csv -H|--html
      -t|--tuples-only -x|--expanded -z|--field-separator-zero -0|--record-separator-zero -w|--no-password -W|--password`,
    options: {
      read: "-f|--file",
      write: "-L|--log-file",
      word: "-v|--set|--variable",
      data: "-F|--field-separator -P|--pset -R|--record-separator -T|--table-attr",
    },
    flags: [
      ...POSTGRES.flags,
      ...valued("-c|--command", POSTGRES_QUERY),
      ...valued("-o|--output", [
        { as: "write", except: "^\\|" },
        { as: "command", match: "^\\|([^]+)" },
      ]),
    ],
    stdin: POSTGRES_QUERY,
    opaque: ["--file"],
  },
  { names: ["pg_dumpall"], ...POSTGRES, openFlags: true, options: { write: "-f|--file" } },
  {
    names: ["pg_dump"],
    ...POSTGRES,
    openFlags: true,
    options: {
      data: "-F|--format -t|--table -T|--exclude-table -n|--schema -N|--exclude-schema -j|--jobs -Z|--compress",
    },
    flags: [...POSTGRES.flags, ...valued("-f|--file", WRITES_WITHIN)],
  },
  {
    names: ["pg_restore"],
    ...POSTGRES,
    openFlags: true,
    switches: "-c|--clean -C|--create",
    options: { write: "-f|--file", data: "-F|--format -t|--table -n|--schema -j|--jobs" },
    operands: "send",
  },
  ...each("createdb dropdb vacuumdb reindexdb pg_isready", { ...POSTGRES, openFlags: true }),
  ...each("createuser dropuser", { ...POSTGRES, openFlags: true, flags: POSTGRES_LOGIN }),
  ...each("pg_lsclusters pg_ctlcluster pg_config", OPEN),
  { names: ["pg_createcluster"], ...OPEN, flags: valued("-d|--datadir", WRITES_WITHIN), effects: onClusters("write") },
  { names: ["pg_dropcluster"], ...OPEN, effects: onClusters("delete") },
  ...each("pg_ctl initdb", {
    opaque: true,
    flags: valued("-D|--pgdata", WRITES_WITHIN),
    options: { write: "-l|--log", command: "-p" },
    operands: "word",
  }),
  {
    names: ["etcdctl"],
    ...OPEN,
    options: { load: "--cacert --cert --key", data: "--user -w|--write-out" },
    flags: valued("--endpoints", { as: "url", split: "," }),
    subcommands: each("snapshot lock watch", OPAQUE),
  },
  {
    names: ["kafka-topics", "kafka-topics.sh"],
    ...OPEN,
    options: { load: "--command-config", word: "--topic" },
    flags: valued("--bootstrap-server", SERVER),
  },
  {
    names: ["mysql", "mariadb", "mycli"],
    ...MYSQL,
    switches: `-A|--no-auto-rehash -B|--batch -N|--skip-column-names --column-names -s|--silent -r|--raw -t|--table
      -E|--vertical -H|--html -X|--xml -v|--verbose -f|--force -n|--unbuffered -q|--quick -C|--compress -c|--comments -V
      -U|--safe-updates --no-defaults --ssl --skip-ssl --show-warnings --local-infile --binary-mode`,
    options: { write: "--tee" },
    flags: [...MYSQL.flags, ...valued("-e|--execute --init-command", MYSQL_QUERY), ...optional("--pager", "command")],
    stdin: MYSQL_QUERY,
  },
  {
    names: ["mysqldump", "mariadb-dump"],
    ...MYSQL,
    openFlags: true,
    options: { write: "-r|--result-file --log-error", data: "-w|--where" },
    flags: [...MYSQL.flags, ...valued("-T|--tab", WRITES_WITHIN)],
  },
  { names: ["mysqladmin", "mariadb-admin"], ...MYSQL, openFlags: true },
  {
    names: ["redis-cli", "valkey-cli"],
    syntax: "posix",
    switches: `-c -e -x -2 -3 -v --raw --no-raw --csv --json --tls --insecure --no-auth-warning --askpass --scan --stat
      --bigkeys --memkeys --hotkeys --latency --pipe`,
    options: {
      host: "-h",
      port: "-p",
      url: "-u",
      word: "-n -s --user --cluster",
      data: "-a|--pass -r -i -d -t --pattern --count --sni",
      load: "--cacert --cert --key",
      send: "--eval",
      write: "--rdb",
    },
    operands: "query",
    stdin: "query",
  },
  {
    names: ["mongosh", "mongo"],
    switches: "--quiet --norc --nodb --shell --tls --ssl --verbose --tlsAllowInvalidCertificates",
    options: {
      host: "--host",
      port: "--port",
      data: "-u|--username -p|--password --authenticationDatabase --authenticationMechanism --apiVersion",
      load: "-f|--file --tlsCAFile --tlsCertificateKeyFile",
    },
    // Its queries are JavaScript, with all of Node in reach.
    flags: [
      ...valued(
        "--eval",
        query(String.raw`\b(?:require|load|import|process|fs|eval|Function|child_process|globalThis|constructor)\b`),
      ),
      ...optional("--json"),
    ],
    operands: [{ use: DATABASE }, ...all("load")],
    stdin: ["query", "code"],
    opaque: ["--file"],
  },
  ...each("mongodump mongoexport mongorestore mongoimport", {
    ...OPAQUE,
    switches: "--drop",
    options: { url: "--uri", host: "-h|--host", port: "--port" },
  }),
  {
    names: ["clickhouse-client"],
    openFlags: true,
    options: {
      host: "-h|--host",
      port: "--port",
      data: "-u|--user --password -f|--format",
      word: "-d|--database",
      read: "--queries-file",
    },
    flags: valued("-q|--query", MYSQL_QUERY),
    stdin: MYSQL_QUERY,
    operands: all(DATABASE),
  },
  {
    names: ["cqlsh"],
    switches: "--ssl --no-color --debug",
    options: {
      data: "-u|--username -p|--password --request-timeout",
      word: "-k|--keyspace",
      read: "-f|--file",
      load: "--cqlshrc",
    },
    flags: valued("-e|--execute", query(String.raw`\b(?:copy|source|capture)\s`)),
    operands: [{ use: "host" }, { use: "port" }],
    stdin: query(String.raw`\b(?:copy|source|capture)\s`),
  },
  {
    names: ["sqlcmd"],
    switches: "-E -C -N -b -W -I -e -G",
    options: { data: "-U -P -s -h -w -l -t -v", word: "-d", read: "-i", write: "-o" },
    flags: [
      ...valued("-S", { as: "host", match: String.raw`^(?:tcp:)?([^,\\]+)` }),
      ...valued("-Q -q", query(String.raw`!!|:(?:r|out|error)\s|xp_cmdshell`)),
    ],
    stdin: query(String.raw`!!|:(?:r|out|error)\s|xp_cmdshell`),
  },
];

function embedded(name: string, language: Uses): ProgramModel {
  return {
    names: [name],
    syntax: "single-dash",
    switches: `-append -ascii -bail -batch -box -column -csv -deserialize -echo -header|-headers -noheader -html
      -interactive -json -line -list -markdown -nofollow -quote -readonly -safe -stats -table -tabs -version -help
      -no-stdin`,
    options: { data: "-separator -newline -nullvalue -mmap -maxsize -vfs", "code-file": "-init -f" },
    flags: valued("-cmd -c -s", language),
    operands: [
      {
        use: [
          { as: "read", match: "^(?:file:)?([^?]+)", except: "^:memory:$" },
          { as: "write", match: "^(?:file:)?([^?]+)", except: "^:memory:$|[?&]mode=ro", unless: ["-readonly"] },
        ],
      },
      ...all(language),
    ],
    stdin: language,
  };
}

const MIGRATORS: readonly ProgramModel[] = [
  {
    names: ["prisma"],
    opaque: true,
    switches: "-f|--force --force-reset --accept-data-loss --stdin",
    options: { load: "--schema --config --file", data: "-n|--name", url: "--url" },
    operands: "word",
    stdin: { as: "query", when: ["--stdin"] },
  },
  ...each("drizzle-kit knex typeorm sequelize|sequelize-cli flyway liquibase dbmate goose sqlx diesel dbt", {
    ...OPEN,
    opaque: true,
  }),
];

export const DATABASES: readonly ProgramModel[] = [
  ...SERVERS,
  embedded("sqlite3", SQLITE_QUERY),
  embedded("duckdb", DUCKDB_QUERY),
  ...MIGRATORS,
];
