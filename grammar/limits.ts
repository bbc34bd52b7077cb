/** Past these two, a command is `limit` doubt, which blocks. */
export const MAX_COMMAND_BYTES = 256 * 1024;
export const MAX_NESTING = 50;

/** Past this, a word's remaining values count as unresolved. */
export const MAX_EXPANSIONS = 10_000;

/** Of scripts that run one another, and of the files that count alike in one call. A file may be as long as a command. */
export const MAX_SCRIPT_DEPTH = 12;
export const MAX_SCRIPTS = 64;
