// Reads a justfile, with its imports, into settings, variables and recipes.
import { parentOf, resolvePath } from "../../effects/paths.js";
import { findFile, linesOf, type TaskFile } from "../files.js";
import { CannotFollow, type Place, type Project } from "../runner.js";
import { type Expression, isName, TOKEN, Tokens } from "./expressions.js";

export const FILE_NAMES = ["justfile", "Justfile", ".justfile", "JUSTFILE", ".Justfile"];

export interface Parameter {
  name: string;
  isExported: boolean;
  takesRest: boolean;
  otherwise: Expression | undefined;
}

export interface Dependency {
  name: string;
  values: Expression[];
}

export interface Recipe {
  name: string;
  place: Place;
  attributes: Map<string, Expression[]>;
  parameters: Parameter[];
  before: Dependency[];
  after: Dependency[];
  /** Without their indentation. The first is on the line after `place`. */
  body: string[];
}

const OPENERS = new Set(["(", "[", "{"]);
const CLOSERS = new Set([")", "]", "}"]);

/** The tokens of the item that starts at `from`, and where it ends: at a line's end outside brackets and strings. */
function itemAt(text: string, from: number): [tokens: string[], end: number] {
  const tokens: string[] = [];
  let depth = 0;
  TOKEN.lastIndex = from;
  for (let found = TOKEN.exec(text); found; found = TOKEN.exec(text)) {
    const [token] = found;
    if (token === "\n" && depth <= 0) return [tokens, TOKEN.lastIndex];
    depth += Number(OPENERS.has(token)) - Number(CLOSERS.has(token));
    if (!/^[#\\\n]/.test(token)) tokens.push(token);
  }
  return [tokens, text.length];
}

function pathIn(tokens: Tokens): string {
  let name = tokens.take();
  while (tokens.accept("::")) name += `::${tokens.take()}`;
  return name;
}

function dependenciesIn(tokens: Tokens): Dependency[] {
  const found: Dependency[] = [];
  while (tokens.next !== undefined && tokens.next !== "&&") {
    const hasValues = tokens.accept("(");
    found.push({ name: pathIn(tokens), values: hasValues ? tokens.list(")") : [] });
  }
  return found;
}

function parametersIn(tokens: Tokens): Parameter[] {
  const found: Parameter[] = [];
  while (!tokens.accept(":")) {
    const takesRest = tokens.accept("*") || tokens.accept("+");
    const [isExported, name] = [tokens.accept("$"), tokens.take()];
    found.push({ name, isExported, takesRest, otherwise: tokens.accept("=") ? tokens.value() : undefined });
  }
  return found;
}

export class Justfile {
  readonly settings = new Map<string, Expression[]>();
  readonly variables = new Map<string, { place: Place; value: Expression; isExported: boolean }>();
  /** One name may have a recipe for each system. */
  readonly recipes: Recipe[] = [];
  readonly aliases = new Map<string, string>();
  readonly modules = new Map<string, () => TaskFile | undefined>();
  /** The paths of this file and its imports. */
  readonly seen = new Set<string>();
  private attributes = new Map<string, Expression[]>();

  constructor(
    private readonly project: Project,
    readonly file: TaskFile,
  ) {
    this.read(file);
  }

  private read(file: TaskFile): void {
    if (this.seen.has(file.path)) return;
    this.seen.add(file.path);
    const text = linesOf(file.text).join("\n");
    const indented = /(?:[ \t].*(?:\n|$)|\n)*/y;
    let line = 1;
    for (let at = 0; at < text.length; ) {
      const [tokens, end] = itemAt(text, at);
      const place = { file: file.path, line };
      let [next, recipe]: [number, Recipe | undefined] = [end, undefined];
      try {
        if (tokens.length > 0) recipe = this.item(tokens, place);
      } catch (error) {
        if (!(error instanceof CannotFollow)) throw error;
        this.project.doubt(place, file.text);
      }
      if (recipe) {
        indented.lastIndex = end;
        const body = indented.exec(text)?.[0] ?? "";
        const indent = /^[ \t]+(?=\S)/m.exec(body)?.[0].length ?? 0;
        recipe.body = body.split("\n").map((each) => each.slice(indent));
        next += body.length;
      }
      line += text.slice(at, next).split("\n").length - 1;
      at = next;
    }
  }

  private item(all: string[], place: Place): Recipe | undefined {
    const tokens = new Tokens(all);
    const [first, second = ""] = all;
    if (first === "[") return void this.readAttributes(tokens);
    const { attributes } = this;
    this.attributes = new Map();
    if (all.includes(":=") || !all.includes(":")) return void this.declaration(tokens, second, place);
    tokens.accept("@");
    const [name, parameters, before] = [tokens.take(), parametersIn(tokens), dependenciesIn(tokens)];
    const after = tokens.accept("&&") ? dependenciesIn(tokens) : [];
    const recipe = { name, place, attributes, parameters, before, after, body: [] };
    this.recipes.push(recipe);
    return recipe;
  }

  private readAttributes(tokens: Tokens): void {
    tokens.expect("[");
    do {
      const name = tokens.take();
      this.attributes.set(name, tokens.accept("(") ? tokens.list(")") : tokens.accept(":") ? [tokens.value()] : []);
    } while (tokens.accept(","));
  }

  private declaration(tokens: Tokens, second: string, place: Place): void {
    const keyword = second === ":=" ? "" : tokens.take();
    tokens.accept("?");
    const name = tokens.take();
    const beside = (names: string[]): TaskFile | undefined => {
      const paths = names.map((each) => each.replace(/^x?['"]|['"]$/g, ""));
      const home = this.project.variable("HOME") ?? "~";
      const absolute = paths.map((path) =>
        resolvePath(
          parentOf(place.file),
          path.replace(/^~(?=\/)/, () => home),
        ),
      );
      return findFile(this.project, ["/"], absolute);
    };
    if (keyword === "import") {
      const file = beside([name]);
      if (file) this.read(file);
    } else if (keyword === "mod") {
      const path = tokens.next?.slice(1, -1) ?? name;
      const inside = ["mod.just", ...FILE_NAMES].map((each) => `${path}/${each}`);
      this.modules.set(name, () => beside([tokens.next ?? `${name}.just`, ...inside]));
    } else if (keyword === "set") {
      const isOn = !tokens.accept(":=") || tokens.accept("true");
      if (isOn) this.settings.set(name, []);
      else if (!tokens.accept("false"))
        this.settings.set(name, tokens.accept("[") ? tokens.list("]") : [tokens.expression()]);
    } else if (keyword !== "unexport") {
      if (!isName(name)) throw new CannotFollow();
      tokens.expect(":=");
      if (keyword === "alias") this.aliases.set(name, pathIn(tokens));
      else this.variables.set(name, { place, value: tokens.expression(), isExported: keyword === "export" });
    }
  }
}
