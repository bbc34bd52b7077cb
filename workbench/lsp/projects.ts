// Which policy an open file belongs to.
import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { givenLayers, type RulePath, withOrganisation } from "../../compiler/load/given-layers.js";
import { foundPaths } from "../../compiler/policy/rule-paths.js";
import { attempt } from "../../runtime/attempt.js";
import { cached } from "../../runtime/engine/memo.js";
import { ancestorsOf, isRepository } from "../../runtime/layers/git.js";
import { findLayers, findWorkspace, homesOf, type Layer, WORKSPACE_POLICY } from "../../runtime/layers/index.js";
import { isPolicyFile, isWithin } from "../../runtime/layers/policy-files.js";
import { isOwnHome } from "../../runtime/layers/workspace.js";

export interface ServerOptions {
  paths: readonly string[];
  defaults: boolean;
  organisation?: string;
}

/** What `policyc lint` would be given, and where it would run. */
export interface Project {
  cwd: string;
  layers: Layer[];
}

export interface Candidate extends Project {
  /** The file's place says that it belongs here, even if the layers cannot be loaded. */
  isSure: boolean;
}

const NAMES_SCHEMA = /\$schema\b.{0,500}policy\.schema\.json/;

export class Projects {
  /** Finding nested layers takes a walk through the repository, which is too slow for each key press. */
  readonly #found = new Map<string, RulePath[]>();

  constructor(readonly options: ServerOptions) {}

  forget(): void {
    this.#found.clear();
  }

  /** The first of these that loads the file is its policy. Other YAML has none, and is left alone. */
  *candidatesFor(file: string, text: string): Iterable<Candidate> {
    const { paths, defaults } = this.options;
    const organisation = this.options.organisation && resolve(this.options.organisation);
    const project = (cwd: string, given: readonly RulePath[], isSure: boolean): Candidate => ({
      cwd,
      layers: withOrganisation(givenLayers(given, { defaults }), organisation),
      isSure,
    });
    const folder = dirname(file);
    const above = ancestorsOf(folder);
    const inRepository = above.slice(0, above.some(isRepository) ? above.findIndex(isRepository) : undefined);
    const isPolicy = isPolicyFile(file);

    if (organisation && isPolicy && isWithin(file, organisation)) {
      yield { cwd: folder, layers: givenLayers([organisation], { defaults }), isSure: true };
    }
    if (paths.length > 0) yield project(process.cwd(), paths, false);

    const own = above.find((each) => basename(each) === WORKSPACE_POLICY && !isOwnHome(each, homesOf()));
    if (own && isPolicy) yield project(dirname(own), this.#pathsFrom(dirname(own), [dirname(own)]), true);

    const installed = attempt(() => findLayers(homesOf().home).layers) ?? [];
    const shared = installed.filter(({ kind }) => kind === "organisation" || kind === "user").map(({ path }) => path);
    const last = shared.findIndex((path) => isWithin(file, path));
    if (last >= 0 && isPolicy) {
      yield { cwd: folder, layers: givenLayers(shared.slice(0, last + 1), { defaults }), isSure: true };
    }

    const rules = inRepository.find((each) => basename(each) === "rules" && isProjectRoot(dirname(each)));
    if (rules && isPolicy) yield project(dirname(rules), ["rules"], true);

    // A policy may include it.
    const workspace = findWorkspace(folder);
    const found = this.#pathsFrom(workspace, []);
    if (found.length > 0) yield project(workspace, found, false);

    if (NAMES_SCHEMA.test(text)) yield project(folder, [file], true);
  }

  #pathsFrom(cwd: string, more: string[]): RulePath[] {
    return cached(this.#found, [cwd, ...more].join("\0"), () =>
      more.length > 0 || existsSync(join(cwd, WORKSPACE_POLICY)) || existsSync(join(cwd, "rules"))
        ? foundPaths(more, cwd)
        : [],
    );
  }
}

const isProjectRoot = (folder: string): boolean =>
  findWorkspace(folder) === folder || existsSync(join(folder, "package.json"));
