import { Composer, type CST, type Document, Lexer, Parser } from "yaml";
import { MAX_DEPTH } from "./limits.js";

// The library's own check of keys is quadratic.
const OPTIONS = { uniqueKeys: false, merge: false, resolveKnownTags: false, logLevel: "error" } as const;

/** The library recurses until the stack is full, and there Node may abort instead of throwing. */
function* tokensOf(text: string): Iterable<CST.Token> {
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(text)) {
    yield* parser.next(lexeme);
    if (parser.stack.length > 2 * MAX_DEPTH) throw new RangeError("the YAML nests too deep");
  }
  yield* parser.end();
}

/** Each has its own syntax errors. Throws a `RangeError` for text that nests far past the limit. */
export function yamlDocuments(text: string, schema: "core" | "failsafe"): Document.Parsed[] {
  // The library does not end a line at a lone carriage return.
  return [...new Composer({ ...OPTIONS, schema }).compose(tokensOf(text.replace(/\r(?!\n)/g, "\n")))];
}
