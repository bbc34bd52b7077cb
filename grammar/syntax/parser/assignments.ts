import type { IToken } from "chevrotain";
import type { HereDocument } from "../lexer/here-documents.js";
import { ArrayClose, Descriptor, Newline, RedirectOperator } from "../lexer/operator-tokens.js";
import { ArrayOpen, Assign, AssignedName, SubscriptClose, SubscriptOpen, WordEnd } from "../lexer/word-tokens.js";
import type { ArrayElement, Assignment, Redirect, Word, WordPart } from "../tree.js";
import { append, textOf, wordOf } from "./nodes.js";
import { WordRules } from "./words.js";

/** What stands among the words of a command: assignments and redirects. */
export abstract class AssignmentRules extends WordRules {
  /** An assignment, or a word that only began like one, such as `a[1]`. */
  protected readonly assignment = this.RULE("assignment", (): Assignment | Word => {
    const name = this.CONSUME(AssignedName);
    const brackets: IToken[] = [];
    const subscript = this.OPTION(() => {
      brackets.push(this.CONSUME(SubscriptOpen));
      const inside = this.SUBRULE(this.parts);
      this.OPTION1(() => brackets.push(this.CONSUME(SubscriptClose)));
      return inside;
    });
    const operator = this.OPTION2(() => this.CONSUME(Assign));
    const elements = this.OPTION3(() => this.SUBRULE(this.array));
    const rest = this.SUBRULE1(this.parts);
    this.CONSUME(WordEnd);
    return this.ACTION(() => {
      const start = this.startOf(name);
      if (!operator) return wordOf(start, rest.end, this.unassigned(name, brackets, subscript, rest));
      // Bash makes one string of `a=(x)y`. Its expansions run all the same.
      if (rest.parts.length > 0) elements?.push({ subscript: undefined, value: rest });
      const adds = operator.image[0] === "+";
      return {
        type: "assignment",
        start,
        end: rest.end,
        name: name.payload,
        subscript,
        append: adds,
        value: elements ?? rest,
      };
    });
  });

  private unassigned(name: IToken, brackets: IToken[], subscript: Word | undefined, rest: Word): WordPart[] {
    const [open, close] = brackets.map((bracket) => [this.text("literal", bracket)]);
    const parts = [this.text("literal", name)];
    for (const part of [open, subscript?.parts, close, rest.parts].flat()) if (part) append(parts, part);
    return parts;
  }

  private readonly array = this.RULE("array", (): ArrayElement[] => {
    const elements: ArrayElement[] = [];
    this.CONSUME(ArrayOpen);
    this.MANY(() =>
      this.OR([
        { ALT: () => this.CONSUME(Newline) },
        { ALT: () => elements.push({ subscript: undefined, value: this.SUBRULE(this.word) }) },
        {
          ALT: () => {
            const keyed = this.SUBRULE(this.assignment);
            if (keyed.type === "word") elements.push({ subscript: undefined, value: keyed });
            else if (!Array.isArray(keyed.value)) elements.push({ subscript: keyed.subscript, value: keyed.value });
          },
        },
      ]),
    );
    this.CONSUME(ArrayClose);
    return elements;
  });

  protected readonly redirect = this.RULE("redirect", (): Redirect => {
    const number = this.sees(Descriptor) ? this.OPTION(() => this.CONSUME(Descriptor)) : undefined;
    const token = this.CONSUME(RedirectOperator);
    const target = this.SUBRULE(this.word);
    return this.ACTION(() => {
      const start = this.startOf(number ?? token);
      const { end } = target;
      const descriptor = number?.payload;
      const payload: Redirect["operator"] | HereDocument = token.payload;
      if (typeof payload === "string") return { start, end, operator: payload, descriptor, target, body: undefined };
      target.parts = [textOf(payload.quoted ? "quoted" : "literal", target.start, end, payload.delimiter)];
      return {
        start,
        end,
        operator: payload.stripsTabs ? "<<-" : "<<",
        descriptor,
        target,
        body: this.documentBody(payload),
      };
    });
  });
}
