// The text of the scripts that a call runs. Each piece gets spans of its own, past the command's end, so that all which
// works by spans works inside scripts too.
import type { Located } from "../../syntax/tree.js";
import { display } from "../marks.js";
import type { Piece } from "../state/value.js";
import type { Doubt, OpenedScript, ScriptLine, Span } from "../types.js";
import { mergeSpans } from "./inert.js";

/** Pieces that count by their found effects lie past any text, where the fallback sees nothing. */
const FIRST_UNSEEN = 2 ** 28;

export const countsOnlyIfFound = (span: Span | undefined): boolean => span !== undefined && span[0] >= FIRST_UNSEEN;

/** Such a doubt may stand for a call of any function, or change which way a test goes. */
const mayReachMore = ({ reason, fields }: Doubt): boolean =>
  reason === "dynamic-code" || (reason === "unresolved-word" && fields.includes("exec"));

const spanOf = ({ start, end }: Located): Span => [start, end];

function blanked(text: string, spans: Span[]): string {
  let kept = "";
  for (const [start, end] of mergeSpans(spans))
    kept += text.slice(kept.length, start) + text.slice(start, end).replace(/[^\n]/g, " ");
  return kept + text.slice(kept.length);
}

/** Lines that are comments in most languages. One that could hold a further command stays. */
export const withoutCommentLines = (code: string): string =>
  code.replace(/^[ \t]*(?:#|\/\/)[^\n;|&]*$/gm, (line) => " ".repeat(line.length));

export class Pieces {
  /** By path. */
  readonly files = new Map<string, OpenedScript>();
  /** Scripts that count as typed, and could not be followed. */
  readonly unfollowed: { path: string; why: string; span: Span }[] = [];
  private readonly all = new Map<string, Piece>();
  private readonly bySpan = new Map<Span, Piece>();
  private readonly lineStarts = new Map<Piece, number[]>();
  private readonly next: Record<OpenedScript["counts"], number>;

  constructor(private readonly command: string) {
    this.next = { typed: command.length + 1, found: FIRST_UNSEEN };
  }

  get count(): number {
    return this.all.size;
  }

  /** `caller` is the call that runs it. */
  add({ path, counts }: OpenedScript, text: string, line: number, caller: Span): Piece {
    const key = `${counts} ${line} ${path}\0${text}`;
    const known = this.all.get(key);
    if (known) return known;
    const start = this.next[counts];
    this.next[counts] += text.length + 1;
    const piece: Piece = {
      path,
      text,
      line,
      span: [start, start + text.length],
      caller: this.inCommand(caller),
      shell: undefined,
    };
    this.all.set(key, piece);
    this.bySpan.set(piece.span, piece);
    return piece;
  }

  /** The piece that a word is, whole and unchanged. */
  of({ span, text }: { span: Span; text: string }): Piece | undefined {
    const piece = this.bySpan.get(span);
    return piece?.text === text ? piece : undefined;
  }

  private at([start]: Span): Piece | undefined {
    if (start <= this.command.length) return undefined;
    for (const piece of this.all.values()) if (piece.span[0] <= start && start <= piece.span[1]) return piece;
    return undefined;
  }

  private inCommand(span: Span): Span {
    return this.at(span)?.caller ?? [span[0], Math.min(span[1], this.command.length)];
  }

  slice(span: Span): string {
    const piece = this.at(span);
    return piece ? piece.text.slice(span[0] - piece.span[0], span[1] - piece.span[0]) : this.command.slice(...span);
  }

  private lineAt(piece: Piece, offset: number): number {
    const ends = this.lineStarts.get(piece) ?? Array.from(piece.text.matchAll(/\n/g), ({ index }) => index + 1);
    this.lineStarts.set(piece, ends);
    return piece.line + ends.findLastIndex((start) => start <= offset) + 1;
  }

  /** The public form of something with a span: its file and line, and the span of the call that led there. */
  placed<Item extends { span?: Span | undefined; script?: ScriptLine }>(item: Item): Item {
    const { span } = item;
    if (!span || span[1] <= this.command.length) return item;
    const piece = this.at(span);
    const script = piece && { path: piece.path, line: this.lineAt(piece, span[0] - piece.span[0]) };
    return { ...item, span: this.inCommand(span), ...(script && { script }) };
  }

  /** The command, then each piece that counts as typed, less what cannot run. Adds the pieces' data to `inert`. */
  typedText(doubts: readonly Doubt[], inert: Span[]): string {
    const trustsBranches = !doubts.some(mayReachMore);
    let text = this.command;
    for (const { span, shell, text: own } of this.all.values()) {
      if (countsOnlyIfFound(span)) continue;
      const whole: Span = [0, own.length];
      const skipped = [...(shell?.reached ?? [])].filter(([, isReached]) => !isReached).map(([node]) => spanOf(node));
      for (const [start, end] of shell ? [...shell.inert, ...skipped] : [whole])
        inert.push([span[0] + start, span[0] + end]);
      // The strings of other code that was followed whole are data.
      const isData = !shell && !doubts.some((doubt) => span[0] <= doubt.span[0] && doubt.span[0] <= span[1]);
      const unseen = isData ? [whole] : [...(shell?.comments ?? []), ...(trustsBranches ? skipped : [])];
      text += `\n${blanked(display(shell ? own : withoutCommentLines(own)), unseen)}`;
    }
    return text;
  }
}
