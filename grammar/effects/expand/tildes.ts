import type { WordPart } from "../../syntax/tree.js";
import { UNKNOWN } from "../marks.js";
import { baseName, parentOf, resolvePath } from "../paths.js";
import type { Shell } from "../state/shell.js";
import { variableValue } from "../state/variables.js";
import type { ExpandParts } from "./parameter.js";

const ASSIGNED = /^[a-z_]\w*\+?=/i;

export function homeOf(shell: Shell, user: string): string {
  const { home } = shell.setting;
  if (user === "") return variableValue(shell, "HOME").text || home;
  if (user === "+" || user === "-") return variableValue(shell, user === "+" ? "PWD" : "OLDPWD").text;
  if (!/^[a-z_][\w.-]*$/i.test(user)) return UNKNOWN;
  // In zsh, a variable that holds a full path names a folder.
  const named = shell.assigned.has(user) && shell.asZsh() ? variableValue(shell, user).text : "";
  if (/^[/\uFDD0]/.test(named)) return named;
  if (user === baseName(home)) return home;
  return user === "root" ? "/root" : resolvePath(home === "/root" ? "/home" : parentOf(home), user);
}

/** zsh looks for a tilde last, so quotes may follow it, and what stands before it may have come to nothing. */
function isLiveInZsh(
  shell: Shell,
  parts: readonly WordPart[],
  index: number,
  starts: boolean,
  at: number,
  expand: ExpandParts,
): boolean {
  if (starts) return shell.asZsh();
  if (at > 0 || index > MAX_EMPTY_PARTS || !parts.slice(0, index).every(mayBeEmpty) || !shell.asZsh()) return false;
  return expand(shell, parts.slice(0, index), "text").text === "";
}

const MAX_EMPTY_PARTS = 64;
const mayBeEmpty = (part: WordPart): boolean => !("text" in part) || part.text === "";

/** A tilde is live at the start of a word, and in an assignment also after `=` and `:`. */
export function withTildes(
  shell: Shell,
  parts: readonly WordPart[],
  assignment: boolean,
  expand: ExpandParts,
): readonly WordPart[] {
  if (!parts.some((part) => part.type === "literal" && part.text.includes("~"))) return parts;
  const named = parts[0]?.type === "literal" ? (ASSIGNED.exec(parts[0].text)?.[0].length ?? 0) : 0;
  // zsh leaves it alone in an argument that only looks like an assignment.
  if (named > 0 && !assignment && shell.asZsh()) return parts;
  const inList = assignment || named > 0;
  return parts.flatMap((part, index): WordPart[] => {
    if (part.type !== "literal") return [part];
    const pieces: WordPart[] = [];
    let from = 0;
    for (const { 0: prefix, index: at } of part.text.matchAll(inList ? /~[^/:]*/g : /^~[^/]*/g)) {
      const starts = (index === 0 && at === named) || (inList && part.text[at - 1] === ":");
      const runsOn = at + prefix.length === part.text.length && index < parts.length - 1;
      const isLive = starts && !runsOn;
      if (!isLive && !isLiveInZsh(shell, parts, index, starts, at, expand)) continue;
      const isPlain = !runsOn || /^"?['"]?\//.test(shell.frame.origin.text.slice(part.end, part.end + 3));
      const folder = isPlain ? homeOf(shell, prefix.slice(1)) : UNKNOWN;
      pieces.push({ ...part, text: part.text.slice(from, at) });
      pieces.push({ ...part, type: "quoted", text: folder });
      from = at + prefix.length;
    }
    return [...pieces, { ...part, text: part.text.slice(from) }];
  });
}
