import { readFileSync, realpathSync, statSync } from "node:fs";
import { messageOf, UserError } from "../../runtime/user-error.js";
import { writeAtomically } from "../../runtime/write-atomically.js";
import type { Diagnostic, Edit } from "../diagnostic.js";
import { memoryReader, type PolicyReader } from "../load/reader.js";
import type { SourceFile } from "../source/file.js";
import type { Report } from "./run.js";

const MOST_PASSES = 10;

export interface Fixed {
  /** Of the files as they are now. */
  diagnostics: Diagnostic[];
  fixed: Diagnostic[];
}

const overlap = (one: Edit, other: Edit): boolean => one.start <= other.end && other.start <= one.end;

/** Those whose edits are apart. The others get their turn in the next pass. */
function withoutClashes(diagnostics: Diagnostic[]): Diagnostic[] {
  const taken = new Map<string, Edit[]>();
  return diagnostics.filter(({ file, fix = [] }) => {
    const others = taken.get(file) ?? [];
    if (fix.some((edit) => others.some((other) => overlap(edit, other)))) return false;
    taken.set(file, [...others, ...fix]);
    return true;
  });
}

/** The new content of each file that the fixes touch, by its path. */
function withFixes({ checked }: Report, fixes: Diagnostic[]): Record<string, Uint8Array> {
  const contents = checked.sources.files.flatMap((source) => {
    const edits = fixes
      .flatMap(({ file, fix = [] }) => (file === source.name ? fix : []))
      .sort((a, b) => b.start - a.start);
    const edited = edits.reduce((all, edit) => all.slice(0, edit.start) + edit.text + all.slice(edit.end), source.text);
    return edits.length > 0 ? [[source.path, source.encode(edited)] as const] : [];
  });
  return Object.fromEntries(contents);
}

function newErrors(before: Report, after: Report): Diagnostic[] {
  const isError = ({ severity }: Diagnostic): boolean => severity === "error";
  const keyOf = ({ code, rule, file }: Diagnostic): string => `${code} ${rule} ${file}`;
  const known = new Set(before.diagnostics.filter(isError).map(keyOf));
  return after.diagnostics.filter((diagnostic) => isError(diagnostic) && !known.has(keyOf(diagnostic)));
}

/**
 * Makes fixes in memory until none is left, and only then writes. A fix that would bring an error is not made,
 * and is no longer offered.
 */
export async function applyFixes(first: Report, relint: (reader: PolicyReader) => Promise<Report>): Promise<Fixed> {
  const own = new Set(first.checked.documents.map(({ file }) => file.name));
  const refused = new Set<string>();
  const keyOf = ({ code, rule, file, excerpt }: Diagnostic): string => `${code} ${rule} ${file} ${excerpt}`;
  const isOffered = (diagnostic: Diagnostic): boolean => own.has(diagnostic.file) && !refused.has(keyOf(diagnostic));
  const fixed: Diagnostic[] = [];
  let [report, contents]: [Report, Record<string, Uint8Array>] = [first, {}];

  for (let pass = 0; pass < MOST_PASSES; pass++) {
    const fixes = withoutClashes(report.diagnostics.filter((diagnostic) => diagnostic.fix && isOffered(diagnostic)));
    if (fixes.length === 0) break;
    const edited = { ...contents, ...withFixes(report, fixes) };
    const next = await relint(memoryReader(edited));
    const brought = newErrors(report, next);
    if (brought.length === 0) {
      [report, contents] = [next, edited];
      fixed.push(...fixes);
      continue;
    }
    const suspects = fixes.filter(({ rule }) => brought.some((error) => error.rule === rule));
    for (const fix of suspects.length > 0 ? suspects : fixes) refused.add(keyOf(fix));
  }

  for (const file of first.checked.sources.files) save(file, contents[file.path]);
  const withoutFix = ({ fix, ...diagnostic }: Diagnostic): Diagnostic => diagnostic;
  return { diagnostics: report.diagnostics.map((each) => (isOffered(each) ? each : withoutFix(each))), fixed };
}

function save(file: SourceFile, content: Uint8Array | undefined): void {
  const { name, path, text } = file;
  if (content === undefined) return;
  try {
    if (!readFileSync(path).equals(file.encode(text))) throw new Error("it was changed meanwhile; run this again");
    writeAtomically(realpathSync(path), content, { mode: statSync(path).mode, flush: true });
  } catch (error) {
    throw new UserError(`cannot fix ${name}: ${messageOf(error)}`);
  }
}
