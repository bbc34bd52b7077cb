import { parseRegex } from "../../regex/parse.js";
import { descendants, literalOf, type Node } from "../../regex/tree.js";
import { textAt } from "../../source/file.js";
import type { LintCheck, Problem } from "../context.js";

/** Stands for an unescaped dot, in a regex that is read as plain text. */
const ANY = "\0";
const ENDINGS =
  "com|org|net|edu|gov|io|dev|app|ai|co|me|cc|tv|biz|info|xyz|site|cloud|tech|online|example|internal|local|corp|lan|onion|us|uk|de|fr|nl|eu|ru|cn|jp|br|au";
const hostEndingIn = (ending: string): RegExp =>
  new RegExp(String.raw`[.\0]?(?:[a-z\d-]{1,63}[.\0]){1,9}(?:${ending})(?![a-z\d])|\d{1,3}(?:[.\0]\d{1,3}){3}`, "gi");
const HOST = hostEndingIn(ENDINGS);
/** Where a rule sees only addresses, any name is a host. */
const HOST_IN_ADDRESS = hostEndingIn("[a-z]{2,24}");

/** One character for each node. A group or a class counts as a piece of a name, if it can be one. */
function outline(node: Node): string {
  if (node.type === "repeat") return node.body.type === "set" && node.body.written === "dot" ? " " : outline(node.body);
  if (node.type === "group") return node.branches[0]?.map(outline).join("").replaceAll(ANY, ".") ?? "";
  if (node.type !== "set") return " ";
  if (node.written === "dot") return ANY;
  if (node.categories.includes("s")) return " ";
  return literalOf(node) ?? (node.ranges[0]?.[1] === ".".charCodeAt(0) && !node.negated ? "." : "1");
}

/** The offsets of the dots that stand in a host's name. */
function dotsIn(pattern: string, host: RegExp): number[] {
  const sequences = descendants(parseRegex(pattern)).flatMap((node) => ("branches" in node ? node.branches : []));
  const offsets = sequences.flatMap((nodes) => {
    const pieces = nodes.map(outline);
    const owners = nodes.flatMap((node, at) => Array<Node>(pieces[at]?.length ?? 0).fill(node));
    return [...pieces.join("").matchAll(host)].flatMap(({ 0: name, index }) =>
      owners.slice(index, index + name.length).filter((node, at) => name[at] === ANY && node.type === "set"),
    );
  });
  return offsets.map(({ offset }) => offset).sort((a, b) => a - b);
}

export const unescapedDot: LintCheck = {
  code: "unescaped-dot",
  severity: "warning",
  why: "In a regex a dot is any character, so a host's name also matches other hosts, which anyone can register.",
  bad: "fields: [net_dst]\npatterns: ['paste.example.com']",
  good: "fields: [net_dst]\npatterns: ['paste\\.example\\.com']",

  *run({ patterns }): Iterable<Problem> {
    for (const { value, node, span, block, rule, translation } of patterns) {
      if ("error" in translation || !value.includes(".")) continue;
      const fields = block?.node.list("fields") ?? [];
      const seesAddresses = fields.length > 0 && fields.every(({ text }) => text === "url" || text === "net_dst");
      const dots = dotsIn(value, seesAddresses ? HOST_IN_ADDRESS : HOST).map((offset) => node.spanOf(offset));
      if (dots[0] === undefined) continue;
      const text = textAt(span).startsWith('"') ? "\\\\." : "\\.";
      yield {
        span: dots[0],
        rule,
        message: "this dot in a host's name matches any character",
        help: `write \`${text}\`, or list the host under \`hosts\``,
        ...(dots.every((dot) => textAt(dot) === ".") && { fix: dots.map(({ start, end }) => ({ start, end, text })) }),
      };
    }
  },
};
