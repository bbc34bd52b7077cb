import type { SecretMark } from "../secret-mark.js";

export const SHORT_P: SecretMark = { flags: "-p" };
export const CAPITAL_P: SecretMark = { flags: "-P" };
export const INPUT: SecretMark = { stdin: true };

/** The part after `NAME=`, and after `USER:`. */
export const ASSIGNED = "^[^=]+=([^]+)";
export const AFTER_USER = "^[^:]*:(?!//)(.+)";

/** Each `NAME=value` among the operands, or in the input. */
export const assignments = (subcommand: string): SecretMark => ({
  subcommand,
  operands: 1,
  stdin: true,
  match: ASSIGNED,
});

/** `NAME VALUE`, or the value as input. */
export const nameThenValue = (subcommand: string): SecretMark => ({ subcommand, operands: 2, stdin: true });

const SECRET_NAME = "pass(?:word|wd|phrase)?$|secret$|token|auth$|api[-_.]?key|[-_.]key$";

/** A setting's value, where its name says secret. */
export const secretSetting = (subcommand: string): SecretMark => ({ subcommand, after: `^(?!-).*(?:${SECRET_NAME})` });
