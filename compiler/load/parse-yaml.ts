import { isAlias, isMap, isScalar, isSeq, type ParsedNode, type YAMLError, type YAMLMap } from "yaml";
import { type Diagnostic, diagnose } from "../diagnostic.js";
import { placeOf, type SourceFile, type SourceSpan, textAt } from "../source/file.js";
import { type Scalar, SourceNode } from "../source/node.js";
import { badYaml, duplicateKey, tooLarge } from "./faults.js";
import { foreignSyntaxIn } from "./foreign-syntax.js";
import { CHARACTERS_A_VALUE, MAX_ALIASED_VALUES, MAX_DEPTH } from "./limits.js";
import { yamlDocuments } from "./yaml-documents.js";

const QUOTE_IT = "put the value in single quotes";
const HELP: Record<string, string> = {
  BAD_DQ_ESCAPE: "use single quotes, in which a backslash stands for itself",
  BAD_SCALAR_START: QUOTE_IT,
  BLOCK_AS_IMPLICIT_KEY: `if the value holds \`: \`, ${QUOTE_IT}; otherwise line the key up with those beside it`,
  TAB_AS_INDENT: "indent with spaces",
  TAG_RESOLVE_FAILED: `YAML reads a leading \`!\` as a tag: ${QUOTE_IT}`,
  MISSING_CHAR: "look for an unclosed quote or bracket here or above",
};
const GENERAL_HELP = "check the indentation, quotes and brackets here and on the line above";
/** Warnings that mean a value was read as something else. */
const MISREADINGS = ["TAG_RESOLVE_FAILED", "BAD_COLLECTION_TYPE"];

class PastLimit extends Error {
  constructor(
    message: string,
    readonly span: SourceSpan,
  ) {
    super(message);
  }
}

export interface ParsedFile {
  /** One for each document that is not empty. Undefined if the file cannot be read. */
  roots: SourceNode[] | undefined;
  diagnostics: Diagnostic[];
}

export function parseYaml(file: SourceFile): ParsedFile {
  const reader = new NodeReader(file);
  try {
    const documents = yamlDocuments(file.text, "core");
    const errors = documents.flatMap(({ errors, warnings }) => [
      ...errors,
      ...warnings.filter(({ code }) => MISREADINGS.includes(code)),
    ]);
    if (errors.length > 0) return { roots: undefined, diagnostics: syntaxErrors(file, errors) };
    const roots = documents.map(({ contents }) => reader.document(contents)).filter((root) => root.content !== null);
    return { roots: reader.misread ? undefined : roots, diagnostics: reader.diagnostics };
  } catch (error) {
    if (!(error instanceof PastLimit || error instanceof RangeError)) throw error;
    const { span, message } = error instanceof PastLimit ? error : { span: file.span(0), message: "it nests too deep" };
    const help = "share entries through `lists`, or divide the file";
    return { roots: undefined, diagnostics: [diagnose(tooLarge, { span, message, help })] };
  }
}

/** One fault upsets the parser for the rest of its line, so only the first on a line is kept. */
function syntaxErrors(file: SourceFile, errors: YAMLError[]): Diagnostic[] {
  const byLine = new Map<number, Diagnostic>();
  for (const { code, message, pos } of errors.sort((a, b) => a.pos[0] - b.pos[0])) {
    if (code === "RESOURCE_EXHAUSTION") throw new RangeError(message);
    const problem = { span: file.span(pos[0], pos[1]), message, help: HELP[code] ?? GENERAL_HELP };
    const { line } = file.position(pos[0]);
    if (!byLine.has(line)) byLine.set(line, diagnose(badYaml, problem));
  }
  const cause = foreignSyntaxIn(file);
  if (cause === undefined) return [...byLine.values()];
  // What follows a known cause is likely its echo.
  const known = diagnose(badYaml, cause);
  return [known, ...[...byLine.values()].filter(({ line }) => line < known.line)];
}

class NodeReader {
  readonly diagnostics: Diagnostic[] = [];
  misread = false;
  /** Null while the anchored value is still being read. */
  #anchors = new Map<string, { node: SourceNode; size: number } | null>();
  #values = 0;
  #aliased = 0;

  constructor(readonly file: SourceFile) {}

  document(contents: ParsedNode | null): SourceNode {
    this.#anchors.clear();
    return this.#read(contents, this.file.span(0), undefined, 0);
  }

  #read(yaml: ParsedNode | null, near: SourceSpan, keySpan: SourceSpan | undefined, depth: number): SourceNode {
    if (yaml === null) return new SourceNode(null, near, keySpan);
    const span = this.#spanOf(yaml);
    if (depth > MAX_DEPTH) throw new PastLimit(`values nest more than ${MAX_DEPTH} levels deep`, span);
    if (isAlias(yaml)) return this.#alias(yaml.source, span, keySpan);
    if (yaml.tag === "!") this.#fail(span, "YAML drops the `!` before this value", QUOTE_IT);

    const before = this.#values++;
    if (yaml.anchor) this.#anchors.set(yaml.anchor, null);
    let content: SourceNode["content"];
    if (isMap(yaml)) content = this.#entries(yaml, span, depth + 1);
    else if (isSeq(yaml)) content = yaml.items.map((item) => this.#read(item, span, undefined, depth + 1));
    else content = typeof yaml.value === "string" ? yaml.value.normalize("NFC") : (yaml.value as Scalar);
    if (typeof content === "string") this.#values += Math.floor(content.length / CHARACTERS_A_VALUE);
    const node = new SourceNode(content, span, keySpan);
    if (yaml.anchor) this.#anchors.set(yaml.anchor, { node, size: this.#values - before });
    return node;
  }

  #spanOf(yaml: ParsedNode): SourceSpan {
    let [start, end] = yaml.range;
    while (end > start && /\s/.test(this.file.text[end - 1] ?? "")) end--;
    return this.file.span(start, end);
  }

  #alias(name: string, span: SourceSpan, keySpan: SourceSpan | undefined): SourceNode {
    const anchored = this.#anchors.get(name);
    if (anchored === null) throw new PastLimit(`the alias *${name} holds itself`, span);
    if (anchored === undefined) {
      this.#fail(span, `YAML reads \`*${name}\` as an alias, and no anchor has that name`, `for a glob, ${QUOTE_IT}`);
      return new SourceNode(null, span, keySpan);
    }
    this.#values += anchored.size;
    this.#aliased += anchored.size;
    if (this.#aliased > MAX_ALIASED_VALUES) {
      throw new PastLimit(`aliases repeat more than ${MAX_ALIASED_VALUES} values`, span);
    }
    return new SourceNode(anchored.node.content, anchored.node.span, keySpan);
  }

  #entries(yaml: YAMLMap.Parsed, span: SourceSpan, depth: number): Map<string, SourceNode> {
    const entries = new Map<string, SourceNode>();
    const merged: SourceNode[] = [];
    for (const pair of yaml.items) {
      const key = this.#read(pair.key, span, undefined, depth);
      const value = this.#read(pair.value, key.span, key.span, depth);
      const name = typeof key.content === "string" ? key.content : textAt(key.span);
      const earlier = entries.get(name);
      if (key.content !== null && typeof key.content === "object") this.#fail(key.span, "a key must be text", QUOTE_IT);
      else if (name === "<<" && isScalar(pair.key)) merged.push(...(value.items.length > 0 ? value.items : [value]));
      else if (earlier === undefined) entries.set(name, value);
      else {
        const message = `\`${name}\` is already set at ${placeOf(earlier.headSpan)}`;
        const help = "join the two values, or remove one";
        this.diagnostics.push(diagnose(duplicateKey, { span: key.span, message, help }));
      }
    }
    for (const source of merged) {
      if (!source.isMap) this.#fail(source.headSpan, "`<<` merges maps only", "write `<<: *name`, for an anchored map");
      for (const [name, value] of source.entries) if (!entries.has(name)) entries.set(name, value);
    }
    return entries;
  }

  #fail(span: SourceSpan, message: string, help: string): void {
    this.misread = true;
    this.diagnostics.push(diagnose(badYaml, { span, message, help }));
  }
}
