import type { TaskFile } from "./files.js";
import { CannotFollow, type Project } from "./runner.js";

/** Says whether a condition holds that cannot be worked out. The same key always gets the same answer. */
export type Choose = (key: string) => boolean;

const MAX_READINGS = 8;

/** Calls `read` for each way in which a file's unknown conditions may turn out. What is left untried is doubt. */
export function eachWay(project: Project, { path, text }: TaskFile, read: (choose: Choose) => void): void {
  const ways = [{ settled: new Map<string, boolean>(), otherwise: false }];
  let isWhole = true;
  for (const { settled, otherwise } of ways) {
    const answers = new Map(settled);
    const choose: Choose = (key) => {
      if (!answers.has(key)) {
        isWhole &&= ways.length < MAX_READINGS;
        // Its later conditions go the same way as this one, so that the first readings differ most.
        if (ways.length < MAX_READINGS)
          ways.push({ settled: new Map(answers).set(key, !otherwise), otherwise: !otherwise });
        answers.set(key, otherwise);
      }
      return answers.get(key) === true;
    };
    try {
      read(choose);
    } catch (error) {
      if (!(error instanceof CannotFollow)) throw error;
      isWhole = false;
      break;
    }
  }
  if (!isWhole) project.doubt({ file: path, line: 1 }, text);
}
