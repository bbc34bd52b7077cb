// Reads one value out of a program's settings. A YAML parser would slow every hook call, so what is not in the plain form
// that the programs write is not known.
import { isObject } from "../is-object.js";

export interface Kubeconfig {
  current: string | undefined;
  /** By context. Undefined where it cannot be read. */
  namespaces: Map<string, string | undefined>;
}

const PLAIN_SCALAR = /^(?:"([^"\\]*)"|'([^']*)'|([^\s"'&*!|>{[#]\S*))(?:\s+#.*)?$/;

function scalarOf(text: string): string | undefined {
  const match = PLAIN_SCALAR.exec(text.trim());
  return match?.slice(1).find((group) => group !== undefined);
}

function fromJson(text: string): Kubeconfig | undefined {
  try {
    const { "current-context": current = "", contexts } = JSON.parse(text);
    const entries = (contexts ?? []).filter(isObject).map(({ name, context }: Record<string, unknown>) => {
      return [String(name), String((isObject(context) && context.namespace) || "default")];
    });
    return { current: String(current), namespaces: new Map(entries) };
  } catch {
    return undefined;
  }
}

function namespacesIn(lines: readonly string[]): Kubeconfig["namespaces"] {
  const namespaces: Kubeconfig["namespaces"] = new Map();
  const indent = lines[0]?.indexOf("- ") ?? -1;
  const items: string[][] = [];
  for (const line of indent < 0 ? [] : lines) {
    if (line.startsWith("- ", indent)) items.push([]);
    items.at(-1)?.push(line.slice(indent + 2));
  }
  for (const item of items) {
    const after = (key: string): string | undefined => item.find((line) => line.startsWith(key))?.slice(key.length);
    const [name, namespace] = [scalarOf(after("name:") ?? ""), after("  namespace:")];
    const isPlain =
      after("context:")?.trim() === "" && after("  cluster:") !== undefined && after("  <<") === undefined;
    if (name !== undefined)
      namespaces.set(name, isPlain ? (namespace === undefined ? "default" : scalarOf(namespace)) : undefined);
  }
  return namespaces;
}

/** `current` is empty if the file sets none, and undefined if it cannot be read. */
export function readKubeconfig(text: string): Kubeconfig | undefined {
  if (text.trimStart().startsWith("{")) return fromJson(text);
  const lines = text.split(/\r?\n/).filter((line) => !/^\s*(?:#|$)/.test(line));
  const set = lines.filter((line) => line.includes("current-context"));
  const [, value = ""] = /^current-context:(.*)/.exec(set[0] ?? "") ?? [];
  const rest = lines.slice(lines.findIndex((line) => line.trimEnd() === "contexts:") + 1 || lines.length);
  const end = rest.findIndex((line) => /^[^\s-]/.test(line));
  return {
    current: set.length === 0 ? "" : set.length === 1 ? scalarOf(value) : undefined,
    namespaces: namespacesIn(end < 0 ? rest : rest.slice(0, end)),
  };
}

export function iniValue(text: string, section: string, key: string): string | undefined {
  let current = "";
  for (const line of text.split("\n").map((each) => each.trim())) {
    const at = line.search(/[=:]/);
    if (line.startsWith("[")) current = line;
    else if (current === `[${section}]` && at > 0 && line.slice(0, at).trim() === key) return line.slice(at + 1).trim();
  }
  return undefined;
}
