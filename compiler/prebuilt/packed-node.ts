import type { SourceFile } from "../source/file.js";
import { type Scalar, SourceNode } from "../source/node.js";

type PackedContent = Scalar | PackedNode[] | { entries: [key: string, node: PackedNode][] };

/** A `SourceNode` as JSON. */
export type PackedNode = [content: PackedContent, start: number, end: number, keyStart?: number, keyEnd?: number];

export function pack(node: SourceNode): PackedNode {
  const { span, keySpan } = node;
  const placed = [packContent(node), span.start, span.end] as const;
  return keySpan ? [...placed, keySpan.start, keySpan.end] : [...placed];
}

function packContent({ content }: SourceNode): PackedContent {
  if (content instanceof Map) return { entries: Array.from(content, ([key, node]) => [key, pack(node)]) };
  return Array.isArray(content) ? content.map(pack) : content;
}

export function unpack([content, start, end, keyStart, keyEnd]: PackedNode, file: SourceFile): SourceNode {
  const keySpan = keyStart === undefined ? undefined : file.span(keyStart, keyEnd);
  return new SourceNode(unpackContent(content, file), file.span(start, end), keySpan);
}

function unpackContent(content: PackedContent, file: SourceFile): SourceNode["content"] {
  if (content === null || typeof content !== "object") return content;
  if (Array.isArray(content)) return content.map((item) => unpack(item, file));
  return new Map(content.entries.map(([key, node]) => [key, unpack(node, file)]));
}
