/** All that the pure code may ask of a machine. Each answer is synchronous and bounded, and none runs the workspace's code. */
export interface Host {
  /** Further paths that a path or glob stands for, by links and matching names. They are added, never substituted. */
  resolve?(path: string, glob: boolean): readonly string[];
}
