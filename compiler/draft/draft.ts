import { Document, isScalar, visit } from "yaml";
import { isBeneath } from "../../grammar/effects/paths.js";
import { readEvent } from "../../runtime/engine/events/read.js";
import type { CompiledPolicy, PolicyEvent, Severity } from "../../runtime/engine/index.js";
import { fingerprint } from "../../runtime/fingerprint.js";
import type { Category } from "../../runtime/judge/answers.js";
import { printable } from "../../runtime/printable.js";
import { hasErrors } from "../diagnostic.js";
import { lintOnce } from "../lint.js";
import { givenLayers } from "../load/given-layers.js";
import { memoryReader } from "../load/reader.js";
import { hasScripts, type Proposal, proposalsFor } from "./proposals.js";

export interface Miss {
  /** The call's id in the log. */
  id: string;
  event: PolicyEvent;
  category?: Category;
  /** A `HIGH` miss is blocked; any other asks. */
  severity?: Severity;
}

export interface Draft {
  ruleId: string;
  /** A whole policy file. */
  text: string;
  policy: CompiledPolicy;
}

const FILE = "drafted.yaml";
const CALL_KEYS = ["type", "command", "path", "url", "op", "tree", "glob", "tool_name", "tool_input"];
const PLACE_KEYS = ["cwd", "home", "workspace"];

/** The best rule in which `lint` finds nothing; failing that, the best that only draws warnings. */
export async function draftRule(miss: Miss): Promise<Draft | undefined> {
  let warned: Draft | undefined;
  for (const proposal of proposalsFor(miss.event, miss.category)) {
    const ruleId = `${slugOf(proposal.title)}-${fingerprint(miss.id).slice(0, 6)}`;
    for (const example of examplesOf(miss.event)) {
      const text = policyText(ruleId, proposal, example, miss);
      const reader = memoryReader({ [FILE]: text });
      const { checked, diagnostics } = await lintOnce(givenLayers([FILE], { defaults: false }), { reader });
      if (hasErrors(diagnostics)) continue;
      const draft = { ruleId, text, policy: checked.policy };
      if (!diagnostics.some(({ severity }) => severity === "warning")) return draft;
      warned ??= draft;
    }
  }
  return warned;
}

const slugOf = (title: string): string =>
  (title.toLowerCase().match(/[a-z\d]+/g) ?? []).slice(0, 6).join("-").slice(0, 60);

/** The call alone, and then with the folders that its paths may depend on. */
function examplesOf(event: PolicyEvent): unknown[] {
  const pick = (keys: string[]): object => Object.fromEntries(keys.map((key) => [key, event[key]]));
  const placed = pick([...CALL_KEYS, ...PLACE_KEYS]);
  if (!hasScripts(event)) return [event.type === "shell" ? event.command : pick(CALL_KEYS), placed];
  const files = portableFiles(event);
  return [
    { ...pick(CALL_KEYS), files },
    { ...placed, files },
  ];
}

/** By their paths from the call's folder or the home folder. */
function portableFiles(event: PolicyEvent): Record<string, string> {
  const { cwd, home } = readEvent(event);
  const nameOf = (path: string): string =>
    isBeneath(path, cwd) && cwd !== "/"
      ? path.slice(cwd.length + 1)
      : isBeneath(path, home) && home !== "/"
        ? `~${path.slice(home.length)}`
        : path;
  return Object.fromEntries(Object.entries(event.files ?? {}).map(([path, text]) => [nameOf(path), text]));
}

function policyText(id: string, { title, matchers }: Proposal, example: unknown, miss: Miss): string {
  const rule = {
    id,
    title: printable(title),
    severity: miss.severity ?? "MEDIUM",
    category: miss.category ?? "other",
    action: miss.severity === "HIGH" ? "block" : "ask",
    ...matchers,
    message: "An audit found calls like this one risky. Ask the user before you go on.",
    examples: { match: [example] },
  };
  const document = new Document({ version: "1.0", rules: [rule] }, { aliasDuplicateObjects: false });
  document.commentBefore = ` Drafted from the logged call ${printable(miss.id)}. Review it before use.`;
  visit(document, {
    Seq(_, list) {
      list.flow = list.items.every((item) => isScalar(item) && item.value !== example);
    },
    Scalar(_, scalar) {
      if (typeof scalar.value === "string" && printable(scalar.value) !== scalar.value) scalar.type = "QUOTE_DOUBLE";
    },
  });
  // Within double quotes, YAML reads the escapes of `printable` back as they were.
  const options = { lineWidth: 0, doubleQuotedAsJSON: true, flowCollectionPadding: false };
  return document.toString(options).split("\n").map(printable).join("\n");
}
