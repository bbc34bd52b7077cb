// Reads makefiles into variables and rules, as Make's first phase does.
import { isExact, isKnown, UNKNOWN } from "../../effects/marks.js";
import { resolvePath } from "../../effects/paths.js";
import { linesOf } from "../files.js";
import type { Place } from "../runner.js";
import { argumentsOf, indexOutside, stemOf, withStem, wordsOf } from "./text.js";
import { type Assignment, fixed, type Origin, type Variables } from "./variables.js";

export interface RecipeLine {
  place: Place;
  text: string;
  isNew: boolean;
}

export interface Rule {
  target: string;
  prerequisites: string[];
  orderOnly: string[];
  /** The targets of one rule share it. */
  recipe: RecipeLine[];
  stem: string;
  isDoubleColon: boolean;
}

interface Branch {
  isActive: boolean;
  /** This or an earlier branch was taken, or the whole conditional is skipped. */
  isSettled: boolean;
}

const MODIFIERS = /^(?:(?:export|override|private)\s+(?![:+?!]*=))*/;
const CONDITIONAL = /^(else\b\s*)?(?:(ifn?(?:eq|def))(?=[\s("'])\s*(.*))?$/s;
/** Its values are secrets, and must reach no finding. */
const ENV_FILE = /(?:^|\/)\.env(?:\.[\w.-]+)?$/;

const isContinued = (line: string): boolean => line.endsWith("\\") && /(?<!\\)(?:\\\\)*\\$/.test(line);
const withoutDot = (name: string): string => name.replace(/^(?:\.\/+)+(?=.)/, "");
export const namesIn = (text: string): string[] => wordsOf(text).map(withoutDot);

function withoutComment(line: string): string {
  let at = indexOutside(line, "#");
  while (at > 0 && line[at - 1] === "\\") at = indexOutside(line, "#", at + 1);
  return (at < 0 ? line : line.slice(0, at)).replaceAll("\\#", "#");
}

export class Makefile {
  readonly rules = new Map<string, Rule[]>();
  readonly patternRules: Rule[] = [];
  /** Assignments that hold for a target or pattern, and all that it depends on. */
  readonly targetVariables: [target: string, Assignment][] = [];
  readonly exported = new Set<string>();
  /** As they were named, whether or not they are there: Make first tries to make each. */
  readonly names: string[] = [];
  exportsAll = false;
  private recipe: RecipeLine[] | undefined;

  constructor(
    readonly variables: Variables,
    private readonly includeFolders: readonly string[],
  ) {
    variables.evaluate = (text) => this.read(text, variables.place, 0);
  }

  /** False if there is no such file. */
  include(name: string, folders: readonly string[] = ["."]): boolean {
    const { variables } = this;
    for (const folder of folders) {
      const file = resolvePath(resolvePath(variables.folder, folder), name);
      const text = variables.project.read(file);
      if (text === undefined) continue;
      this.names.push(withoutDot(name));
      variables.assign({ name: "MAKEFILE_LIST", operator: "+=", text: name, origin: "file" });
      variables.nested(() => this.read(text, { file, line: 1 }, 1));
      return true;
    }
    return false;
  }

  /** `step` is 0 for text that a single line made. */
  read(text: string, start: Place, step: number): void {
    const { variables } = this;
    const [outerPlace, lines] = [variables.place, linesOf(text)];
    const branches: Branch[] = [];
    const wasNew = variables.isNew;
    const areNew = (some: string[]): boolean =>
      step === 0 ? wasNew : !ENV_FILE.test(start.file) && variables.project.isNew(start.file, some);
    variables.spend(text.length);
    this.endRule();
    for (let at = 0; at < lines.length; at++) {
      const place = { file: start.file, line: start.line + at * step };
      variables.place = place;
      const parts = [lines[at] as string];
      while (isContinued(lines[at] as string) && at + 1 < lines.length) parts.push(lines[++at] as string);
      const isActive = branches.at(-1)?.isActive ?? true;
      variables.isNew = areNew(parts);
      const prefix = variables.find(".RECIPEPREFIX")?.text[0] ?? "\t";
      if (this.recipe && parts[0]?.startsWith(prefix)) {
        const recipeText = parts.map((part) => (part.startsWith(prefix) ? part.slice(1) : part)).join("\n");
        if (isActive) this.recipe.push({ place, text: recipeText, isNew: variables.isNew });
        continue;
      }
      const whole = parts.map((part, index) =>
        index + 1 < parts.length ? part.slice(0, -1).trim() : part.trimStart(),
      );
      const line = withoutComment(whole.join(" ")).trimStart();
      if (line === "" || this.branch(line.trimEnd(), branches)) continue;
      const defined = /^((?:(?:export|override)\s+)*)define\s+([^\s=][^=]*?)([:+?!]{0,3}=)?$/.exec(line.trimEnd());
      if (defined) {
        const end = endOfDefine(lines, at);
        variables.isNew ||= areNew(lines.slice(at + 1, end));
        const body = lines.slice(at + 1, end).join("\n");
        if (isActive) this.assignGlobally(`${defined[1]}${defined[2]} ${defined[3] ?? "="}`, body);
        at = end;
      } else if (isActive) this.statement(line, whole.join(" "));
    }
    this.endRule();
    variables.place = outerPlace;
    variables.isNew = wasNew;
  }

  private endRule(): void {
    this.recipe = undefined;
  }

  /** False if the line is no part of a conditional. */
  private branch(line: string, branches: Branch[]): boolean {
    if (line === "endif") return branches.pop() !== undefined;
    const [found, isElse, test, rest = ""] = CONDITIONAL.exec(line) ?? [];
    if (!found) return false;
    const isSettled = isElse ? (branches.pop()?.isSettled ?? true) : branches.at(-1)?.isActive === false;
    const isActive = !isSettled && (!test || this.holds(test, rest) !== test.startsWith("ifn"));
    branches.push({ isActive, isSettled: isSettled || isActive });
    return true;
  }

  private holds(test: string, rest: string): boolean {
    const { variables } = this;
    if (test.endsWith("def")) return variables.isTrue(variables.find(variables.expand(rest).trim())?.text ?? "");
    const quoted = /^(["'])(.*?)\1\s*(["'])(.*)\3$/s.exec(rest);
    const sides = quoted ? [quoted[2], quoted[4]] : argumentsOf(rest.slice(1, -1), 2);
    const [left = "", right = ""] = sides.map((side) => variables.expand(side?.trim() ?? ""));
    return isExact(left + right) ? left === right : variables.choose(rest);
  }

  assignmentIn(line: string, origin: Origin): Assignment | undefined {
    const modifiers = MODIFIERS.exec(line)?.[0] ?? "";
    const at = indexOutside(line, ":=");
    const [colons] = (at >= 0 && /^:{0,3}=/.exec(line.slice(at, at + 4))) || [];
    if (!colons) return undefined;
    const start = colons === "=" && /[+?!]/.test(line.charAt(at - 1)) ? at - 1 : at;
    const name = this.variables.expand(line.slice(modifiers.length, start)).trim();
    if (modifiers.includes("export")) this.exported.add(name);
    const [operator, text] = [line.slice(start, at + colons.length), line.slice(at + colons.length).trimStart()];
    return { name, operator, text, origin: modifiers.includes("override") ? "override" : origin };
  }

  private assignGlobally(line: string, body?: string): boolean {
    const assignment = this.assignmentIn(line, "file");
    if (!assignment) return false;
    const text = body ?? assignment.text;
    const isSecret = ENV_FILE.test(this.variables.place.file) && !/\$[({]shell\s/.test(text);
    this.variables.assign({ ...assignment, text: isSecret && assignment.operator !== "!=" ? UNKNOWN : text });
    return true;
  }

  private statement(line: string, withComment: string): void {
    const { variables } = this;
    this.endRule();
    if (this.assignGlobally(line)) return;
    const [, directive, rest = ""] =
      /^([-s]?include|export|unexport|undefine|vpath|-?load)(?:\s+(.*))?$/s.exec(line) ?? [];
    if (!directive) this.rule(line, withComment);
    const names = wordsOf(variables.expand(rest));
    if (directive === "export" && rest === "") this.exportsAll = true;
    for (const name of names) {
      if (directive === "export") this.exported.add(name);
      else if (directive === "unexport") this.exported.delete(name);
      else if (directive === "undefine") variables.scopes[0]?.delete(name);
      else if (directive?.endsWith("load") || !isKnown(name)) variables.project.doubt(variables.place, line);
      else if (directive?.endsWith("include")) {
        for (const each of /^~|[*?[]/.test(name) ? variables.wildcard(name) : [name])
          if (!this.include(each, [".", ...this.includeFolders])) this.names.push(withoutDot(each));
      }
    }
  }

  private rule(line: string, withComment: string): void {
    const { variables } = this;
    const { place } = variables;
    const colon = indexOutside(line, ":");
    if (colon < 0) {
      const expanded = variables.expand(line);
      if (expanded.includes(":")) this.rule(expanded.replaceAll("$", "$$$$"), "");
      else if (!isKnown(expanded)) variables.project.doubt(place, line);
      return;
    }
    const targets = namesIn(variables.expand(line.slice(0, colon).replace(/&$/, "")));
    const isDoubleColon = line[colon + 1] === ":";
    const rest = line.slice(colon + (isDoubleColon ? 2 : 1)).trimStart();
    const semicolon = indexOutside(rest, ";");
    const head = semicolon < 0 ? rest : rest.slice(0, semicolon);
    const assignment = indexOutside(head, "=") < 0 ? undefined : this.assignmentIn(rest, "file");
    if (assignment) {
      for (const target of targets) this.targetVariables.push([target, { ...assignment, isNew: variables.isNew }]);
      return;
    }
    const [needed = "", pattern] = variables.expand(head).split(":").reverse();
    // A recipe keeps its `#`.
    const inline = withComment.slice(indexOutside(withComment, ";") + 1) || rest.slice(semicolon + 1);
    const recipe = semicolon < 0 ? [] : [{ place, text: inline, isNew: variables.isNew }];
    variables.spend(targets.length * needed.length);
    for (const target of targets) {
      const stem = pattern === undefined ? "" : (stemOf(withoutDot(pattern.trim()), target) ?? "");
      const [prerequisites = [], orderOnly = []] = needed
        .split("|")
        .map((part) => namesIn(part).map((name) => (pattern === undefined ? name : withStem(name, stem))));
      this.add({ target, prerequisites, orderOnly, recipe, stem, isDoubleColon });
    }
    this.recipe = recipe;
  }

  private add(rule: Rule): void {
    const { target } = rule;
    const [, from, to] = /^(\.[a-z]\w*)(\.[a-z]\w*)$/.exec(target) ?? [];
    if (from && rule.prerequisites.length === 0)
      this.patternRules.push({ ...rule, target: `%${to}`, prerequisites: [`%${from}`] });
    if (target.includes("%")) {
      this.patternRules.push(rule);
      return;
    }
    const rules = this.rules.get(target) ?? [];
    rules.push(rule);
    this.rules.set(target, rules);
    if (target === ".EXPORT_ALL_VARIABLES") this.exportsAll = true;
    if (!/^\.[^/]*$/.test(target) && !this.variables.find(".DEFAULT_GOAL")?.text)
      this.variables.scopes[0]?.set(".DEFAULT_GOAL", fixed(target, "file"));
  }
}

function endOfDefine(lines: readonly string[], start: number): number {
  let depth = 1;
  for (let at = start + 1; at < lines.length; at++) {
    if (/^ *define\s/.test(lines[at] as string)) depth++;
    else if (/^\s*endef(?:\s|#|$)/.test(lines[at] as string) && --depth === 0) return at;
  }
  return lines.length;
}
