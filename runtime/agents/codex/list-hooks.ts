import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { type Fields, fieldsOf, itemsOf, parseFields } from "../../json-fields.js";
import type { Site } from "../common/site.js";

/** What Codex says of the hooks for a folder: `hooks`, `warnings` and `errors`. It starts no session. */
export function listHooks({ cwd, env, timeoutMs }: Site): Promise<Fields> {
  const server = spawn("codex", ["app-server"], { stdio: "pipe", env });
  const send = (message: object): boolean => server.stdin.write(`${JSON.stringify(message)}\n`);
  const answer = new Promise<Fields>((resolve, reject) => {
    const fail = (cause: unknown): void => reject(new Error(String(cause)));
    let complaint = "";
    server.stderr.on("data", (text) => {
      complaint = String(text).trim().slice(-300);
    });
    server.stdin.on("error", () => {});
    server.on("error", (error: NodeJS.ErrnoException) =>
      fail(error.code === "ENOENT" ? "`codex` is not on the PATH" : error.message),
    );
    server.on("close", () => fail(complaint || "it ended without an answer"));
    setTimeout(fail, timeoutMs, "it did not answer in time").unref();

    send({ id: 1, method: "initialize", params: { clientInfo: { name: "policyc", version: "1" } } });
    createInterface({ input: server.stdout }).on("line", (line) => {
      const { id, result, error } = parseFields(line) ?? {};
      if (error) fail(String(fieldsOf(error).message).slice(0, 300));
      else if (id === 2) resolve(itemsOf(fieldsOf(result).data)[0] ?? {});
      else if (id === 1) {
        send({ method: "initialized" });
        send({ id: 2, method: "hooks/list", params: { cwds: [cwd] } });
      }
    });
  });
  // Not SIGKILL, which npm's launcher could not pass on to the real program.
  return answer.finally(() => {
    for (const stream of server.stdio) stream?.destroy();
    server.kill();
    server.unref();
  });
}
