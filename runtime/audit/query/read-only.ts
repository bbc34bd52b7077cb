import { messageOf, UserError } from "../../user-error.js";
import { storePath } from "../store/open.js";
import { isSqliteError, Sqlite, type Table } from "../store/sqlite.js";

const VIEW = '"policyc query"';
const CREATE_VIEW = `CREATE VIEW ${VIEW} AS `;
const COMMENTS = /--[^\n]*|\/\*[\s\S]*?(?:\*\/|$)/g;

const refusal = (what: string): UserError => new UserError(`query is read-only, and runs one SELECT: ${what}`);

/**
 * A read-only connection still allows ATTACH, VACUUM INTO and libsql's file functions, such as writefile(). A view
 * does not: it holds one SELECT, in which SQLite refuses every function and table that reaches past the database.
 * So `sql` is compiled as a view in an empty copy of the store, and only the text that SQLite kept is ever run.
 */
async function selectIn(sql: string, store: Sqlite): Promise<string> {
  const copy = await Sqlite.inMemory();
  try {
    const definitions = "SELECT sql FROM sqlite_schema WHERE name NOT GLOB 'sqlite_*' ORDER BY rowid";
    for (const definition of store.all<{ sql: string }>(definitions)) copy.run(definition.sql);
    copy.run(CREATE_VIEW + sql);
    copy.compile(`SELECT * FROM ${VIEW}`);
    const select = copy.all<{ sql: string }>(definitions).at(-1)?.sql.slice(CREATE_VIEW.length) ?? "";
    if (/[^\s;]/.test(sql.slice(select.length).replace(COMMENTS, ""))) throw refusal("give one statement at a time");
    return select;
  } catch (error) {
    if (!isSqliteError(error) || messageOf(error).startsWith("no such")) throw error;
    throw refusal(messageOf(error));
  } finally {
    copy.close();
  }
}

export async function withQuery(home: string, sql: string, use: (table: Table) => Promise<void>): Promise<void> {
  const store = await Sqlite.open(storePath(home), { readOnly: true });
  try {
    store.exec("PRAGMA query_only = ON; PRAGMA temp_store = MEMORY");
    await use(store.table(await selectIn(sql, store)));
  } catch (error) {
    if (!isSqliteError(error)) throw error;
    const message = messageOf(error).replace("no such table: main.", "no such table: ");
    const help = /^no such (?:table|column)/.test(message) ? " (`policyc query --schema` shows them)" : "";
    throw new UserError(`the query failed: ${message}${help}`);
  } finally {
    store.close();
  }
}

export const schemaOf = (store: Sqlite): string =>
  store
    .all<{ sql: string }>("SELECT sql FROM sqlite_schema WHERE type = 'table' ORDER BY rowid")
    .map(({ sql }) => `${sql};\n`)
    .join("\n");
