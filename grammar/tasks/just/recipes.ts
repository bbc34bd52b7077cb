// Runs a justfile's recipes, with their dependencies.
import { isExact, UNKNOWN, withoutGlobs } from "../../effects/marks.js";
import { parentOf, resolvePath } from "../../effects/paths.js";
import { shellQuote } from "../../quote.js";
import type { Choose } from "../choices.js";
import { CannotFollow, type Place, type Project, type Step, type TaskCall } from "../runner.js";
import { type Context, type Expression, TOKEN, Tokens } from "./expressions.js";
import { Justfile, type Recipe } from "./justfile.js";

const MAX_RUNS = 500;
const MAX_DEPTH = 100;
const IS_SHELL = /(?:^|[/\s])(?:ba|da|k|z|a)?sh(?:\s|$)/;

const interpolated = (line: string, context: Context): string =>
  line.replace(/\{\{\{\{|\{\{(.*?)(?:\}\}(?!\})|$)/gs, (_, inner?: string) =>
    inner === undefined ? "{{" : withoutGlobs(new Tokens(inner.match(TOKEN) ?? []).expression()(context)),
  );

export class Recipes {
  private readonly values: Map<string, string>;
  private readonly done = new Set<string>();
  private readonly exported = new Map<string, string>();
  private readonly folder: string;
  private depth = 0;

  constructor(
    private readonly call: TaskCall,
    private readonly project: Project,
    private readonly justfile: Justfile,
    private readonly choose: Choose,
    overrides: ReadonlyMap<string, string>,
    folder = parentOf(justfile.file.path),
  ) {
    this.values = new Map(overrides);
    this.folder = folder;
    this.folder = resolvePath(folder, this.setting("working-directory")[0] ?? ".");
    // just works out every variable, and so runs every backtick, before any recipe.
    for (const [name, { isExported }] of justfile.variables) {
      const value = this.variable(name);
      if (isExported || justfile.settings.has("export")) this.exported.set(name, value);
    }
  }

  private setting(name: string, from = this.justfile.settings): string[] {
    return (from.get(name) ?? []).map((value) => value(this.context({ file: this.justfile.file.path, line: 1 })));
  }

  private variable(name: string): string {
    const defined = this.justfile.variables.get(name);
    if (defined && !this.values.has(name)) {
      if (++this.depth > MAX_DEPTH) throw new CannotFollow();
      this.values.set(name, defined.value(this.context(defined.place)));
      this.depth--;
    }
    return this.values.get(name) ?? UNKNOWN;
  }

  private context(place: Place, parameters?: ReadonlyMap<string, string>): Context {
    const { project, folder, choose } = this;
    return {
      file: this.justfile.file.path,
      folder,
      startFolder: this.call.startFolder,
      choose,
      value: (name) => parameters?.get(name) ?? this.variable(name),
      inherited: (name) => project.variable(name),
      output: (text, words = []) => project.output({ place, text, folder, words }).trimEnd(),
    };
  }

  /** Each recipe takes as many of the words after its name as it has parameters. */
  runAll(words: readonly string[]): void {
    const { recipes, aliases, modules, file } = this.justfile;
    const own = recipes.filter(({ place }) => place.file === file.path);
    const first = recipes.find(({ attributes }) => attributes.has("default")) ?? own[0];
    const left = words.length > 0 || !first ? [...words] : [first.name];
    for (let word = left.shift(); word !== undefined; word = left.shift()) {
      if (!isExact(word)) throw new CannotFollow();
      const [name = "", ...inner] = (aliases.get(word) ?? word).split("::");
      const module = modules.get(name)?.();
      if (module) {
        if (module.path === file.path) throw new CannotFollow();
        const justfile = new Justfile(this.project, module);
        new Recipes(this.call, this.project, justfile, this.choose, new Map()).runAll([...inner, ...left]);
        return;
      }
      const named = recipes.filter((recipe) => recipe.name === name);
      const parameters = named[0]?.parameters ?? [];
      const values = left.splice(0, parameters.at(-1)?.takesRest ? left.length : parameters.length);
      for (const recipe of named) this.run(recipe, values);
    }
  }

  private run(recipe: Recipe, given: readonly string[]): void {
    const key = JSON.stringify([recipe.place, given]);
    if (this.done.has(key)) return;
    this.done.add(key);
    if (this.done.size > MAX_RUNS) throw new CannotFollow();
    const parameters = new Map<string, string>();
    const context = this.context(recipe.place, parameters);
    const variables = new Map(this.exported);
    const words = [...given];
    recipe.parameters.forEach(({ name, takesRest, isExported, otherwise }, at) => {
      if (at >= given.length && otherwise) words.push(otherwise(context));
      const value = words.slice(at, takesRest ? undefined : at + 1).join(" ");
      parameters.set(name, value);
      if (isExported || this.justfile.settings.has("export")) variables.set(name, value);
    });
    const runEach = (dependencies: Recipe["before"]): void => {
      for (const { name, values } of this.call.has("--no-deps") ? [] : dependencies)
        this.runAll([name, ...values.map((value: Expression) => value(context))]);
    };
    runEach(recipe.before);
    const moved = this.setting("working-directory", recipe.attributes)[0] ?? ".";
    const folder = recipe.attributes.has("no-cd") ? this.call.startFolder : resolvePath(this.folder, moved);
    this.runBody(recipe, context, { folder, variables, words, shapedBy: [...this.justfile.seen] });
    runEach(recipe.after);
  }

  private runBody({ body, place, attributes }: Recipe, context: Context, step: Omit<Step, "place" | "text">): void {
    const run = (offset: number, interpreter: string, text: string, isScript: boolean): void => {
      const isShell = interpreter === "" || IS_SHELL.test(interpreter);
      const handed = isScript ? `${interpreter} - <<< ${shellQuote(text)}` : `${interpreter} ${shellQuote(text)}`;
      this.project.run({ ...step, place: { ...place, line: place.line + 1 + offset }, text: isShell ? text : handed });
    };
    const shebang = /^#!(.*)/.exec(body[0] ?? "")?.[1];
    if (shebang !== undefined || attributes.has("script")) {
      const named = [...this.setting("script", attributes)].join(" ") || this.setting("script-interpreter").join(" ");
      run(0, shebang ?? named, body.map((line) => interpolated(line, context)).join("\n"), true);
      return;
    }
    const shell = this.setting("shell").join(" ");
    for (let at = 0; at < body.length; at++) {
      const start = at;
      let line = body[at] as string;
      while (line.endsWith("\\") && at + 1 < body.length) line = line.slice(0, -1) + body[++at]?.trimStart();
      if (line.trim() !== "") run(start, shell, interpolated(line, context).replace(/^[@-]{1,2}/, ""), false);
    }
  }
}
