// Runs the recipes that a goal leads to. Files' times are not known, so every target counts as out of date.
import { isKnown } from "../../effects/marks.js";
import { baseName } from "../../effects/paths.js";
import { type Makefile, namesIn, type RecipeLine, type Rule } from "./makefile.js";
import { filePart, folderPart, stemOf, withStem } from "./text.js";
import { fixed, type Scope } from "./variables.js";

/** A pattern's recipe does much the same for each file, so only so many are followed. */
const MAX_USES_OF_A_RECIPE = 24;
const PREFIXES = /^[\s@+-]*/;
const SHELL_NAME = /^(?:ba|da|k|z|a)?sh$/;

const hasRecipe = ({ recipe }: Rule): boolean => recipe.length > 0;

function automaticVariables({ target, stem }: Rule, needed: string[], orderOnly: string[]): Scope {
  const all = [...new Set(needed)];
  const lists = { "@": [target], "<": all.slice(0, 1), "^": all, "?": all, "+": needed, "|": orderOnly, "*": [stem] };
  const scope: Scope = new Map();
  for (const [name, words] of Object.entries(lists)) {
    scope.set(name, fixed(words.join(" ")));
    scope.set(`${name}D`, fixed(words.map((word) => folderPart(word).slice(0, -1) || ".").join(" ")));
    scope.set(`${name}F`, fixed(words.map(filePart).join(" ")));
  }
  return scope;
}

export class Goals {
  /** With `-n`, only lines that start with `+` or name `$(MAKE)` run. */
  isDryRun = false;
  private readonly made = new Set<string>();
  private readonly uses = new Map<RecipeLine[], number>();
  private readonly phony: Set<string>;

  constructor(private readonly makefile: Makefile) {
    this.phony = new Set(makefile.rules.get(".PHONY")?.flatMap(({ prerequisites }) => prerequisites));
  }

  /** `chain` holds the pattern rules that led here. A file that is there needs no rule that matches anything. */
  make(target: string, mayBeMissing: boolean, chain: readonly RecipeLine[][] = []): void {
    if (this.made.has(target)) return;
    this.made.add(target);
    const { variables, rules, targetVariables } = this.makefile;
    const own = rules.get(target) ?? [];
    const explicit = own.filter(hasRecipe).slice(own[0]?.isDoubleColon ? 0 : -1);
    const implicit = explicit.length > 0 ? [] : this.implicitRules(target, mayBeMissing && own.length === 0, chain);
    const scope: Scope = new Map();
    variables.spend(targetVariables.length + this.makefile.patternRules.length);
    variables.within(scope, () => {
      for (const [pattern, assignment] of targetVariables) {
        variables.isNew = assignment.isNew === true;
        if (stemOf(pattern, target) !== undefined) variables.assign(assignment, scope);
      }
      for (const rule of [...implicit, ...own]) {
        const isImplicit = implicit.includes(rule);
        for (const name of this.neededBy(rule))
          variables.nested(() => this.make(name, !/[./]/.test(name), isImplicit ? [...chain, rule.recipe] : []));
      }
      for (const rule of [...explicit, ...implicit]) this.runRecipe(rule, rule.isDoubleColon ? [rule] : [rule, ...own]);
    });
  }

  private neededBy(rule: Rule): string[] {
    const { variables, rules } = this.makefile;
    const names = [...rule.prerequisites, ...rule.orderOnly];
    if (!rules.has(".SECONDEXPANSION")) return names;
    return namesIn(variables.within(automaticVariables(rule, [], []), () => variables.expand(names.join(" "))));
  }

  /** Which one Make picks depends on the files that are there, so all that fit count. */
  private implicitRules(target: string, takesAny: boolean, chain: readonly RecipeLine[][]): Rule[] {
    const { patternRules, rules } = this.makefile;
    const fitting = (this.phony.has(target) ? [] : patternRules).flatMap((rule) => {
      const folder = rule.target.includes("/") ? "" : folderPart(target);
      const stem = stemOf(rule.target, target.slice(folder.length));
      if (!stem || !hasRecipe(rule) || chain.includes(rule.recipe)) return [];
      const filled = (names: string[]): string[] =>
        names.map((name) => (name.includes("%") ? folder + withStem(name, stem) : name));
      const [prerequisites, orderOnly] = [filled(rule.prerequisites), filled(rule.orderOnly)];
      return [{ ...rule, target, stem: folder + stem, prerequisites, orderOnly }];
    });
    const specific = fitting.filter(({ stem }) => stem !== target);
    if (specific.length > 0 || !takesAny) return specific;
    return fitting.length > 0 ? fitting : (rules.get(".DEFAULT") ?? []).map((rule) => ({ ...rule, target }));
  }

  private runRecipe(rule: Rule, contributing: readonly Rule[]): void {
    const { variables, rules } = this.makefile;
    const uses = (this.uses.get(rule.recipe) ?? 0) + 1;
    this.uses.set(rule.recipe, uses);
    if (uses > MAX_USES_OF_A_RECIPE) {
      for (const { place, text } of rule.recipe) variables.project.doubt(place, text);
      return;
    }
    const needed = contributing.flatMap(({ prerequisites }) => prerequisites);
    variables.within(automaticVariables(rule, needed, rule.orderOnly), () => {
      const commands = rule.recipe.flatMap((line) => this.commandsOf(line));
      const [first] = commands;
      const text = commands.map((command) => command.text).join("\n");
      const isNew = commands.some((command) => command.isNew);
      for (const command of first && rules.has(".ONESHELL") ? [{ ...first, text, isNew }] : commands) this.run(command);
    });
  }

  /** A variable may bring several lines, each with prefixes of its own. */
  private commandsOf({ place, text, isNew }: RecipeLine): RecipeLine[] {
    const { variables, rules } = this.makefile;
    variables.place = place;
    variables.isNew = isNew;
    // Within a reference, Make joins continued lines itself.
    const joined = text.replace(/\$\((?:[^()]|\([^()]*\))*\)/g, (reference) => reference.replace(/\\\n\s*/g, " "));
    const lines = variables.expand(joined).split(/(?<!\\)\n/);
    const recurses = /\$[({]MAKE[)}]|^[\s@-]*\+/.test(text) || (rules.has(".ONESHELL") && lines.length > 1);
    return lines
      .filter((line) => !this.isDryRun || recurses || PREFIXES.exec(line)?.[0].includes("+"))
      .map((line) => ({ place, text: line.replace(PREFIXES, ""), isNew: variables.isNew }));
  }

  private run({ place, text, isNew }: RecipeLine): void {
    if (text.trim() === "") return;
    const { variables, exported, exportsAll } = this.makefile;
    const { project, folder } = variables;
    variables.isNew = isNew;
    const names = exportsAll ? variables.scopes.flatMap((scope) => [...scope.keys()]) : [];
    const environment = new Map<string, string>();
    for (const name of [...exported, ...names])
      if (/^[A-Za-z_]\w*$/.test(name) && name !== "SHELL") environment.set(name, variables.value(name));
    const shell = variables.value("SHELL").trim();
    const isShell = !isKnown(shell) || shell.split(/\s+/).some((word) => SHELL_NAME.test(baseName(word)));
    const flags = variables.value(".SHELLFLAGS").trim();
    const step = { place, folder, variables: environment, isNew: variables.isNew };
    if (isShell && /^(?:-\w+\s+|pipefail\s+|errexit\s+|nounset\s+)*-\w*c$/.test(flags)) project.run({ ...step, text });
    else project.run({ ...step, text: `${shell} ${flags} "$1"`, words: [text] });
  }
}
