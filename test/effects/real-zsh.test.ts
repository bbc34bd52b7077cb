import { TREE } from "./harmless-commands.js";
import { testAgainstShell } from "./real-shell.js";
import { ZSH_FILES, zshCommand } from "./zsh-commands.js";

const zsh = { shell: ["zsh", "-f"], commands: zshCommand, tree: { ...TREE, ...ZSH_FILES }, runs: 150, telling: 1 / 5 };

testAgainstShell("zsh, if it is installed, touches no file that its reading leaves out", {
  ...zsh,
  options: { shell: "zsh" },
});
testAgainstShell("zsh, if it is installed, touches no file that is left out where no shell is named", {
  ...zsh,
  // Most of these commands are doubt to bash.
  telling: 1 / 12,
});
