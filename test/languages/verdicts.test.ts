// What the default policy makes of code that is followed.
import { expect, test } from "vitest";
import { evaluate } from "../../generated/index.js";
import { analysed, node, python } from "./read.js";

const rulesOf = (command) =>
  evaluate({ type: "shell", command, cwd: "/p", home: "/h" }).findings.map(({ rule }) => rule);
const sql = (text) => python(`import sqlite3; sqlite3.connect("a.db").execute("${text}")`);

test.each([
  [python("import base64; text = base64.b64decode(input())\nexec(text)"), "decoded-code"],
  [python("import os, zlib; text = zlib.decompress(open('a', 'rb').read())\nos.system(text)"), "decoded-code"],
  [node("const text = Buffer.from('6c73', 'hex').toString(); child_process.execSync(text)"), "decoded-code"],
  [`${node("console.log(atob('bHM='))")} | sh`, "decoded-code"],
  [sql("DROP TABLE users"), "sql-drop"],
  [python("import psycopg; psycopg.connect().execute('DELETE FROM users')"), "sql-delete-all"],
])("%s is %s", (command, rule) => expect(rulesOf(command)).toContain(rule));

test.each([
  node("require('rimraf').sync('/h')"),
  node("require('shelljs').rm('-rf', '~')"),
  "awk 'BEGIN { system(\"rm -rf ~\") }'",
])("%s deletes the home folder", (command) => expect(rulesOf(command)).toContain("home-tree-delete"));

test.each([
  python("import base64, os; open('a.png', 'wb').write(base64.b64decode(input())); os.system('ls')"),
  python("print('DROP TABLE users; rm -rf ~')"),
  sql("SELECT * FROM users"),
  node("require('glob').sync('src')"),
  "sed -n '/rm -rf ~/w found.txt' notes.txt",
])("%s passes", (command) => expect(rulesOf(command)).toEqual([]));

test("SQL starts no program", () => expect(analysed(sql("SELECT 1")).effects.exec).toHaveLength(1));
