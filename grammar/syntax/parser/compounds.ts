import type { IOrAlt } from "chevrotain";
import * as keyword from "../lexer/keyword-tokens.js";
import * as operator from "../lexer/operator-tokens.js";
import type { Case, Command, If, Statement, Word } from "../tree.js";
import { ConditionalRules } from "./conditionals.js";

export abstract class CompoundRules extends ConditionalRules {
  protected readonly compound = this.RULE("compound", (): Command => {
    const command = this.OR(this.compoundKinds);
    this.MANY(() => {
      const redirect = this.SUBRULE(this.redirect);
      this.ACTION(() => {
        command.redirects.push(redirect);
        command.end = redirect.end;
      });
    });
    return command;
  });

  private readonly compoundKinds: IOrAlt<Command>[] = [
    { ALT: () => this.SUBRULE(this.subshell) },
    { ALT: () => this.SUBRULE(this.group) },
    { ALT: () => this.SUBRULE(this.ifCommand) },
    { ALT: () => this.SUBRULE(this.whileLoop) },
    { ALT: () => this.SUBRULE(this.forLoop) },
    { ALT: () => this.SUBRULE(this.caseCommand) },
    { ALT: () => this.SUBRULE(this.conditional) },
    { ALT: () => this.SUBRULE(this.arithmeticCommand) },
  ];

  /** A list one level down, which may not be empty. */
  private readonly body = this.RULE("body", (): Statement[] => {
    this.descend();
    const statements = this.SUBRULE(this.list);
    this.demand(statements.length > 0);
    this.ascend();
    return statements;
  });

  private readonly subshell = this.RULE("subshell", (): Command => {
    const start = this.startOf(this.CONSUME(operator.ParenthesisOpen));
    const body = this.SUBRULE(this.body);
    return { type: "subshell", start, end: this.endOf(this.CONSUME(operator.ParenthesisClose)), redirects: [], body };
  });

  private readonly group = this.RULE("group", (): Command & { body: Statement[] } => {
    const start = this.startOf(this.CONSUME(keyword.GroupOpen));
    const body = this.SUBRULE(this.body);
    return { type: "group", start, end: this.endOf(this.CONSUME(keyword.GroupClose)), redirects: [], body };
  });

  private readonly arithmeticCommand = this.RULE("arithmeticCommand", (): Command => {
    const start = this.startOf(this.CONSUME(operator.ArithmeticCommandOpen));
    const expression = this.SUBRULE(this.arithmetic);
    return { type: "arithmetic", start, end: this.reached(), redirects: [], expression };
  });

  private readonly ifCommand = this.RULE("ifCommand", (): Command => {
    const start = this.startOf(this.CONSUME(keyword.If));
    const branches = [this.SUBRULE(this.branch)];
    this.MANY(() => {
      this.CONSUME(keyword.Elif);
      branches.push(this.SUBRULE1(this.branch));
    });
    const otherwise = this.OPTION(() => {
      this.CONSUME(keyword.Else);
      return this.SUBRULE(this.body);
    });
    return { type: "if", start, end: this.endOf(this.CONSUME(keyword.Fi)), redirects: [], branches, otherwise };
  });

  private readonly branch = this.RULE("branch", (): If["branches"][number] => {
    const condition = this.SUBRULE(this.body);
    this.CONSUME(keyword.Then);
    return { condition, body: this.SUBRULE1(this.body) };
  });

  private readonly whileLoop = this.RULE("whileLoop", (): Command => {
    const open = this.CONSUME(keyword.WhileOrUntil);
    const condition = this.SUBRULE(this.body);
    const body = this.SUBRULE(this.doGroup);
    const until = open.tokenType === keyword.Until;
    return { type: "while", start: this.startOf(open), end: this.reached(), redirects: [], until, condition, body };
  });

  private readonly doGroup = this.RULE("doGroup", (): Statement[] => {
    this.CONSUME(keyword.Do);
    const body = this.SUBRULE(this.body);
    this.CONSUME(keyword.Done);
    return body;
  });

  private readonly forLoop = this.RULE("forLoop", (): Command => {
    const open = this.OR([{ ALT: () => this.CONSUME(keyword.For) }, { ALT: () => this.CONSUME(keyword.Select) }]);
    const select = open.tokenType === keyword.Select;
    const head = this.OR1([
      { ALT: () => this.SUBRULE(this.wordsHead) },
      { ALT: () => this.SUBRULE(this.arithmeticHead) },
    ]);
    this.demand(!select || "variable" in head);
    this.SUBRULE(this.newlines);
    const body = this.OR2([{ ALT: () => this.SUBRULE(this.doGroup) }, { ALT: () => this.SUBRULE(this.group).body }]);
    const common = { start: this.startOf(open), end: this.reached(), redirects: [], body };
    return "variable" in head
      ? { type: "for", ...common, select, ...head }
      : { type: "arithmetic-for", ...common, header: head };
  });

  private readonly wordsHead = this.RULE("wordsHead", (): { variable: string; words: Word[] | undefined } => {
    const variable = this.nameOf(this.SUBRULE(this.word));
    const isEnded = this.OPTION(() => this.CONSUME(operator.Semicolon)) !== undefined;
    this.SUBRULE(this.newlines);
    const words = this.OPTION1(() => {
      this.demand(!isEnded);
      this.CONSUME(keyword.In);
      const listed: Word[] = [];
      this.MANY(() => listed.push(this.SUBRULE1(this.word)));
      this.OR([{ ALT: () => this.CONSUME1(operator.Semicolon) }, { ALT: () => this.CONSUME(operator.Newline) }]);
      return listed;
    });
    return { variable, words };
  });

  private readonly arithmeticHead = this.RULE("arithmeticHead", (): Word => {
    this.CONSUME(operator.ArithmeticCommandOpen);
    const header = this.SUBRULE(this.arithmetic);
    this.ACTION(() => {
      const text = header.parts.map((part) => (part.type === "literal" ? part.text : "")).join("");
      this.demand(text.split(";").length === 3, "for ((…)) takes three expressions");
    });
    this.OPTION(() => this.CONSUME(operator.Semicolon));
    return header;
  });

  private readonly caseCommand = this.RULE("caseCommand", (): Command => {
    const start = this.startOf(this.CONSUME(keyword.Case));
    this.descend();
    const subject = this.SUBRULE(this.word);
    this.SUBRULE(this.newlines);
    this.CONSUME(keyword.In);
    this.SUBRULE1(this.newlines);
    const items: Case["items"] = [];
    // After an item without `;;` the lexer offers no pattern, so only the last can lack one.
    this.MANY(() => items.push(this.SUBRULE(this.caseItem)));
    this.ascend();
    return { type: "case", start, end: this.endOf(this.CONSUME(keyword.Esac)), redirects: [], subject, items };
  });

  private readonly caseItem = this.RULE("caseItem", (): Case["items"][number] => {
    this.OPTION(() => this.CONSUME(operator.PatternOpen));
    const patterns: Word[] = [];
    this.AT_LEAST_ONE_SEP({ SEP: operator.PatternBar, DEF: () => patterns.push(this.SUBRULE(this.word)) });
    this.CONSUME(operator.PatternClose);
    const body = this.SUBRULE(this.list);
    const terminator = this.OPTION1(() => this.CONSUME(operator.CaseBreak))?.payload ?? ";;";
    this.SUBRULE(this.newlines);
    return { patterns, body, terminator };
  });

  /** The name of a function, coprocess or loop variable. Bash refuses one that is not plain text when it runs. */
  protected nameOf(word: Word): string {
    if (this.RECORDING_PHASE) return "";
    const [first] = word.parts;
    return word.parts.length === 1 && first?.type === "literal" ? first.text : "";
  }
}
