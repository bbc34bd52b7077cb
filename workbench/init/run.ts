import { lstatSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, relative, resolve } from "node:path";
import { repositoryOf } from "../../compiler/load/revision.js";
import { publishedSchema } from "../../compiler/schema/publish.js";
import { policycHome } from "../../runtime/home.js";
import { findWorkspace, policyFilesIn, WORKSPACE_POLICY } from "../../runtime/layers/index.js";
import { anchorOf } from "../../runtime/layers/layers.js";
import { realPathOf, statOf } from "../../runtime/layers/policy-files.js";
import { packagePath } from "../../runtime/package-root.js";
import { printable } from "../../runtime/printable.js";
import { messageOf, UserError } from "../../runtime/user-error.js";
import { COPY, isLockedByUrl, packedCopy, textOf } from "./package-copy.js";

export interface InitOptions {
  workflow: boolean;
  recipes?: boolean;
}

const POLICY = `${WORKSPACE_POLICY}/policy.yaml`;
const RECIPES = `${WORKSPACE_POLICY}/recipes.yaml`;
const SCHEMA = `${WORKSPACE_POLICY}/policy.schema.json`;
const WORKFLOW = ".github/workflows/policyc.yml";

const NEXT_STEPS = `Next:
  policyc check 'rm .github/workflows/ci.yml'   see a verdict
  policyc init --recipes                        add a company's usual rules, to make your own
  policyc lint                                  check your rules after each edit
  policyc hook install --agent claude           put them in front of an agent`;

const template = (name: string): string => readFileSync(packagePath("dist/templates", name), "utf8");

export function runInit(dir: string, { workflow, recipes }: InitOptions): void {
  const folder = realPathOf(dir);
  refuseOwnHome(folder);
  const hasRules = policyFilesIn(join(folder, WORKSPACE_POLICY)).length > 0;
  const notes = hasRules ? [] : hiddenRulesNote(folder);

  if (hasRules) console.log(`kept     the rules in ${printable(join(dir, WORKSPACE_POLICY))}/`);
  else place(join(dir, POLICY), starterFor(folder));
  if (recipes) place(join(dir, RECIPES), template("recipes.yaml"));
  place(join(dir, SCHEMA), `${JSON.stringify(publishedSchema(), null, 2)}\n`);
  if (workflow) notes.push(...placeWorkflow(rootOf(dir)));
  console.log(["", ...notes.map((note) => `note: ${printable(note)}\n`), NEXT_STEPS].join("\n"));
}

/** In a subfolder the starter's ids get a prefix. Otherwise its rules would override the root's of the same id. */
function starterFor(folder: string): string {
  const anchor = anchorOf(folder, findWorkspace(folder));
  const prefix =
    anchor
      ?.toLowerCase()
      .match(/[a-z\d]+/g)
      ?.slice(-2)
      .join("-") ??
    (anchor && "nested");
  return template("policy.yaml").replaceAll("- id: ", prefix ? `- id: ${prefix}-` : "$&");
}

function place(path: string, content: string | Buffer): void {
  console.log(`${create(path, content) ? "created" : "kept   "}  ${printable(path)}`);
}

/** GitHub reads workflows only at a repository's root. A repository at `~` holds dotfiles, and is ignored. */
function rootOf(dir: string): string {
  const folder = realPathOf(dir);
  const root = repositoryOf(folder) ?? folder;
  return root === folder || root === realPathOf(homedir()) ? dir : relative(".", root);
}

/** Gives notes for the user. */
function placeWorkflow(root: string): string[] {
  const [workflow, copy] = [join(root, WORKFLOW), join(root, COPY)];
  place(workflow, template("workflow.yml"));
  if (!textOf(workflow).includes(COPY) || isLockedByUrl(root)) return [];
  const packed = packedCopy();
  place(copy, packed);
  // Many projects ignore archives.
  place(join(dirname(copy), ".gitignore"), "!*.tar.gz\n");
  return statOf(copy)?.isFile() && readFileSync(copy).equals(packed)
    ? [`commit ${copy}: it is the policyc that the workflow installs.`]
    : [`${copy} is not this policyc. To use this one in CI, delete the file and run init again.`];
}

/** False if something is there already, even a dangling link. */
function create(path: string, text: string | Buffer): boolean {
  try {
    mkdirSync(dirname(path), { recursive: true });
    if (lstatSync(path, { throwIfNoEntry: false })) return false;
    writeFileSync(path, text, { flag: "wx" });
    return true;
  } catch (error) {
    throw new UserError(`cannot write ${path}: ${messageOf(error)}`);
  }
}

function refuseOwnHome(folder: string): void {
  const policy = realPathOf(join(folder, WORKSPACE_POLICY));
  if (![policycHome(), policycHome({})].some((home) => realPathOf(home) === policy)) return;
  throw new UserError(
    `${policy} is policyc's own folder. Run this in a project, or put rules for all your projects in ${resolve(policycHome(), "policy")}.`,
  );
}

const hiddenRulesNote = (folder: string): string[] =>
  policyFilesIn(join(folder, "rules")).length > 0
    ? [`build, lint, test and diff now read ${WORKSPACE_POLICY}/, not rules/, unless you name it.`]
    : [];
