// What the cursor is on, in YAML that may be half typed.
import { type Document, isMap, isNode, isPair, isScalar, isSeq, visit } from "yaml";
import { yamlDocuments } from "../../compiler/load/yaml-documents.js";
import { attempt } from "../../runtime/attempt.js";

export type Step = string | number;

export interface Cursor {
  /** The keys and indexes that lead to the word; for a key, to its map. */
  path: Step[];
  /** The map or list in which each step of `path` is taken, and last a key's own map. As plain data. */
  holderAt(depth: number): unknown;
  isKey: boolean;
  /** A key could stand here, though YAML reads a value as long as it has no colon. */
  couldBeKey: boolean;
  hasColon: boolean;
  isQuoted: boolean;
  /** Without its quotes. */
  word: string;
  start: number;
  end: number;
}

function lineEndAt(text: string, offset: number): number {
  const length = text.slice(offset).search(/[\r\n]/);
  return length < 0 ? text.length : offset + length;
}

const parse = (text: string): Document.Parsed[] => yamlDocuments(text, "failsafe");

/** With `isTyping`, a word is found even where none has been begun. */
export function cursorAt(text: string, offset: number, isTyping: boolean): Cursor | undefined {
  const filler = isTyping ? "x" : "";
  const filled = text.slice(0, offset) + filler + text.slice(offset);
  const lineEnd = lineEndAt(filled, offset);
  const [head, tail] = [filled.slice(0, lineEnd), filled.slice(lineEnd)];
  const whole = (each: string): Document.Parsed[] | undefined => {
    const documents = parse(each);
    return documents.every(({ errors }) => errors.length === 0) ? documents : undefined;
  };
  // As it is; as a key that lacks its colon; or else without the lines below, which an open quote would swallow.
  for (const document of whole(filled) ?? whole(`${head}:${tail}`) ?? parse(head)) {
    const cursor = find(document, filled, offset);
    if (cursor === undefined) continue;
    const end = cursor.end - filler.length;
    return { ...cursor, end, word: text.slice(cursor.start, end) };
  }
  return undefined;
}

function find(document: Document.Parsed, text: string, offset: number): Omit<Cursor, "word"> | undefined {
  let cursor: Omit<Cursor, "word"> | undefined;
  visit(document, {
    Scalar(role, node, ancestors) {
      const [from = 0, to = 0] = node.range ?? [];
      if (offset < from || offset >= to) return undefined;
      const isQuoted = node.type === "QUOTE_DOUBLE" || node.type === "QUOTE_SINGLE";
      const isClosed = isQuoted && to - from > 1 && text[to - 1] === text[from];
      const [start, end] = [from + Number(isQuoted), to - Number(isClosed)];
      if (/[\r\n]/.test(text.slice(start, end))) return visit.BREAK;

      const line = [...ancestors, node];
      const path = ancestors.flatMap((each, at): Step[] => {
        if (isSeq(each)) return [each.items.indexOf(line[at + 1])];
        return isPair(each) && each.key !== node ? [isScalar(each.key) ? String(each.key.value) : ""] : [];
      });
      const holders = ancestors.filter((each) => isMap(each) || isSeq(each));
      const parent = holders.at(-1);
      const before = text.slice(Math.max(text.lastIndexOf("\n", from), text.lastIndexOf("\r", from)) + 1, from);
      cursor = {
        path,
        holderAt(depth) {
          const holder = holders[depth];
          return isNode(holder) ? attempt(() => holder.toJS(document)) : undefined;
        },
        isKey: role === "key",
        couldBeKey: role === "key" || (!parent?.flow && /^[\s-]*$/.test(before)),
        hasColon: /^[ \t]*:/.test(text.slice(to)),
        isQuoted,
        start,
        end,
      };
      return visit.BREAK;
    },
  });
  return cursor;
}
