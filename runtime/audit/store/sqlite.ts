// The only file that knows libsql, and its traps.

import { closeSync, mkdirSync, openSync } from "node:fs";
import { dirname } from "node:path";
import { pathToFileURL } from "node:url";
import type Libsql from "libsql";
import { cached } from "../../engine/memo.js";
import { fieldsOf } from "../../json-fields.js";
import { messageOf, UserError } from "../../user-error.js";

export type Parameter = string | number | boolean | null | undefined;
export type Cell = string | number | bigint | null;

export interface Table {
  columns: string[];
  rows: Iterable<Cell[]>;
}

const BUSY_MS = 60_000;

/** libsql aborts the process on a bound boolean, and reads text back only up to a NUL. */
function bindable(value: Parameter): string | number | null {
  if (typeof value === "boolean") return Number(value);
  if (typeof value === "string") return value.includes("\0") ? value.replaceAll("\0", "\uFFFD") : value;
  return typeof value === "number" ? value : null;
}

function* decoded(rows: Iterable<(Cell | Uint8Array)[]>): Iterable<Cell[]> {
  for (const row of rows) yield row.map((cell) => (cell instanceof Uint8Array ? Buffer.from(cell).toString() : cell));
}

export const isSqliteError = (error: unknown): error is { code: string } =>
  String(fieldsOf(error).code).startsWith("SQLITE_");

export const isBusy = (error: unknown): boolean => /database is locked/.test(messageOf(error));

async function loadLibsql(): Promise<typeof Libsql> {
  const { default: Database } = await import("libsql").catch((error) => {
    throw new UserError(
      `cannot load SQLite (${messageOf(error)}): install policyc again, with its optional dependencies`,
    );
  });
  return Database;
}

export class Sqlite {
  private readonly statements = new Map<string, Libsql.Statement>();

  private constructor(private readonly database: Libsql.Database) {}

  static async open(path: string, { readOnly = false, busyMs = BUSY_MS } = {}): Promise<Sqlite> {
    const Database = await loadLibsql();
    try {
      if (!readOnly) createPrivately(path);
      // libsql ignores its `readonly` option, but passes a URI on.
      return new Sqlite(new Database(readOnly ? `${pathToFileURL(path).href}?mode=ro` : path, { timeout: busyMs }));
    } catch (error) {
      throw new UserError(`cannot open ${path}: ${messageOf(error)}`);
    }
  }

  static async inMemory(): Promise<Sqlite> {
    return new Sqlite(new (await loadLibsql())(":memory:"));
  }

  exec(sql: string): void {
    this.database.exec(sql);
  }

  /** Runs the first statement in `sql`, and no other. Gives the number of rows changed. */
  run(sql: string, ...parameters: Parameter[]): number {
    return this.prepared(sql).run(parameters.map(bindable)).changes;
  }

  /** Throws where SQLite would not run `sql`, and runs nothing. */
  compile(sql: string): void {
    this.database.prepare(sql);
  }

  all<Row>(sql: string, ...parameters: Parameter[]): Row[] {
    return this.prepared(sql).all(parameters.map(bindable)) as Row[];
  }

  first<Row>(sql: string, ...parameters: Parameter[]): Row | undefined {
    return this.all<Row>(sql, ...parameters)[0];
  }

  /** For results of any size. */
  each<Row>(sql: string, ...parameters: Parameter[]): Iterable<Row> {
    return this.database.prepare(sql).iterate(parameters.map(bindable)) as Iterable<Row>;
  }

  /** A SELECT's rows, with integers exact and blobs in hex. Columns of the same name stay apart. */
  table(select: string): Table {
    const columns = this.database
      .prepare(select)
      .columns()
      .map(({ name }) => name);
    const names = columns.map((_, at) => `c${at}`);
    // libsql aborts the process on text that is not UTF-8, and cuts it at a NUL, so text comes out as bytes.
    const cells = names.map(
      (name) =>
        `CASE typeof(${name}) WHEN 'text' THEN CAST(${name} AS BLOB) WHEN 'blob' THEN lower(hex(${name})) ELSE ${name} END`,
    );
    // The OFFSET keeps SQLite from merging the queries, which would compute a cell anew for each mention.
    const statement = this.database.prepare(
      `WITH "policyc rows"(${names}) AS (SELECT * FROM (${select}\n) LIMIT -1 OFFSET 0) SELECT ${cells} FROM "policyc rows"`,
    );
    return { columns, rows: decoded(statement.raw(true).safeIntegers(true).iterate([]) as Iterable<Cell[]>) };
  }

  transaction<Result>(work: () => Result): Result {
    this.exec("BEGIN IMMEDIATE");
    try {
      const result = work();
      this.exec("COMMIT");
      return result;
    } catch (error) {
      if (this.database.inTransaction) this.exec("ROLLBACK");
      throw error;
    }
  }

  close(): void {
    this.statements.clear();
    this.database.close();
  }

  private prepared(sql: string): Libsql.Statement {
    return cached(this.statements, sql, () => this.database.prepare(sql));
  }
}

/** SQLite gives its side files the same mode. An existing file is not opened: closing it would drop this process's locks. */
function createPrivately(path: string): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  try {
    closeSync(openSync(path, "wx", 0o600));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
  }
}
