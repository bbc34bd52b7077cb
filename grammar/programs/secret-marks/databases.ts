import type { SecretMarks } from "../secret-mark.js";
import { AFTER_USER, CAPITAL_P, INPUT, SHORT_P, secretSetting } from "./shorthand.js";

/** Where `mysql` is only a name, as of an image, these are a port and find's tests. */
const NO_PASSWORD = String.raw`^(?:[\d.]+:\d+|rint[0f]?|rune|ath|erm)$`;

export const DATABASE_MARKS: SecretMarks = {
  "mysql* mariadb* mycli mydumper myloader xtrabackup": [{ flags: "-p", attached: true, except: NO_PASSWORD }],
  // After a space it is the database's name, but one that looks like a password was meant for one.
  "mysql mariadb mysqldump": [{ after: "^-p$", match: String.raw`^(?=.*\d)[^_]{10,}$` }],
  "mysqladmin mariadb-admin": [{ after: "^password$" }],
  "mycli mydumper myloader": [SHORT_P],
  "psql createuser pg_dump": [{ stdin: true, when: ["-W", "--password", "-P", "--pwprompt"], except: String.raw`\s` }],
  "mongo mongosh mongodump mongorestore mongoexport mongoimport mongostat mongotop mongofiles": [SHORT_P],
  "redis-cli valkey-cli keydb-cli redis-benchmark": [
    { flags: "-a" },
    secretSetting("set"),
    { subcommand: "auth", operands: -1 },
    { subcommand: "hello|migrate", operands: -1, except: String.raw`^\d+$` },
    { subcommand: "acl setuser", operands: 2, match: "^[<>](.+)" },
  ],
  "redis-cli valkey-cli keydb-cli nc ncat netcat telnet": [
    { stdin: true, operands: 1, match: String.raw`^(?:auth (?:\S+ )?|pass )(\S+)\s*$` },
  ],
  "sqlcmd bcp osql isql tsql mssql-cli": [CAPITAL_P],
  "sqlplus sql rman expdp impdp exp imp sqlldr": [
    { operands: 1, match: String.raw`^(?:\w+=)?[\w#$]+/([^@/\s]+)(?:@|$| as )`, except: String.raw`\.\w{1,4}$` },
  ],
  db2: [{ after: "^using$" }],
  "cqlsh cypher-shell influx couchbase-cli cbq hdbsql beeline rabbitmqadmin arangosh": [SHORT_P],
  nodetool: [{ flags: "-pw" }],
  vsql: [{ flags: "-w" }],
  influx: [{ flags: "-t -password" }],
  "neo4j-admin": [{ after: "^set-initial-password$" }],
  etcdctl: [
    secretSetting("put"),
    { flags: "--user", match: AFTER_USER },
    { subcommand: "user add", operands: 1, match: AFTER_USER },
  ],
  rabbitmqctl: [{ subcommand: "add_user|change_password|authenticate_user", operands: 2, stdin: true }],
  "elasticsearch-keystore kibana-keystore": [INPUT],
  "elasticsearch-users": [SHORT_P],
  mc: [
    { subcommand: "alias set", operands: 4 },
    { subcommand: "admin user add", operands: 3 },
  ],
};
