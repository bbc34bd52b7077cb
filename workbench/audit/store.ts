import { withCurrentStore } from "../../runtime/audit/store/import.js";
import type { Sqlite } from "../../runtime/audit/store/sqlite.js";
import { policycHome } from "../../runtime/home.js";
import { type ShowProgress, withProgress } from "../terminal/progress.js";

/** Brings the store up to date with the log, and then runs `work` on it. */
export const readStore = <Result>(
  work: (store: Sqlite, show: ShowProgress) => Result | Promise<Result>,
): Promise<Result> =>
  withProgress((show) => {
    const onProgress = (count: number): void => show(`imported ${count} events`);
    return withCurrentStore(policycHome(), (store) => work(store, show), { onProgress });
  });
