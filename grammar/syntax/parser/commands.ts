import { type IOrAlt, type IToken, tokenMatcher } from "chevrotain";
import { Bang, Coproc, FunctionWord, PipelinePrefix } from "../lexer/keyword-tokens.js";
import { Ampersand, AndOr, End, FunctionParentheses, Newline, Pipe, Semicolon } from "../lexer/operator-tokens.js";
import type { Assignment, Command, Pipeline, Redirect, SimpleCommand, Statement, Word } from "../tree.js";
import { CompoundRules } from "./compounds.js";

/** The whole grammar. Each class that it extends adds one group of rules. */
export class ShellParser extends CompoundRules {
  constructor(skipValidations: boolean) {
    super(skipValidations);
    this.performSelfAnalysis();
  }

  readonly script = this.RULE("script", (): void => {
    this.SUBRULE(this.list);
    this.CONSUME(End);
  });

  protected readonly list = this.RULE("list", (): Statement[] => {
    const statements: Statement[] = [];
    this.outermost ??= statements;
    let isSeparated = true;
    if (this.sees(Newline)) this.MANY(this.skipNewline);
    this.MANY1(() => {
      this.demand(isSeparated);
      const statement = this.SUBRULE(this.statement, { ARGS: [statements] });
      const separator = this.OPTION(this.separator);
      isSeparated = separator !== undefined;
      if (separator?.tokenType === Ampersand) statement.background = true;
      if (this.sees(Newline)) this.MANY2(() => this.CONSUME2(Newline));
    });
    return statements;
  });

  private readonly separator = (): IToken => this.OR(this.separators);

  private readonly separators = [
    { ALT: () => this.CONSUME(Semicolon) },
    { ALT: () => this.CONSUME(Ampersand) },
    { ALT: () => this.CONSUME1(Newline) },
  ];

  /** Joins its list with its first pipeline, so that an error further on loses nothing that was complete. */
  private readonly statement = this.RULE("statement", (into: Statement[] = []): Statement => {
    const first = this.SUBRULE(this.pipeline);
    const statement: Statement = {
      start: first.start,
      end: first.end,
      pipelines: [first],
      operators: [],
      background: false,
    };
    into.push(statement);
    if (!this.sees(AndOr)) return statement;
    this.MANY(() => {
      const operator = this.CONSUME(AndOr).payload;
      if (this.sees(Newline)) this.MANY1(this.skipNewline);
      const next = this.SUBRULE1(this.pipeline);
      statement.operators.push(operator);
      statement.pipelines.push(next);
      statement.end = next.end;
    });
    return statement;
  });

  private readonly pipeline = this.RULE("pipeline", (): Pipeline => this.OR(this.pipelineKinds));

  private readonly pipelineKinds: IOrAlt<Pipeline>[] = [
    {
      ALT: () => {
        let last = this.SUBRULE(this.command);
        const { start } = last;
        const commands = [last];
        if (this.sees(Pipe))
          this.MANY(() => {
            this.CONSUME(Pipe);
            if (this.sees(Newline)) this.MANY1(this.skipNewline);
            last = this.SUBRULE1(this.command);
            commands.push(last);
          });
        return { start, end: last.end, commands, negated: false };
      },
    },
    { ALT: () => this.SUBRULE(this.prefixedPipeline) },
  ];

  private readonly skipNewline = (): void => void this.CONSUME3(Newline);

  private readonly prefixedPipeline = this.RULE("prefixedPipeline", (): Pipeline => {
    let start: number | undefined;
    let negated = false;
    this.AT_LEAST_ONE(() => {
      const prefix = this.CONSUME(PipelinePrefix);
      start ??= this.startOf(prefix);
      if (prefix.tokenType === Bang) negated = !negated;
    });
    const piped = this.OPTION(() => this.SUBRULE(this.pipeline));
    this.ACTION(() => this.demand(!!piped || [Semicolon, Newline, End].some((type) => tokenMatcher(this.LA(1), type))));
    return { start: start ?? 0, end: piped?.end ?? this.reached(), commands: piped?.commands ?? [], negated };
  });

  private readonly command = this.RULE("command", (): Command => this.OR(this.commandKinds));

  private readonly commandKinds: IOrAlt<Command>[] = [
    {
      ALT: () => {
        const simple = this.SUBRULE(this.simpleCommand);
        if (!this.sees(FunctionParentheses)) return simple;
        const definition = this.OPTION(() => {
          const name = this.soleWord(simple);
          this.CONSUME(FunctionParentheses);
          return this.SUBRULE(this.functionBody, { ARGS: [simple.start, name] });
        });
        return definition ?? simple;
      },
    },
    { ALT: () => this.SUBRULE(this.compound) },
    {
      ALT: () => {
        const start = this.startOf(this.CONSUME(FunctionWord));
        const name = this.SUBRULE(this.word);
        this.OPTION1(() => this.CONSUME1(FunctionParentheses));
        return this.SUBRULE1(this.functionBody, { ARGS: [start, name] });
      },
    },
    { ALT: () => this.SUBRULE(this.coprocess) },
  ];

  private readonly functionBody = this.RULE("functionBody", (start: number, name: Word): Command => {
    this.SUBRULE(this.newlines);
    const body = this.SUBRULE(this.compound);
    return { type: "function", start, end: body.end, redirects: [], name: this.nameOf(name), body };
  });

  private readonly coprocess = this.RULE("coprocess", (): Command => {
    const start = this.startOf(this.CONSUME(Coproc));
    let name: string | undefined;
    const body = this.OR([
      { ALT: () => this.SUBRULE(this.compound) },
      {
        ALT: () => {
          const simple = this.SUBRULE(this.simpleCommand);
          const named = this.OPTION(() => {
            name = this.nameOf(this.soleWord(simple));
            // Bash expands this name, and the tree has no place for what that would run.
            this.demand(name !== "", "a coprocess needs a plain name");
            return this.SUBRULE1(this.compound);
          });
          return named ?? simple;
        },
      },
    ]);
    return { type: "coprocess", start, end: body.end, redirects: [], name, body };
  });

  /** What looked like a command but is a name, by what follows it. */
  private soleWord(command: SimpleCommand): Word {
    return this.ACTION(() => {
      const { words, assignments, redirects } = command;
      this.demand(words.length === 1 && assignments.length + redirects.length === 0);
      return words[0] as Word;
    });
  }

  private readonly simpleCommand = this.RULE("simpleCommand", (): SimpleCommand => {
    const command: SimpleCommand = { type: "simple", start: -1, end: -1, redirects: [], assignments: [], words: [] };
    this.AT_LEAST_ONE(() => addElement(command, this.OR(this.elementKinds)));
    return command;
  });

  private readonly elementKinds: IOrAlt<Element>[] = [
    { ALT: () => this.SUBRULE(this.redirect) },
    { ALT: () => this.SUBRULE(this.word) },
    { ALT: () => this.SUBRULE(this.assignment) },
  ];
}

type Element = Word | Assignment | Redirect;

function addElement(command: SimpleCommand, element: Element): void {
  if (command.start < 0) command.start = element.start;
  command.end = element.end;
  if (!("type" in element)) command.redirects.push(element);
  else if (element.type === "assignment" && command.words.length === 0) command.assignments.push(element);
  else command.words.push(element);
}
