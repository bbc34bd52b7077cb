import { importLog } from "../../runtime/audit/store/import.js";
import { withStore } from "../../runtime/audit/store/open.js";
import type { Sqlite } from "../../runtime/audit/store/sqlite.js";
import { policycHome } from "../../runtime/home.js";
import { type ShowProgress, withProgress } from "../terminal/progress.js";

/** Brings the store up to date with the log, and then runs `work` on it. */
export const readStore = <Result>(
  work: (store: Sqlite, show: ShowProgress) => Result | Promise<Result>,
): Promise<Result> =>
  withProgress((show) =>
    withStore(policycHome(), async (store) => {
      await importLog(store, policycHome(), { onProgress: (count) => show(`imported ${count} events`) });
      return work(store, show);
    }),
  );
