import type { Encoding } from "../../runtime/decode-text.js";

export interface Position {
  /** Both count from 1; columns in UTF-16 units. */
  line: number;
  column: number;
}

/** Offsets into the file's decoded text; `end` is exclusive. */
export interface SourceSpan {
  file: SourceFile;
  start: number;
  end: number;
}

export class SourceFile {
  #lineStarts: number[] | undefined;

  constructor(
    /** As diagnostics show it: relative to the working directory, where it lies beneath that. */
    readonly name: string,
    /** Absolute. */
    readonly path: string,
    /** Without a byte-order mark, and with its line ends as they were saved. */
    readonly text: string,
    /** What its byte-order mark named, if it had one. */
    readonly mark?: Encoding,
  ) {}

  get #starts(): number[] {
    this.#lineStarts ??= [0, ...Array.from(this.text.matchAll(/\r\n?|\n/g), (end) => end.index + end[0].length)];
    return this.#lineStarts;
  }

  /** A text as this file would be saved with it. */
  encode(text: string): Uint8Array {
    const bytes = Buffer.from(this.mark ? `\uFEFF${text}` : text, this.mark?.startsWith("utf-16") ? "utf16le" : "utf8");
    return this.mark === "utf-16be" ? bytes.swap16() : bytes;
  }

  span(start: number, end: number = start): SourceSpan {
    return { file: this, start, end };
  }

  position(offset: number): Position {
    const starts = this.#starts;
    let low = 0;
    for (let high = starts.length - 1; low < high; ) {
      const middle = Math.ceil((low + high) / 2);
      if ((starts[middle] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    return { line: low + 1, column: offset - (starts[low] ?? 0) + 1 };
  }

  line(line: number): string {
    return this.text.slice(this.#starts[line - 1] ?? this.text.length, this.#starts[line]).replace(/\r?\n?$/, "");
  }
}

export const textAt = ({ file, start, end }: SourceSpan): string => file.text.slice(start, end);

export const placeOf = ({ file, start }: SourceSpan): string => `${file.name}:${file.position(start).line}`;
