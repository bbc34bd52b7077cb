// Python text to Lezer's tree, as plain objects.
import type { Span } from "../../effects/types.js";

/** The bundler's, not Node's. */
declare const require: (name: string) => unknown;

export interface Syntax {
  name: string;
  span: Span;
  children: Syntax[];
}

type Parser = typeof import("@lezer/python").parser;
let parser: Parser | undefined;

/** Python would decode the text otherwise than it is read here. */
const OTHER_ENCODING = /^(?:.*\n)?[ \t\f]*#.*?coding[:=][ \t]*(?![ \t]|utf-?8\b|ascii\b)/i;
/** Lezer and Python disagree on where such a line starts or how deep it is. */
const ODD_LINE = /\r(?!\n)|^[ \t]*\f/m;

/** Lezer refuses a bare `yield` and `1.`, so it gets a name and a number of the same length. Text is read from the code itself. */
const forLezer = (code: string): string =>
  code
    .replace(/\byield(?=[ \t]*(?:[\r\n#;]|$))/g, "yielD")
    .replace(/(?<![\w.\\])(\d+)\.(?![\w.])/g, (_, digits) => `${digits}0`);

export function parsePython(code: string): Syntax {
  if (OTHER_ENCODING.test(code) || ODD_LINE.test(code)) throw new SyntaxError("the text is not plain UTF-8 lines");
  // Unlike an import, this leaves the parser's tables packed until there is Python to read.
  parser ??= (require("@lezer/python") as { parser: Parser }).parser.configure({ strict: true });
  const top: Syntax = { name: "", span: [0, 0], children: [] };
  const open = [top];
  parser.parse(forLezer(code.endsWith("\n") ? code : `${code}\n`)).iterate({
    enter({ type, from, to }) {
      if (type.isError) throw new SyntaxError(`no parse at ${from}`);
      if (type.name === "Comment") return false;
      const node: Syntax = { name: type.name, span: [from, Math.min(to, code.length)], children: [] };
      open.at(-1)?.children.push(node);
      open.push(node);
      return true;
    },
    leave: () => void open.pop(),
  });
  return top.children[0] as Syntax;
}

/** The nodes between separators. Empty groups are left out. */
export function splitAt(nodes: readonly Syntax[], separator: string): Syntax[][] {
  const groups: Syntax[][] = [[]];
  for (const node of nodes) {
    if (node.name === separator) groups.push([]);
    else groups.at(-1)?.push(node);
  }
  return groups.filter((group) => group.length > 0);
}

export function required(node: Syntax | undefined): Syntax {
  if (!node) throw new SyntaxError("a part is missing");
  return node;
}

export const placeOf = (nodes: readonly Syntax[], name: string): number =>
  nodes.findIndex((node) => node.name === name);
export const spanOf = (nodes: readonly Syntax[]): Span => [required(nodes[0]).span[0], required(nodes.at(-1)).span[1]];
