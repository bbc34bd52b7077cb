// Apart from the models, so that a program needs no model to be marked, and a team's model of it loses no mark.
// Flags such as `--password` need none: the scrubber knows them by their names, for every program.
import type { SecretMark, SecretMarks } from "../secret-mark.js";
import { DATABASE_MARKS } from "./databases.js";
import { SERVICE_MARKS } from "./services.js";
import { SYSTEM_MARKS } from "./system.js";

export const SECRET_MARKS: readonly SecretMarks[] = [SYSTEM_MARKS, DATABASE_MARKS, SERVICE_MARKS];

/** Flags that mean the same to every program. */
export const COMMON_MARKS: readonly SecretMark[] = [
  { stdin: true, when: ["--password-stdin", "--passphrase-stdin", "--token-stdin", "--with-token", "-stdinpass"] },
  {
    files: `--password-file --passphrase-file --pass-file --passwd-file --pwfile --token-file --secret-file --key-file
      --vault-password-file --vault-pass-file`,
  },
];
