import { fileURLToPath } from "node:url";
import type { TextDocument } from "vscode-languageserver-textdocument";
import type { SourceFile } from "../../compiler/source/file.js";
import { attempt } from "../../runtime/attempt.js";
import { cached } from "../../runtime/engine/memo.js";
import { Analysis } from "./analysis.js";
import type { Projects } from "./projects.js";

export interface OpenFile {
  document: TextDocument;
  path: string;
  analysis: Analysis;
  /** Undefined if its layers cannot be loaded. */
  source: SourceFile | undefined;
}

/** The open files that belong to a policy. Those of one policy share an analysis, which lasts until its text changes. */
export class OpenFiles {
  byUri = new Map<string, OpenFile>();
  #analyses = new Map<string, Analysis>();

  constructor(readonly projects: Projects) {}

  update(documents: readonly TextDocument[]): void {
    const local = documents.flatMap((document) => {
      const path = attempt(() => fileURLToPath(document.uri));
      return path === undefined ? [] : { document, path };
    });
    const buffers = Object.fromEntries(local.map(({ document, path }) => [path, document.getText()]));
    const [tried, used] = [new Map<string, Analysis>(), new Map<string, Analysis>()];
    const byUri = new Map<string, OpenFile>();

    for (const { document, path } of local) {
      for (const { isSure, ...project } of this.projects.candidatesFor(path, document.getText())) {
        const key = JSON.stringify(project);
        const analysis = cached(tried, key, () => {
          const [earlier, fresh] = [this.#analyses.get(key), new Analysis({ ...project, buffers })];
          return earlier?.hasSameText(fresh) ? earlier : fresh;
        });
        const source = analysis.fileAt(path);
        if (source === undefined && !(isSure && analysis.checked === undefined)) continue;
        byUri.set(document.uri, { document, path, analysis, source });
        used.set(key, analysis);
        break;
      }
    }
    for (const [key, earlier] of this.#analyses) if (used.get(key) !== earlier) earlier.drop();
    // A layer may have been moved or deleted.
    if ([...used.values()].some(({ checked }) => checked === undefined)) this.projects.forget();
    [this.#analyses, this.byUri] = [used, byUri];
  }
}
