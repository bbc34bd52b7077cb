import type { Verdict } from "../../engine/types.js";
import { derivedScrubber, type ScrubOptions, scrub, scrubValue } from "../../scrub/index.js";
import { asFiles, describeScripts } from "../scripts.js";
import { clip, clipMiddle, collapse } from "../text.js";

const MAX_NAME = 100;
const MAX_INPUT = 1000;
const MAX_VALUE = 200;
const MAX_TARGET = 160;
const MAX_LINE = 400;
const MAX_SCRIPT_TEXT = 8000;

/** What the agent says about a call is no part of the action, unless an MCP server gets it. */
const COMMENTARY = new Set(["description", "justification", "explanation", "prompt"]);

export const nameLine = (name: string, options: ScrubOptions): string => clip(collapse(scrub(name, options)), MAX_NAME);

export function summarize(toolName: string, toolInput: unknown, verdict: Verdict, options: ScrubOptions): string {
  const scrubDerived = derivedScrubber({ tool_name: toolName, input: toolInput, files: asFiles(verdict) }, options);
  const { exec, reads, writes, net_dst } = verdict.effects;
  const lists: Record<string, string[]> = {
    // First, and apart, so that a flood of harmless effects cannot push it out.
    sensitive: verdict.findings
      .filter((finding) => finding.sensitive)
      .map(({ field, evidence }) => `${field} ${evidence}`),
    runs: exec.map(({ program }) => program),
    reads: reads.map(({ path, tree }) => (tree ? `${path} (all beneath)` : path)),
    writes: writes.map(({ op, path, tree }) => `${op} ${path}${tree ? " (all beneath)" : ""}`),
    "connects to": net_dst.map(({ host, port }) => (port ? `${host}:${port}` : host)),
    "could not be followed": verdict.doubts.map(({ reason }) => reason),
  };
  const lines = Object.entries(lists)
    .filter(([, items]) => items.length > 0)
    .map(([label, items]) => `${label}: ${listLine([...new Set(items)], scrubDerived)}`);
  const scripts = describeScripts(verdict, toolInput, options, MAX_SCRIPT_TEXT);
  const call = [`tool: ${nameLine(toolName, options)}`, `input: ${inputLine(toolName, toolInput, options)}`];
  return [...call, ...lines, ...scripts].join("\n");
}

function inputLine(toolName: string, toolInput: unknown, options: ScrubOptions): string {
  const { input } = scrubValue({ tool_name: toolName, input: toolInput ?? {} }, options) as { input: unknown };
  const hasCommentary = !/^mcp[_:]/i.test(toolName);
  const json = JSON.stringify(input, function (this: unknown, key, value) {
    if (hasCommentary && this === input && COMMENTARY.has(key) && typeof value === "string") return undefined;
    return typeof value === "string" && key !== "command" && key !== "" ? clipMiddle(value, MAX_VALUE) : value;
  });
  return clipMiddle(json, MAX_INPUT);
}

function listLine(items: readonly string[], scrubItem: (item: string) => string): string {
  const shown: string[] = [];
  for (const item of items) {
    if (shown.join(", ").length >= MAX_LINE) return `${shown.join(", ")} and ${items.length - shown.length} more`;
    shown.push(clipMiddle(collapse(scrubItem(item)), MAX_TARGET));
  }
  return shown.join(", ");
}
