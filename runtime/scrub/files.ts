// Files in which a secret is known by its place on a line.
import type { Range } from "./source.js";

/** By a file's path. The regex's first group is the secret; a line may have a patch's `+` or `-` before it. */
const SECRET_FILES: readonly [path: RegExp, line: RegExp][] = [
  [/pgpass(?:\.conf)?$/, /^(?:(?:[^:\\\n]|\\.){1,256}:){4}(.+)/dgm],
  [/[._]netrc$|\.authinfo$|msmtprc$|fetchmailrc$/, /\b(?:password|account)\s{1,32}"?((?<=")[^"\n]+|\S+)/dg],
  [/htpasswd$|\/shadow$|passwd-s3fs$|rsyncd\.secrets$/, /^[^:\n]{1,256}:([^:\n]{2,})/dgm],
  [/userlist\.txt$/, /^.?"[^"\n]{1,256}" "(.+)"/dgm],
  [/(?:chap|pap)-secrets$/, /^[^#\s]\S{0,256}[ \t]+\S{1,256}[ \t]+"?([^\s"]+)/dgm],
  // The whole file is the secret.
  [
    /(?:(?:^|[/._-])(?:pass(?:word|wd|phrase)?|pwd?|token|secret|api[_-]?key)(?:[_-]?file)?(?:\.txt)?|(?:^|\/)\.?secrets\/[\w-]+(?:\.txt)?|master\.key)$(?<!\/etc\/passwd)/i,
    /^[+-]?(?!#!|@@)(\S{4,})$/dgm,
  ],
];

const HINT = /pass|pw|netrc|authinfo|mtprc|mailrc|shadow|secret|token|key|userlist/i;

const lineOf = (path: string): RegExp | undefined =>
  HINT.test(path) ? SECRET_FILES.find(([name]) => name.test(path.slice(-200)))?.[1] : undefined;

export const holdsSecrets = (path: string): boolean => lineOf(path) !== undefined;

export const namesSecretFile = (text: string): boolean =>
  HINT.test(text) && (text.match(/[\w./-]+/g) ?? []).some(holdsSecrets);

/** The secrets in `content`, which is written to `path`. */
export function secretsOfFile(path: string, content: string): Range[] {
  const line = lineOf(path);
  return line ? Array.from(content.matchAll(line), (match) => match.indices?.[1] as Range) : [];
}

const PATCH_HEADER = /^(?:\*\*\* (?:Add|Update) File:|\+\+\+) (.+)\n/gm;

/** The same for each file of a patch. Only lines that the patch adds, keeps or removes count. */
export function* secretsOfPatch(text: string): Iterable<Range> {
  for (const header of text.matchAll(PATCH_HEADER)) {
    const path = header[1]?.trim() ?? "";
    if (!holdsSecrets(path)) continue;
    const start = header.index + header[0].length;
    const end = /^(?![ +@-])|^\+\+\+ /gm;
    end.lastIndex = start;
    for (const [from, to] of secretsOfFile(path, text.slice(start, end.exec(text)?.index))) {
      if (!/[\s;|&`(]/.test(text.slice(start + from, start + to))) yield [start + from, start + to];
    }
  }
}
