import { harmlessCall } from "./harmless-calls.js";
import { harmlessCommand, TREE } from "./harmless-commands.js";
import { testAgainstShell } from "./real-shell.js";

const BASH = ["bash", "-O", "extglob"];

testAgainstShell("bash's own constructs touch no file that is left out", {
  shell: BASH,
  commands: harmlessCommand,
  tree: TREE,
  runs: 250,
});

testAgainstShell("programs touch no file that is left out, however their words divide", {
  shell: BASH,
  commands: harmlessCall,
  tree: TREE,
  runs: 600,
  telling: 1 / 10,
});
