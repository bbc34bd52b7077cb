import {
  type ClientCapabilities,
  createConnection,
  DidChangeWatchedFilesNotification,
  type ServerCapabilities,
  TextDocumentSyncKind,
  TextDocuments,
} from "vscode-languageserver/node.js";
import { TextDocument } from "vscode-languageserver-textdocument";
import { packageManifest } from "../../runtime/package-root.js";
import { messageOf } from "../../runtime/user-error.js";
import type { Analysis } from "./analysis.js";
import { complete, definitions, hover } from "./assist.js";
import { DeepChecks } from "./deep-checks.js";
import { diagnosticsOf, fixesOf, hintsOf } from "./findings.js";
import { type OpenFile, OpenFiles } from "./open-files.js";
import { Projects, type ServerOptions } from "./projects.js";

/** Lets changes that arrive together, as from a paste or a macro, be checked once. */
const GATHER_MS = 5;

const CAPABILITIES: ServerCapabilities = {
  textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
  codeActionProvider: { codeActionKinds: ["quickfix"] },
  completionProvider: { triggerCharacters: ["$", "-"] },
  hoverProvider: true,
  definitionProvider: true,
  inlayHintProvider: true,
};

/** Serves until the editor says `exit`, or closes standard input. */
export function serve(options: ServerOptions): void {
  const connection = createConnection(process.stdin, process.stdout);
  const documents = new TextDocuments(TextDocument);
  const projects = new Projects(options);
  const files = new OpenFiles(projects);
  const checks = new DeepChecks();
  let client: ClientCapabilities["workspace"];
  let pending: NodeJS.Timeout | undefined;

  const log = (error: unknown): void => connection.console.error(messageOf(error));

  function publish(only?: Analysis): void {
    // They would be placed in a text that has changed since.
    if (pending) return;
    for (const [uri, open] of files.byUri) {
      if (only && open.analysis !== only) continue;
      connection.sendDiagnostics({ uri, version: open.document.version, diagnostics: diagnosticsOf(open) }).catch(log);
    }
  }

  function refresh(): void {
    clearTimeout(pending);
    pending = undefined;
    const before = [...files.byUri.keys()];
    try {
      files.update(documents.all());
    } catch (error) {
      files.byUri.clear();
      connection.window.showErrorMessage(`policyc: ${messageOf(error)}`);
    }
    for (const uri of before)
      if (!files.byUri.has(uri)) connection.sendDiagnostics({ uri, diagnostics: [] }).catch(log);
    publish();
    for (const { analysis } of files.byUri.values()) analysis.deepen(checks, () => publish(analysis));
    // An edit to one file can change the verdicts in another.
    if (client?.inlayHint?.refreshSupport) connection.languages.inlayHint.refresh().catch(log);
  }

  function changed(): void {
    pending ??= setTimeout(refresh, GATHER_MS);
  }

  /** A handler of requests about a policy file as it is now. Other files get no answer. */
  const about =
    <Params extends { textDocument: { uri: string } }, Result>(answer: (open: OpenFile, params: Params) => Result) =>
    (params: Params): Result | null => {
      if (pending) refresh();
      const open = files.byUri.get(params.textDocument.uri);
      return open ? answer(open, params) : null;
    };

  const documentAt = (path: string): TextDocument | undefined =>
    [...files.byUri.values()].find(({ source }) => source?.path === path)?.document;

  connection.onInitialize(({ capabilities }) => {
    client = capabilities.workspace;
    return { capabilities: CAPABILITIES, serverInfo: { name: "policyc", version: packageManifest().version } };
  });
  connection.onInitialized(() => {
    if (!client?.didChangeWatchedFiles?.dynamicRegistration) return;
    const watchers = [{ globPattern: "**/*.{yaml,yml,json}" }];
    connection.client.register(DidChangeWatchedFilesNotification.type, { watchers }).catch(log);
  });
  connection.onDidChangeWatchedFiles(changed);
  documents.onDidOpen(() => projects.forget());
  documents.onDidChangeContent(changed);
  documents.onDidSave(changed);
  documents.onDidClose(changed);

  connection.onCodeAction(about((open, { range }) => fixesOf(open, range, !!client?.workspaceEdit?.documentChanges)));
  connection.onCompletion(about((open, { position }) => complete(open, position)));
  connection.onHover(about((open, { position }) => hover(open, position)));
  connection.onDefinition(about((open, { position }) => definitions(open, position, documentAt)));
  connection.languages.inlayHint.on(about((open, { range }) => hintsOf(open, range)));

  process.on("exit", () => checks.stop());
  for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"]) process.on(signal, () => process.exit());
  documents.listen(connection);
  connection.listen();
}
