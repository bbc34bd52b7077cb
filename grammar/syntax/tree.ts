/** The typed tree of a bash command. Offsets are UTF-16 indexes into the parsed text; `end` is exclusive. */
export interface Located {
  start: number;
  end: number;
}

export interface Script {
  /** After an error, these are the complete commands before it. */
  statements: Statement[];
  comments: Located[];
  error?: ParseFailure;
}

export interface ParseFailure extends Located {
  reason: "syntax" | "limit";
  message: string;
}

/** Pipelines joined by `&&` and `||`: `operators[i]` stands between `pipelines[i]` and `pipelines[i + 1]`. */
export interface Statement extends Located {
  pipelines: Pipeline[];
  operators: ("&&" | "||")[];
  background: boolean;
}

export interface Pipeline extends Located {
  /** Empty for a bare `!` or `time`. */
  commands: Command[];
  negated: boolean;
}

export type Command =
  | SimpleCommand
  | Subshell
  | Group
  | If
  | While
  | For
  | ArithmeticFor
  | Case
  | Conditional
  | ArithmeticCommand
  | FunctionDefinition
  | Coprocess;

interface Redirected extends Located {
  redirects: Redirect[];
}

export interface SimpleCommand extends Redirected {
  type: "simple";
  assignments: Assignment[];
  /** An assignment stands here only as an argument of `declare`, `export`, `local` and their kin. */
  words: (Word | Assignment)[];
}

export interface Subshell extends Redirected {
  type: "subshell";
  body: Statement[];
}

export interface Group extends Redirected {
  type: "group";
  body: Statement[];
}

export interface If extends Redirected {
  type: "if";
  /** The `if` and each `elif`. */
  branches: { condition: Statement[]; body: Statement[] }[];
  otherwise: Statement[] | undefined;
}

export interface While extends Redirected {
  type: "while";
  until: boolean;
  condition: Statement[];
  body: Statement[];
}

export interface For extends Redirected {
  type: "for";
  select: boolean;
  variable: string;
  /** Undefined without `in`: the loop runs over `"$@"`. */
  words: Word[] | undefined;
  body: Statement[];
}

export interface ArithmeticFor extends Redirected {
  type: "arithmetic-for";
  /** All that stands between `((` and `))`, semicolons included. */
  header: Word;
  body: Statement[];
}

export interface Case extends Redirected {
  type: "case";
  subject: Word;
  items: { patterns: Word[]; body: Statement[]; terminator: ";;" | ";&" | ";;&" }[];
}

/** `[[ … ]]` */
export interface Conditional extends Redirected {
  type: "conditional";
  /** Each test in order, without the `!`, `&&`, `||` and brackets around it. A lone word has operator `-n`. */
  tests: { operator: string; operands: Word[] }[];
}

/** `(( … ))` */
export interface ArithmeticCommand extends Redirected {
  type: "arithmetic";
  expression: Word;
}

export interface FunctionDefinition extends Redirected {
  type: "function";
  name: string;
  /** Carries the definition's redirects, which apply at each call. */
  body: Command;
}

export interface Coprocess extends Redirected {
  type: "coprocess";
  name: string | undefined;
  body: Command;
}

export interface Assignment extends Located {
  type: "assignment";
  name: string;
  subscript: Word | undefined;
  append: boolean;
  /** A list for `name=( … )`. */
  value: Word | ArrayElement[];
}

export interface ArrayElement {
  /** The `key` of `[key]=value`. */
  subscript: Word | undefined;
  value: Word;
}

export type RedirectOperator = "<" | ">" | ">>" | ">|" | "<>" | "<&" | ">&" | "&>" | "&>>" | "<<" | "<<-" | "<<<";

export interface Redirect extends Located {
  operator: RedirectOperator;
  /** `2` in `2>x`, or the variable's name in `{fd}>x`. */
  descriptor: number | string | undefined;
  /** For a here-document, its delimiter, which is never expanded. */
  target: Word;
  /** The text of a here-document, with tabs stripped for `<<-`. All its plain text is `quoted` parts. */
  body: Word | undefined;
}

export interface Word extends Located {
  type: "word";
  parts: WordPart[];
}

export type WordPart =
  | Literal
  | Quoted
  | DoubleQuoted
  | Parameter
  | CommandSubstitution
  | ProcessSubstitution
  | ArithmeticExpansion
  | ExtendedGlob;

/** Unquoted text, in which braces, `~` and glob characters are live. Never holds a line continuation. */
export interface Literal extends Located {
  type: "literal";
  text: string;
}

/** Text that stands for itself, already decoded: `'…'`, `$'…'`, `\x`, or plain text inside `"…"`. */
export interface Quoted extends Located {
  type: "quoted";
  text: string;
}

/** `"…"` and `$"…"` */
export interface DoubleQuoted extends Located {
  type: "double-quoted";
  parts: WordPart[];
}

/** `$name` and `${…}` */
export interface Parameter extends Located {
  type: "parameter";
  /** A name, a number or one of `@*#?-$!`. Empty for a form that bash rejects only when it runs. */
  name: string;
  /** What zsh lets stand before the name: `(f)`, `=`, `~`, `^` and `+`. */
  flags: string | undefined;
  /** `#` asks for the length, `!` for indirection or for keys. */
  prefix: "#" | "!" | undefined;
  subscript: Word | undefined;
  /** `:-` `-` `:=` `=` `:+` `+` `:?` `?` `#` `##` `%` `%%` `/` `//` `/#` `/%` `^` `^^` `,` `,,` `:` `@` `*` */
  operator: string | undefined;
  /** All that follows the operator. The `/` or `:` that divides it stays in a `literal` part. */
  operand: Word | undefined;
}

/** `$(…)` and backticks */
export interface CommandSubstitution extends Located {
  type: "command-substitution";
  body: Statement[];
  /** Bash parses backticks and here-documents only when it runs them, and this one has an error after `body`. */
  broken: boolean;
}

export interface ProcessSubstitution extends Located {
  type: "process-substitution";
  direction: "<" | ">";
  body: Statement[];
}

/** `$(( … ))` and `$[ … ]`. As in every arithmetic position, the text is `literal` parts among expansions. */
export interface ArithmeticExpansion extends Located {
  type: "arithmetic-expansion";
  expression: Word;
}

/** `@(a|b)` and its kin. The operator is `(` for zsh's bare `(a|b)`. */
export interface ExtendedGlob extends Located {
  type: "extended-glob";
  operator: "?" | "*" | "+" | "@" | "!" | "(";
  alternatives: Word[];
}
