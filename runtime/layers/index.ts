export {
  defaultsFolder,
  type FoundLayer,
  findLayers,
  type Layer,
  type LayerKind,
  type LayerPlaces,
  type Stack,
  stackKey,
} from "./layers.js";
export { policyFilesIn } from "./policy-files.js";
export { type CallStack, SessionStacks, worktreesAt } from "./stacks.js";
export { findWorkspace, WORKSPACE_POLICY, workspaceFinder } from "./workspace.js";
