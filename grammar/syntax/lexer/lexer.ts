import { type IMultiModeLexerDefinition, type IToken, Lexer, type TokenType } from "chevrotain";
import { Failure } from "../failure.js";
import type { Located } from "../tree.js";
import type { Closers } from "./closers.js";
import { type Mode, scanning, token } from "./define.js";
import * as expansion from "./expansion-tokens.js";
import { KEYWORDS, PipelinePrefix, WhileOrUntil } from "./keyword-tokens.js";
import { End, enterArithmetic, OPERATORS } from "./operator-tokens.js";
import { END, NO_MATCH, Scan } from "./scan.js";
import { Unfollowable } from "./second-reading.js";
import * as text from "./text-tokens.js";
import * as word from "./word-tokens.js";

// A probe reads one parenthesis as arithmetic, to see where it closes, and passes over the rest.
const ProbeOpen = token("ProbeOpen", { push: "arithmetic" }, (scan, offset) => {
  if (offset > 0) return NO_MATCH;
  enterArithmetic(scan, offset, ")");
  return 1;
});
const ProbeRest = token("ProbeRest", { skipped: true }, (scan) => scan.text.length);

const EXPANSIONS = [
  ...[text.Escape, expansion.Variable, expansion.ParameterOpen, expansion.LateSubstitution],
  ...[expansion.ArithmeticOpen, expansion.SubstitutionOpen, expansion.Backticks],
];
const UNQUOTED = [Unfollowable, text.QuotesOpen, text.SingleQuotes, ...EXPANSIONS, text.ExpandedQuotes];
const SUBSCRIPT = [word.SubscriptOpen, word.SubscriptClose];

const MODES: Record<Mode, TokenType[]> = {
  command: [...KEYWORDS, ...OPERATORS, ...word.WORD_STARTS],
  word: [
    text.Continuation,
    word.ArrayOpen,
    word.WordEnd,
    word.Assign,
    ...UNQUOTED,
    ...SUBSCRIPT,
    expansion.ProcessOpen,
    expansion.GlobOpen,
    text.Text,
  ],
  quotes: [text.Continuation, text.QuotesClose, Unfollowable, ...EXPANSIONS, text.TextInQuotes],
  document: [text.Continuation, End, ...EXPANSIONS, text.TextInQuotes],
  parameter: [
    text.Continuation,
    expansion.ParameterClose,
    expansion.ParameterOperator,
    ...SUBSCRIPT,
    ...UNQUOTED,
    expansion.ProcessOpen,
    text.TextInQuotes,
    text.Text,
  ],
  arithmetic: [text.Continuation, expansion.ArithmeticClose, ...UNQUOTED, text.Text],
  glob: [
    text.Continuation,
    expansion.GlobClose,
    expansion.GlobBar,
    ...UNQUOTED,
    expansion.ProcessOpen,
    expansion.GlobOpen,
    text.Text,
  ],
  probe: [ProbeOpen, ProbeRest],
};

export const VOCABULARY: TokenType[] = [
  PipelinePrefix,
  WhileOrUntil,
  text.QuotedText,
  ...new Set(Object.values(MODES).flat()),
];

export interface Lexed {
  /** After a failure, those before it. */
  tokens: IToken[];
  comments: Located[];
  failure: Failure | undefined;
}

export class ShellLexer {
  private readonly lexer: Lexer;

  constructor(skipValidations: boolean) {
    const definition: IMultiModeLexerDefinition = { modes: { ...MODES }, defaultMode: "command" };
    this.lexer = new Lexer(definition, {
      positionTracking: "onlyOffset",
      recoveryEnabled: false,
      ensureOptimizations: true,
      skipValidations,
    });
  }

  /** `depth` is how deeply the text is nested already. */
  lex(source: string, mode: "command" | "document", depth: number, closers?: Closers, isZsh = false): Lexed {
    // `join` gives a flat string, whose characters are read faster than those of a concatenation.
    const scan = new Scan([source, END].join(""), depth, closers, this.probe, mode, isZsh);
    const failure = this.run(scan, mode);
    return { tokens: scan.tokens, comments: scan.comments, failure };
  }

  private readonly probe = (outer: Scan, offset: number): void => {
    const scan = new Scan(
      outer.text.slice(offset),
      outer.depth,
      outer.closers.from(offset),
      this.probe,
      "probe",
      outer.isZsh,
    );
    // `$((` is one level, though the probe sees two parentheses.
    if (outer.text[offset - 1] === "$") scan.depth--;
    const failure = this.run(scan, "probe");
    scanning(outer);
    if (failure) throw new Failure(failure.reason, failure.message, failure.start + offset, failure.end + offset);
  };

  private run(scan: Scan, mode: Mode): Failure | undefined {
    scanning(scan);
    try {
      const { tokens, errors } = this.lexer.tokenize(scan.text, mode);
      scan.tokens = tokens;
      return errors[0] && new Failure("syntax", "unexpected character", errors[0].offset, errors[0].offset + 1);
    } catch (error) {
      if (error instanceof Failure) return error;
      throw error;
    }
  }
}
