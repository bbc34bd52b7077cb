// Programs that print the names of files, or where in a file something is.
import { isExact, isKnown, SOME_FILE, SOME_ID, SOME_NUMBER, STAR, UNKNOWN } from "../marks.js";
import { isSpelledAsFolder } from "../paths.js";
import { input } from "../record/streams.js";
import { choose } from "../state/worlds.js";
import type { Invocation } from "./invocation.js";
import { hasOnly, lines, type Printer } from "./printer.js";

const AT_ANY_DEPTH = `${STAR}${STAR}/${SOME_FILE}`;

/** What `grep -n` prints of one file. */
export const NUMBERED_LINES = lines([`${SOME_ID}:${UNKNOWN}`]);

const MATCHING = "-e -E -F -P -i -w -x -v -m -s -I -a -S".split(" ");
const PICKING = "-r -R --include --exclude --exclude-dir --glob --type --hidden".split(" ");

/** An operand that may be a file is printed as it is. As a pattern, it is followed through `head` and the like. */
const itself = (path: string): string[] => (isSpelledAsFolder(path) ? [] : [isExact(path) ? path + STAR : path]);

const readBy = ({ args }: Invocation): string[] =>
  args.placed
    .filter(({ isOperand, uses }) => isOperand && uses.some((use) => use.as === "read" && args.holds(use)))
    .map(({ arg }) => arg.text);

/** Paths outside the folder are listed only where an operand leads there. */
export const listGitFiles: Printer = (call, operands) => {
  const staysInside = operands.every((word) => isKnown(word) && !/^[/:]|(?:^|\/)\.\.(?:\/|$)/.test(word));
  const printsNames =
    call.args.has("--name-only") || hasOnly(call, "-C", "-z", "-c", "-m", "-o", "-d", "--exclude-standard");
  if (!staysInside || !printsNames || call.args.has("directory")) return undefined;
  return `./${AT_ANY_DEPTH}${call.args.has("-z") ? "\0" : "\n"}`;
};

/** `grep` and `rg`: the files that match, the numbered lines of one file, or how many there are. */
export const search: Printer = (call) => {
  const { args } = call;
  const files = readBy(call);
  if (!files.every(isKnown)) return undefined;
  if ((args.has("-l") || args.has("--files")) && hasOnly(call, ...MATCHING, ...PICKING, "-l", "-n", "--files")) {
    const readsHere = call.by === "rg" || args.has("-r") || args.has("-R");
    const [path = readsHere ? "." : undefined, ...others] = files;
    if (path === undefined || others.length > 0) return undefined;
    return lines([choose(call.shell, [`${path}/${AT_ANY_DEPTH}`, ...itself(path)])]);
  }
  // With several files, or a folder, each line starts with a file's name.
  const isOneFile = call.by === "grep" && files.length <= 1 && args.ambiguity === undefined;
  if (!isOneFile) return undefined;
  if (args.has("-c")) return hasOnly(call, ...MATCHING, "-c") ? lines([SOME_ID]) : undefined;
  return args.has("-n") && hasOnly(call, ...MATCHING, "-n") ? NUMBERED_LINES : undefined;
};

const firstField =
  (isAsked: (call: Invocation, operands: string[]) => boolean): Printer =>
  (call, operands) =>
    call.args.has("stdin") && isAsked(call, operands) && input(call.shell).text === NUMBERED_LINES
      ? lines([SOME_ID])
      : undefined;

export const LISTINGS: readonly [string, Printer][] = [
  ["rg", search],
  [
    "ls",
    (call, operands) =>
      hasOnly(call, "-1", "-t", "-r", "-S") && operands.length <= 1 && operands.every(isKnown)
        ? lines([choose(call.shell, [SOME_FILE, ...operands.flatMap(itself)])])
        : undefined,
  ],
  [
    "wc",
    (call, operands) =>
      operands.length === 0 && call.args.flags.length === 1 && hasOnly(call, "-l", "-c", "-w")
        ? lines([SOME_NUMBER])
        : undefined,
  ],
  [
    "cut",
    firstField(
      (call, operands) =>
        operands.length === 0 &&
        hasOnly(call, "-d", "-f") &&
        call.args.lastValue("-d") === ":" &&
        call.args.lastValue("-f") === "1",
    ),
  ],
  [
    "awk",
    firstField(
      (call, [script = "", ...files]) =>
        files.length === 0 &&
        hasOnly(call, "-F") &&
        call.args.lastValue("-F") === ":" &&
        /^(?:NR==1)? ?\{ ?print \$1(?:; ?exit)? ?\}$/.test(script),
    ),
  ],
];
