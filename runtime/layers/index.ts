export {
  defaultsFolder,
  type FoundLayer,
  findLayers,
  homesOf,
  type Layer,
  type LayerKind,
  type LayerPlaces,
  type Stack,
  stackKey,
} from "./layers.js";
export { policyFilesIn } from "./policy-files.js";
export { type SessionStack, SessionStacks } from "./stacks.js";
export { findWorkspace, WORKSPACE_POLICY, workspaceFinder } from "./workspace.js";
