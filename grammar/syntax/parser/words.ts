import type { IOrAlt, IToken, ParserMethod } from "chevrotain";
import * as expansion from "../lexer/expansion-tokens.js";
import { End, SubstitutionClose } from "../lexer/operator-tokens.js";
import { Unfollowable } from "../lexer/second-reading.js";
import { ExpandedQuotes, QuotedText, QuotesClose, QuotesOpen, Text } from "../lexer/text-tokens.js";
import { PlainWord, SubscriptClose, SubscriptOpen, WordEnd, WordStart } from "../lexer/word-tokens.js";
import type { ExtendedGlob, Parameter, Statement, Word, WordPart } from "../tree.js";
import { LateText } from "./late-text.js";
import { append, substitutionOf, textOf, wordOf } from "./nodes.js";

const FLAGS = /^(?:\(.*\))?[=~^]*\+?/s;

function headOf(text: string): Pick<Parameter, "flags" | "prefix" | "name"> {
  const flags = FLAGS.exec(text)?.[0] ?? "";
  const head = text.slice(flags.length);
  const prefix = head.length > 1 && (head[0] === "#" || head[0] === "!") ? head[0] : undefined;
  return { flags: flags || undefined, prefix, name: prefix ? head.slice(1) : head };
}

export abstract class WordRules extends LateText {
  protected abstract readonly list: ParserMethod<[], Statement[]>;

  /** The text of an unquoted here-document. */
  readonly document = this.RULE("document", (into: WordPart[]): void => {
    this.MANY(() => {
      const part = this.OR(this.partKinds);
      this.ACTION(() => append(into, part));
      this.outermost = undefined;
    });
    this.CONSUME(End);
  });

  protected readonly word = this.RULE("word", (): Word => this.OR(this.wordKinds));

  private readonly wordKinds: IOrAlt<Word>[] = [
    { ALT: () => this.plainWord(this.CONSUME(PlainWord)) },
    { ALT: () => this.SUBRULE(this.compositeWord) },
  ];

  private readonly compositeWord = this.RULE("compositeWord", (): Word => {
    this.CONSUME(WordStart);
    const word = this.SUBRULE(this.parts);
    this.CONSUME(WordEnd);
    return word;
  });

  private plainWord(token: IToken): Word {
    const start = this.startOf(token);
    const end = this.endOf(token);
    return wordOf(start, end, [textOf("literal", start, end, token.payload)]);
  }

  /** Any number of parts, as one word. */
  protected readonly parts = this.RULE("parts", (): Word => {
    const start = this.reached();
    const parts: WordPart[] = [];
    this.MANY(() => append(parts, this.OR(this.partKinds)));
    return wordOf(start, this.reached(), parts);
  });

  private readonly partKinds: IOrAlt<WordPart>[] = [
    { ALT: () => this.text("literal", this.CONSUME(Text)) },
    { ALT: () => this.text("quoted", this.CONSUME(QuotedText)) },
    { ALT: () => this.variable(this.CONSUME(expansion.Variable)) },
    { ALT: () => this.SUBRULE(this.doubleQuoted) },
    { ALT: () => this.SUBRULE(this.parameter) },
    { ALT: () => this.SUBRULE(this.commandSubstitution) },
    { ALT: () => this.SUBRULE(this.processSubstitution) },
    { ALT: () => this.SUBRULE(this.arithmeticExpansion) },
    { ALT: () => this.SUBRULE(this.extendedGlob) },
    { ALT: () => this.late(this.CONSUME(expansion.Backticks), this.backticks) },
    { ALT: () => this.late(this.CONSUME(Unfollowable), this.unfollowable) },
    { ALT: () => this.late(this.CONSUME(ExpandedQuotes), this.expandedQuotes) },
    { ALT: () => this.late(this.CONSUME(expansion.LateSubstitution), this.lateSubstitution) },
  ];

  private late(token: IToken, build: (token: IToken) => WordPart): WordPart {
    return this.RECORDING_PHASE ? this.text("quoted", token) : build.call(this, token);
  }

  protected text(type: "literal" | "quoted", token: IToken): WordPart {
    return textOf(type, this.startOf(token), this.endOf(token), token.payload ?? token.image);
  }

  private variable(token: IToken): WordPart {
    const { flags, prefix, name } = headOf(this.RECORDING_PHASE ? "" : token.payload);
    return {
      type: "parameter",
      start: this.startOf(token),
      end: this.endOf(token),
      name,
      flags,
      prefix,
      subscript: undefined,
      operator: undefined,
      operand: undefined,
    };
  }

  private readonly doubleQuoted = this.RULE("doubleQuoted", (): WordPart => {
    const start = this.startOf(this.CONSUME(QuotesOpen));
    const { parts } = this.SUBRULE(this.parts);
    return { type: "double-quoted", start, end: this.endOf(this.CONSUME(QuotesClose)), parts };
  });

  private readonly parameter = this.RULE("parameter", (): WordPart => {
    const open = this.CONSUME(expansion.ParameterOpen);
    this.descend();
    let isClosed = true;
    const subscript = this.OPTION(() => {
      this.CONSUME(SubscriptOpen);
      const inside = this.SUBRULE(this.parts);
      isClosed = this.OPTION1(() => this.CONSUME(SubscriptClose)) !== undefined;
      return inside;
    });
    const operator: string | undefined = this.OPTION2(() => this.CONSUME(expansion.ParameterOperator))?.payload;
    const rest = this.SUBRULE1(this.parts);
    const end = this.endOf(this.CONSUME(expansion.ParameterClose));
    this.ascend();
    return this.ACTION(() => {
      const { flags, prefix, name: given } = headOf(open.payload);
      const hasJunk = operator === undefined && rest.parts.length > 0;
      const name = hasJunk || !isClosed ? "" : given;
      const operand = hasJunk || operator !== undefined ? rest : undefined;
      return { type: "parameter", start: this.startOf(open), end, name, flags, prefix, subscript, operator, operand };
    });
  });

  private readonly commandSubstitution = this.RULE("commandSubstitution", (): WordPart => {
    const start = this.startOf(this.CONSUME(expansion.SubstitutionOpen));
    this.descend();
    const body = this.SUBRULE(this.list);
    this.ascend();
    return substitutionOf(start, this.endOf(this.CONSUME(SubstitutionClose)), body, false);
  });

  private readonly processSubstitution = this.RULE("processSubstitution", (): WordPart => {
    const open = this.CONSUME(expansion.ProcessOpen);
    this.descend();
    const body = this.SUBRULE(this.list);
    this.ascend();
    const end = this.endOf(this.CONSUME(SubstitutionClose));
    return {
      type: "process-substitution",
      start: this.startOf(open),
      end,
      direction: open.image[0] === ">" ? ">" : "<",
      body,
    };
  });

  private readonly arithmeticExpansion = this.RULE("arithmeticExpansion", (): WordPart => {
    const start = this.startOf(this.CONSUME(expansion.ArithmeticOpen));
    const expression = this.SUBRULE(this.arithmetic);
    return { type: "arithmetic-expansion", start, end: this.reached(), expression };
  });

  /** An expression and its closing brackets. */
  protected readonly arithmetic = this.RULE("arithmetic", (): Word => {
    this.descend();
    const expression = this.SUBRULE(this.parts);
    this.CONSUME(expansion.ArithmeticClose);
    this.ascend();
    return expression;
  });

  private readonly extendedGlob = this.RULE("extendedGlob", (): WordPart => {
    const open = this.CONSUME(expansion.GlobOpen);
    this.descend();
    const alternatives = [this.SUBRULE(this.parts)];
    this.MANY(() => {
      this.CONSUME(expansion.GlobBar);
      alternatives.push(this.SUBRULE1(this.parts));
    });
    this.ascend();
    const end = this.endOf(this.CONSUME(expansion.GlobClose));
    const operator = open.image[0] as ExtendedGlob["operator"];
    return { type: "extended-glob", start: this.startOf(open), end, operator, alternatives };
  });
}
