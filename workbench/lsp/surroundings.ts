import { examine } from "../../compiler/examine.js";
import { givenLayers } from "../../compiler/load/given-layers.js";
import { parseYaml } from "../../compiler/load/parse-yaml.js";
import type { PolicyReader } from "../../compiler/load/reader.js";
import type { Scope } from "../../compiler/merge/scope.js";
import { SourceFile } from "../../compiler/source/file.js";
import { attempt } from "../../runtime/attempt.js";
import { bufferReader } from "./buffers.js";
import { type Cursor, cursorAt } from "./cursor.js";
import type { OpenFile } from "./open-files.js";
import { markLength } from "./positions.js";

/** The word under the cursor, and the policy as its layer sees it. */
export interface Surroundings extends Cursor {
  source: SourceFile;
  scope: Scope;
}

/** YAML finds an open quote or bracket only a line or two later. */
const LINES_BACK = [0, 1, 2];

/** Text that is not YAML, with the line at fault made blank, so that the rest still defines what it does, in its place. */
function mended(source: SourceFile, offset: number): string | undefined {
  const { roots, diagnostics } = parseYaml(source);
  if (roots !== undefined) return undefined;
  const lines = source.text.split(/(?<=\n|\r(?!\n))/);
  const without = (line: number): string =>
    lines.map((text, at) => (at + 1 === line ? text.replace(/[^\r\n]/g, " ") : text)).join("");
  return [source.position(offset).line, ...LINES_BACK.map((back) => (diagnostics[0]?.line ?? 0) - back)]
    .map(without)
    .find((text) => parseYaml(new SourceFile(source.name, source.path, text)).roots !== undefined);
}

function scopesOf({ analysis, path }: OpenFile, source: SourceFile, offset: number): Scope[] {
  const { layers, cwd, buffers } = analysis.job;
  const text = analysis.checked?.sources.complete ? undefined : mended(source, offset);
  const reader = (text: string): PolicyReader => bufferReader({ ...buffers, [path]: text });
  const reread = text === undefined ? undefined : attempt(() => examine(layers, [], { cwd, reader: reader(text) }));
  // The first file of a policy is empty at first, and does not load.
  return (reread?.checked ?? analysis.checked ?? examine(givenLayers([]), []).checked).scopes;
}

export function surroundingsOf(open: OpenFile, offset: number, isTyping: boolean): Surroundings | undefined {
  const { document, path } = open;
  const source = open.source ?? new SourceFile(path, path, document.getText().slice(markLength(document)));
  const cursor = attempt(() => cursorAt(source.text, offset, isTyping));
  if (cursor === undefined) return undefined;

  const scopes = scopesOf(open, source, offset);
  const holdsFile = ({ state }: Scope): boolean => state.layer.documents.some(({ file }) => file.path === source.path);
  // An empty file is in no layer's documents. The layers that are trusted end with its own.
  const scope = scopes.find(holdsFile) ?? scopes.findLast(({ state }) => state.layer.trusted);
  return scope && { ...cursor, source, scope };
}
