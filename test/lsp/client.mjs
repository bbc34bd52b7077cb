// A small editor, for the tests and the benchmark.
import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { createMessageConnection } from "vscode-languageserver/node.js";

const CLI = fileURLToPath(new URL("../../dist/cli.js", import.meta.url));

export async function startEditor({ cwd, home, args = [], capabilities = {} }) {
  const options = { cwd, env: { HOME: home }, stdio: ["pipe", "pipe", "inherit"] };
  const server = spawn(process.execPath, [CLI, "lsp", ...args], options);
  const ended = once(server, "exit");
  const connection = createMessageConnection(server.stdout, server.stdin);
  const [versions, published, events] = [new Map(), [], new EventEmitter()];
  const uriOf = (name) => pathToFileURL(join(cwd, name)).href;
  connection.onNotification("textDocument/publishDiagnostics", (params) => {
    published.push(params);
    events.emit("published");
  });
  connection.listen();
  await connection.sendRequest("initialize", { processId: process.pid, rootUri: uriOf("."), capabilities });
  await connection.sendNotification("initialized", {});

  return {
    uriOf,
    published,
    /** Opens the file with this text, or replaces its text. */
    type(name, text) {
      const [uri, version] = [uriOf(name), (versions.get(name) ?? 0) + 1];
      versions.set(name, version);
      const [method, params] =
        version === 1
          ? ["didOpen", { textDocument: { uri, version, languageId: "yaml", text } }]
          : ["didChange", { textDocument: { uri, version }, contentChanges: [{ text }] }];
      return connection.sendNotification(`textDocument/${method}`, params);
    },
    close(name) {
      versions.delete(name);
      return connection.sendNotification("textDocument/didClose", { textDocument: { uri: uriOf(name) } });
    },
    /** The diagnostics of the file's present text, as soon as they fit. */
    async diagnostics(name, fit = () => true) {
      for (;;) {
        const last = published.findLast(({ uri }) => uri === uriOf(name));
        if (last && last.version === versions.get(name) && fit(last.diagnostics)) return last.diagnostics;
        await once(events, "published");
      }
    },
    ask: (method, name, params) =>
      connection.sendRequest(`textDocument/${method}`, { textDocument: { uri: uriOf(name) }, ...params }),
    /** Gives the server's exit code. */
    async quit() {
      await connection.sendRequest("shutdown");
      await connection.sendNotification("exit");
      const [code] = await ended;
      connection.dispose();
      return code;
    },
  };
}
