// Claude also accepts front matter that is not valid YAML, so its few keys are read line by line.
import { decoded } from "../payload.js";

const linesOf = (text: string): string[] => /^\uFEFF?---[ \t\r]*\n(.*?)\n---/s.exec(text)?.[1]?.split(/\r?\n/) ?? [];

const indentOf = (line: string): number => line.search(/[^\s-]|$/);

function unquoted(value: string): string {
  if (/^'.*'$/s.test(value)) return value.slice(1, -1).replaceAll("''", "'");
  return /^".*"$/s.test(value) ? `${decoded(value)}`.replace(/^"(.*)"$/s, "$1") : value;
}

/** Each value of a key, with the lines that are indented beneath it. `prefix` is what may stand before the key. */
function valuesOf(lines: string[], prefix: string, key: string): string[] {
  const start = new RegExp(`^${prefix}["']?${key}["']?:[ \\t]*([|>][+-]?$)?(.*)`);
  return lines.flatMap((line, at) => {
    const [found, style = "", first = ""] = start.exec(line.trimEnd()) ?? [];
    if (found === undefined) return [];
    const more: string[] = [];
    for (let next = lines[at + 1]; next !== undefined; next = lines[at + 1 + more.length]) {
      if (next.trim() !== "" && indentOf(next) <= indentOf(line)) break;
      more.push(next.trim());
    }
    const value = [first, ...more].join(style.startsWith("|") ? "\n" : " ").trim();
    return [style ? value : unquoted(value)];
  });
}

export const frontMatterValue = (text: string, key: string): string => valuesOf(linesOf(text), "", key)[0] ?? "";

/** The commands of the hooks that a skill brings with it. */
export function hookCommands(text: string): string[] {
  const inBraces = frontMatterValue(text, "hooks").matchAll(
    /[{,]\s*["']?command["']?:\s*("(?:[^"\\]|\\.)*"|'(?:[^']|'')*'|[^,}]+)/g,
  );
  return [...valuesOf(linesOf(text), "[\\s-]+", "command"), ...[...inBraces].map(([, value = ""]) => unquoted(value))];
}
