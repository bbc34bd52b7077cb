import { homeFor } from "./caller.js";
import { thisProcess } from "./this-process.js";

/** policyc's own folder, as this process sees it. */
export const policycHome = (env = thisProcess().env): string => homeFor(env, thisProcess().userHome);
