import { homedir, userInfo } from "node:os";
import { resolve } from "node:path";
import { attempt } from "./attempt.js";
import { type Caller, homeFor } from "./caller.js";

/** For commands, and as the library's default. Nothing beneath `answerHook` may call this. */
export function thisProcess(): Caller {
  const { env, pid } = process;
  const userHome = resolve(homedir());
  return {
    env,
    pid,
    user: () => attempt(() => userInfo().username),
    cwd: attempt(() => process.cwd()),
    userHome,
    home: homeFor(env, userHome),
  };
}
