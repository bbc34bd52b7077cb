/** Where the lexer stands in a command, which decides what the next word can be. */
export type Position =
  | "command"
  | "piped"
  | "timed"
  | "timed-portably"
  | "redirected"
  | "assigned"
  | "assigned-and-redirected"
  | "argument"
  | "declaration"
  | "declaration-redirected"
  | "evaluation"
  | "array"
  | "function-name"
  | "function-body"
  | "coprocess"
  | "coprocess-body"
  | "loop-variable"
  | "loop-in"
  | "case-subject"
  | "case-in"
  | "first-pattern"
  | "pattern"
  | "test"
  | "test-operator"
  | "test-operand"
  | "test-regex"
  | "test-end";

export interface Expectation {
  reserved: ReadonlySet<string> | undefined;
  /** Whether `name=value` is an assignment here. */
  scalars: boolean;
  /** Whether `name=(` opens an array. */
  arrays: boolean;
  /** Whether `name[` runs on to its `]`, over blanks and operators. */
  wideSubscripts: boolean;
  /** Whether the next word that is no assignment names a program. */
  program: boolean;
  /** Whether this is inside `[[ … ]]`. */
  isTest: boolean;
  afterWord: Position;
  afterAssignment: Position | undefined;
  afterRedirect: Position | undefined;
  afterNewline: Position;
}

const RESERVED = "if then elif else fi case in esac for select while until do done function coproc { } [[ ]] !";

function at(afterWord: Position, reserved = "", rest: Partial<Expectation> = {}): Expectation {
  return {
    reserved: reserved ? new Set(reserved.split(" ")) : undefined,
    scalars: false,
    arrays: false,
    wideSubscripts: false,
    program: false,
    isTest: afterWord.startsWith("test"),
    afterWord,
    afterAssignment: undefined,
    afterRedirect: undefined,
    afterNewline: "command",
    ...rest,
  };
}

const START = {
  scalars: true,
  arrays: true,
  wideSubscripts: true,
  program: true,
  afterAssignment: "assigned",
  afterRedirect: "redirected",
} satisfies Partial<Expectation>;

export const EXPECTATIONS: Record<Position, Expectation> = {
  command: at("argument", `${RESERVED} time`, START),
  piped: at("argument", RESERVED, { ...START, afterNewline: "piped" }),
  timed: at("argument", `${RESERVED} time -p --`, START),
  "timed-portably": at("argument", `${RESERVED} time --`, START),
  redirected: at("argument", "", START),
  assigned: at("argument", "", { ...START, afterRedirect: "assigned-and-redirected" }),
  "assigned-and-redirected": at("argument", "", {
    scalars: true,
    program: true,
    afterAssignment: "assigned-and-redirected",
  }),
  argument: at("argument"),
  declaration: at("declaration", "", { scalars: true, arrays: true, afterRedirect: "declaration-redirected" }),
  "declaration-redirected": at("declaration-redirected", "", { scalars: true }),
  evaluation: at("evaluation", "", { arrays: true, afterRedirect: "argument" }),
  array: at("array", "", { wideSubscripts: true, afterNewline: "array" }),
  "function-name": at("function-body"),
  "function-body": at("argument", RESERVED),
  coprocess: at("coprocess-body", RESERVED, START),
  "coprocess-body": at("argument", RESERVED, { afterRedirect: "argument" }),
  "loop-variable": at("loop-in"),
  "loop-in": at("argument", "in do"),
  "case-subject": at("case-in"),
  "case-in": at("argument", "in", { afterNewline: "case-in" }),
  "first-pattern": at("pattern", "esac", { afterNewline: "first-pattern" }),
  pattern: at("pattern"),
  test: at("test-operator", "! ]]", { afterNewline: "test" }),
  "test-operator": at("test-end", "]]"),
  "test-operand": at("test-end", "]]"),
  "test-regex": at("test-end", "]]"),
  "test-end": at("test-end", "]]", { afterNewline: "test-end" }),
};

/** Builtins whose arguments bash reads as assignments. */
export const AFTER_BUILTIN: ReadonlyMap<string, Position> = new Map([
  ["declare", "declaration"],
  ["export", "declaration"],
  ["local", "declaration"],
  ["readonly", "declaration"],
  ["typeset", "declaration"],
  ["alias", "evaluation"],
  ["eval", "evaluation"],
  ["let", "evaluation"],
]);
