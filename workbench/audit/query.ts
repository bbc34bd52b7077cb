import { FORMATS, type Format } from "../../runtime/audit/query/formats.js";
import { schemaOf, withQuery } from "../../runtime/audit/query/read-only.js";
import { policycHome } from "../../runtime/home.js";
import { UserError } from "../../runtime/user-error.js";
import { write } from "../terminal/output.js";
import { readStore } from "./store.js";

export async function query(sql: string | undefined, flags: { format: Format; schema?: boolean }): Promise<void> {
  if ((sql === undefined) === !flags.schema) {
    throw new UserError("give either a statement, as in `policyc query 'SELECT * FROM events'`, or --schema");
  }
  const schema = await readStore(schemaOf);
  if (sql === undefined) return write(schema);
  await withQuery(policycHome(), sql, async (table) => {
    for (const text of FORMATS[flags.format](table)) await write(text);
  });
}
