/** Whether the layer at `outer` holds in the folder `anchor`. An absolute one lies above the workspace. */
export const liesUnder = (anchor: string | undefined, outer: string | undefined): boolean =>
  outer === undefined || outer.startsWith("/") || `${anchor ?? ""}/`.startsWith(`${outer}/`);
