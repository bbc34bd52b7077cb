// Completion, hover and definitions.
import { dirname, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { CompletionItem, Hover, Location, MarkupContent, Position } from "vscode-languageserver";
import type { TextDocument } from "vscode-languageserver-textdocument";
import { givenLayers } from "../../compiler/load/given-layers.js";
import { loadSources } from "../../compiler/load/sources.js";
import { attempt } from "../../runtime/attempt.js";
import { bufferReader } from "./buffers.js";
import { printableLines } from "./findings.js";
import type { OpenFile } from "./open-files.js";
import { markLength, rangeOf } from "./positions.js";
import { type Surroundings, surroundingsOf } from "./surroundings.js";
import { lists, rules } from "./terms/names.js";
import { programs } from "./terms/programs.js";
import { keys, values } from "./terms/schema.js";
import { keysTo, type Term, type Vocabulary } from "./terms/term.js";

const VOCABULARIES: readonly Vocabulary[] = [keys, values, programs, lists, rules];
const NEEDS_NO_QUOTES = /^(?!-$)[$\w-][\w.*/+=-]*$/;

/** Never Markdown, in which a rule's text could load an image or hide a link. */
const plain = (text: string): MarkupContent => ({ kind: "plaintext", value: printableLines(text) });

const look = (open: OpenFile, position: Position, isTyping = false): Surroundings | undefined =>
  surroundingsOf(open, Math.max(0, open.document.offsetAt(position) - markLength(open.document)), isTyping);

function termsAt(here: Surroundings): Map<string, Term> {
  const terms = new Map<string, Term>();
  for (const term of VOCABULARIES.flatMap((vocabulary) => vocabulary(here))) {
    if (!terms.has(term.name)) terms.set(term.name, term);
  }
  return terms;
}

export function complete(open: OpenFile, position: Position): CompletionItem[] {
  // A lone dash starts an entry of a list, not a flag.
  if (open.document.getText({ start: { ...position, character: 0 }, end: position }).trimStart() === "-") return [];
  const here = look(open, position, true);
  if (here === undefined) return [];
  const range = rangeOf(here.source.span(here.start, here.end), open.document);
  return Array.from(termsAt(here).values(), ({ name, kind, isKey, about }) => {
    const word = here.isQuoted || NEEDS_NO_QUOTES.test(name) ? name : JSON.stringify(name);
    const newText = isKey && !here.hasColon && !here.isQuoted ? `${word}: ` : word;
    const text = about();
    return { label: name, kind, textEdit: { range, newText }, ...(text && { documentation: plain(text) }) };
  });
}

export function hover(open: OpenFile, position: Position): Hover | null {
  const here = look(open, position);
  const text = here && termsAt(here).get(here.word)?.about();
  return text ? { contents: plain(text), range: rangeOf(here.source.span(here.start, here.end), open.document) } : null;
}

export function definitions(open: OpenFile, position: Position, documentAt: DocumentAt): Location[] {
  const here = look(open, position);
  if (here === undefined) return [];
  const uriOf = (path: string): string => documentAt(path)?.uri ?? pathToFileURL(path).href;
  if (!here.isKey && keysTo(here).join(".") === "include") {
    const reader = bufferReader(open.analysis.job.buffers);
    const layers = givenLayers([resolve(dirname(here.source.path), here.word)], { defaults: false });
    const loaded = attempt(() => loadSources(layers, { reader }));
    const indirect = new Set(loaded?.layers[0]?.documents.flatMap(({ included, file }) => (included ? file : [])));
    const files = loaded?.files.filter((file) => !indirect.has(file)) ?? [];
    return files.map((file) => ({ uri: uriOf(file.path), range: rangeOf(file.span(0), undefined) }));
  }
  const span = termsAt(here).get(here.word)?.definition;
  return span ? [{ uri: uriOf(span.file.path), range: rangeOf(span, documentAt(span.file.path)) }] : [];
}

type DocumentAt = (path: string) => TextDocument | undefined;
