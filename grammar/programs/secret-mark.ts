/** Where a call holds a secret. A mark changes no effect or verdict: only the scrubber reads it. */
export interface SecretMark {
  /** Words that the call has in this order, `|` joining one word's spellings: `"secret|secrets set"`. A final `*` makes a prefix. */
  subcommand?: string;
  /** The values of these flags, divided by spaces or `|`. */
  flags?: string;
  /** A flag's value counts only in the flag's own word: `-pSECRET`. */
  attached?: boolean;
  /** The operands from this one on, counted from 1 after the subcommand. -1 is the last alone. */
  operands?: number;
  /** The word after one that this regex finds. */
  after?: string;
  /** Each line of standard input. */
  stdin?: boolean;
  /** Each line of the files that these flags name, where the command itself supplies them. */
  files?: string;
  /** Only if one of these flags is present. */
  when?: readonly string[];
  /** Only if this regex finds the word or line, ignoring case. Its first group, if any, is the secret. */
  match?: string;
  /** Only if this regex does not find the word or line. */
  except?: string;
}

/** Marks by the names of their programs, divided by spaces. A name that ends in `*` is a prefix. */
export type SecretMarks = Readonly<Record<string, readonly SecretMark[]>>;
