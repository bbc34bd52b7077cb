import { defaultsFolder, type Layer } from "../../runtime/layers/layers.js";

/** A file, folder or glob; or one of a repository's `.policyc/` folders, as the command line finds them. */
export type RulePath = string | Pick<Layer, "path" | "anchor" | "trusted">;

export const pathOf = (given: RulePath): string => (typeof given === "string" ? given : given.path);

/** Paths from the command line are trusted layers, in order, on the defaults alone. */
export const givenLayers = (paths: readonly RulePath[], { defaults = true } = {}): Layer[] => [
  ...(defaults ? [{ kind: "defaults" as const, path: defaultsFolder(), trusted: true }] : []),
  ...paths.map((path) => ({ kind: "given" as const, ...(typeof path === "string" ? { path, trusted: true } : path) })),
];

/** Puts the organisation's layer where the hook has it: after the defaults, and before all others. */
export function withOrganisation(layers: readonly Layer[], path: string | undefined): Layer[] {
  const own: Layer[] = path === undefined ? [] : [{ kind: "organisation", path, trusted: true }];
  return layers.toSpliced(layers[0]?.kind === "defaults" ? 1 : 0, 0, ...own);
}
