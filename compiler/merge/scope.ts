import { inDoubtIfFaulty } from "../../grammar/programs/faults.js";
import type { ProgramModel } from "../../grammar/programs/model.js";
import type { AllowlistEntry, CompiledRule, Models, ToolModel } from "../../runtime/engine/compiled.js";
import { indexAllowlists } from "./allowlist.js";
import { anchoredPaths } from "./anchors.js";
import { egressRules } from "./egress.js";
import type { PolicyState, RuleDefinition } from "./layers.js";
import { Lists } from "./lists.js";
import { compileRule, isEnabled } from "./rule.js";

/** Compiles rules with the lists, allowlists and models that hold once one layer has been merged. */
export class Scope {
  readonly lists: Lists;
  readonly allowlistOf: (id: string) => AllowlistEntry[];
  readonly models: Models;
  readonly #compiled = new Map<RuleDefinition, CompiledRule>();

  /** Checks see each layer from its own folder. Only an `anchored` scope has a nested layer's `./` moved to its place. */
  constructor(
    readonly state: PolicyState,
    anchored = false,
  ) {
    this.lists = new Lists(state.lists, undefined, anchored ? new Lists(state.lists, anchoredPaths(state)) : undefined);
    this.allowlistOf = indexAllowlists(state.allowlists, this.lists);
    this.models = modelsOf(state);
  }

  compile(definition: RuleDefinition): CompiledRule {
    const rule = this.#compiled.get(definition) ?? compileRule(definition.merged, this);
    this.#compiled.set(definition, rule);
    return rule;
  }

  /** The enabled rules, and those that `settings.egress` stands for. */
  rules(): CompiledRule[] {
    const enabled = [...this.state.rules.values()].filter(({ merged }) => isEnabled(merged));
    return [...enabled.map((definition) => this.compile(definition)), ...egressRules(this)];
  }

  floorRules(): CompiledRule[] {
    return [...this.state.rules.values()]
      .filter(({ merged }) => isEnabled(merged) && merged.get("floor")?.value === true)
      .map((definition) => this.compile(definition));
  }
}

function modelsOf({ programs, tools }: PolicyState): Models {
  const models = programs.map(({ value }) => inDoubtIfFaulty(value as ProgramModel));
  const lastWith = new Map(models.flatMap((model) => model.names.map((name) => [name, model])));
  return {
    programs: models
      .map((model) => ({ ...model, names: model.names.filter((name) => lastWith.get(name) === model) }))
      .filter(({ names }) => names.length > 0),
    tools: Object.fromEntries(Array.from(tools, ([name, { value }]) => [name, value as ToolModel])),
  };
}
