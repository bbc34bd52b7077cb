import type { SecretMark } from "../../grammar/programs/secret-mark.js";
import { about, flag, listOf, note, record, type Schema, text, texts } from "../json-schema.js";

const KEYS: Record<keyof SecretMark, Schema> = {
  subcommand: note('Words that the call has in this order: "secret|secrets set".'),
  flags: note('The values of these flags are secret: "-p|--password".'),
  attached: flag("A flag's value counts only in the flag's own word: -pSECRET."),
  operands: about("The operands from this one on are secret, counted from 1. -1 is the last alone.", {
    type: "integer",
    minimum: -1,
  }),
  after: text("The word after one that this regex finds is secret."),
  stdin: flag("Each line of standard input is secret."),
  files: note("The files that these flags name hold secrets."),
  when: texts("Only if one of these flags is present."),
  match: text("Only if this regex finds the word or line. Its first group, if any, is the secret."),
  except: text("Only if this regex does not find the word or line."),
};

export const secretMarks = about("Where a call holds secrets, which are never logged or sent.", listOf(record(KEYS)));
