import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { FORMATS } from "../../runtime/audit/query/formats.js";
import { withQuery } from "../../runtime/audit/query/read-only.js";
import { scratch } from "../support/cli.js";
import { audit, logCall, rows } from "./support.js";

const home = mkdtempSync(join(tmpdir(), "policyc-test-"));

beforeAll(async () => {
  const findings = [{ rule: "wipe", severity: "HIGH", action: "block", field: "writes", evidence: "/p" }];
  for (const call of ["risk 0.9", { command: "rm -r /p", decision: "block", findings }]) logCall(home, call);
  await audit(home);
  return () => rmSync(home, { recursive: true });
});

async function query(sql, format = "csv") {
  let text = "";
  await withQuery(home, sql, async (table) => {
    text = [...FORMATS[format](table)].join("");
  });
  return text;
}

test.each([
  ["SELECT command, rule FROM events JOIN findings USING (event_id)", "csv", "command,rule\nrm -r /p,wipe\n"],
  ["SELECT event_id, verdict FROM judge_audit", "table", "event_id  verdict\n--------  -------\ns:0       flagged\n"],
  ["/* ; */ with n as (select ';' as a) select a from n; -- ;", "json", '[\n{"a":";"}\n]\n'],
  ["SELECT 1 a, NULL a, 9007199254740993 b", "json", '[\n{"a":1,"a:2":null,"b":9007199254740993}\n]\n'],
  ["SELECT median(event_index) m, 'x' REGEXP 'x' r FROM main.events /* é */ ;;", "csv", "m,r\n0.5,1\n"],
  ["SELECT name FROM pragma_table_info('labels') LIMIT 1", "csv", "name\nevent_id\n"],
  ["SELECT 1 WHERE 0", "json", "[]\n"],
  ["SELECT '=1+1' a, -1 b, 'x,\"y\"' c", "csv", 'a,b,c\n\'=1+1,-1,"x,""y"""\n'],
  ["SELECT char(27) || '[2J' a", "table", "a\n---------\n\\u001b[2J\n"],
  ["SELECT CAST(x'ff' AS TEXT) a, x'ff' b, 'a' || char(0) || 'b' c", "csv", "a,b,c\n\uFFFD,ff,a\\u0000b\n"],
  ["SELECT '' a, x'' b, 1.5 c, 'writefile(' d", "json", '[\n{"a":"","b":"","c":1.5,"d":"writefile("}\n]\n'],
  ["VALUES (1), (3), (2) UNION SELECT 4 ORDER BY 1 DESC", "csv", "column1\n4\n3\n2\n1\n"],
  ["SELECT event_id FROM events ORDER BY event_index DESC -- last first", "csv", "event_id\ns:1\ns:0\n"],
])("%s, as %s", async (sql, format, text) => {
  expect(await query(sql, format)).toBe(text);
});

test.each([
  "DELETE FROM events",
  "DROP TABLE events",
  "SELECT 1; DELETE FROM events",
  "WITH x AS (SELECT 1) DELETE FROM events RETURNING *",
  "PRAGMA query_only = OFF",
  "ATTACH 'FILE' AS other",
  "VACUUM INTO 'FILE'",
  `SELECT "WriteFile"('FILE', 'x')`,
  "SELECT [writefile] /* */ ('FILE', 'x')",
  "SELECT $a('), writefile('FILE', 'x') --'",
  "SELECT 1) SELECT writefile('FILE', 'x') FROM (SELECT 1",
  "SELECT 1; SELECT writefile('FILE', 'x')",
  "WITH x AS MATERIALIZED (SELECT writefile('FILE', 'x') a) SELECT a FROM x",
  "SELECT 1 FROM events a JOIN events b ON writefile('FILE', 'x')",
  "SELECT sum(1) OVER w FROM events WINDOW w AS (ORDER BY writefile('FILE', 'x'))",
  "SELECT count(*) FILTER (WHERE writefile('FILE', 'x')) FROM events",
  "SELECT group_concat(ts ORDER BY writefile('FILE', 'x')) FROM events",
  "SELECT * FROM json_each(writefile('FILE', 'x'))",
  "SELECT 1 FROM events ORDER BY writefile('FILE', 'x')",
  "SELECT 1 FROM events LIMIT writefile('FILE', 'x')",
  "SELECT 1 UNION VALUES (2), (writefile('FILE', 'x'))",
  "SELECT sha3_query('SELECT write' || 'file(''FILE'', 1)')",
  "SELECT readfile('FILE')",
  "SELECT load_extension('FILE')",
  "SELECT name, data FROM fsdir('FILE')",
  "SELECT 1 WHERE 1 IN fsdir('FILE')",
  "WITH x AS (SELECT * FROM (fsdir('FILE'))) SELECT * FROM x",
  "SELECT * FROM sqlite_dbpage",
  "PRAGMA journal_mode = DELETE",
  "",
])("%j is refused", async (sql) => {
  const folder = scratch();
  await expect(query(sql.replace("FILE", join(folder, "made")))).rejects.toThrow(/read-only/);
  expect([(await rows(home, "SELECT 1 FROM events")).length, readdirSync(folder)]).toEqual([2, []]);
});

test("an error that quotes bytes which are not text is an error like any other", async () => {
  await expect(query("SELECT json_extract('{}', CAST(x'ff' AS TEXT))")).rejects.toThrow(/failed/);
});

test("a mistake points to the schema", async () => {
  await expect(query("SELECT * FROM calls")).rejects.toThrow(/no such table: calls.*--schema/);
});
