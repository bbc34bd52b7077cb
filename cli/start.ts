#!/usr/bin/env node
import { fileURLToPath } from "node:url";
import { runCachedScript } from "../runtime/cached-script.js";

const commands = fileURLToPath(new URL("commands.cjs", import.meta.url));
export const { run } = runCachedScript<typeof import("./main.js")>(commands);
await run(process.argv);
