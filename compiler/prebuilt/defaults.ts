// What the package's build has worked out about the default policy. Each part is found by the text that it came from,
// so an edit to rules/ sets it aside.
import { existsSync, readFileSync } from "node:fs";
import { packagePath } from "../../runtime/package-root.js";
import type { TranslatedPattern } from "../regex/translate.js";
import type { SourceFile } from "../source/file.js";
import type { SourceNode } from "../source/node.js";
import { type PackedNode, unpack } from "./packed-node.js";

export const PARSED_DEFAULTS_FILE = "dist/parsed-defaults.json";

export interface ParsedDefaults {
  files: { text: string; roots: PackedNode[] }[];
  /** As a rule's patterns are translated. */
  patterns: TranslatedPattern[];
}

let parsed: ParsedDefaults | undefined;

function parsedDefaults(): ParsedDefaults {
  const path = packagePath(PARSED_DEFAULTS_FILE);
  return existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : { files: [], patterns: [] };
}

/** The documents of a file of the default policy, if it is as the package's build saw it. */
export function prebuiltRoots(file: SourceFile): SourceNode[] | undefined {
  parsed ??= parsedDefaults();
  return parsed.files.find(({ text }) => text === file.text)?.roots.map((root) => unpack(root, file));
}

/** Finds nothing until `prebuiltRoots` has read the file. */
export const prebuiltTranslation = (pattern: string): TranslatedPattern | undefined =>
  parsed?.patterns.find(({ text }) => text === pattern);
