export const MAX_FILE_BYTES = 2 * 1024 * 1024;
/** The values that aliases may repeat in one file. */
export const MAX_ALIASED_VALUES = 200_000;
/** A longer text counts as several of those values. */
export const CHARACTERS_A_VALUE = 100;
/** Of values in a file, of lists in lists, and of includes in includes. */
export const MAX_DEPTH = 64;
/** The entries that all `$name` references together may stand for. */
export const MAX_SPLICED_ENTRIES = 200_000;
