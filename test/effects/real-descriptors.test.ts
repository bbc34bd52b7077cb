import { descriptorCommand } from "./descriptor-commands.js";
import { TREE } from "./harmless-commands.js";
import { testAgainstShell } from "./real-shell.js";

testAgainstShell("bash touches no file through a descriptor or a variable of its own that is left out", {
  shell: ["bash"],
  commands: descriptorCommand,
  tree: TREE,
  runs: 120,
});
