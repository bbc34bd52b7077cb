import { table } from "./support.js";

table(
  "a word that may be a flag puts all in doubt but the words that are settled",
  { fields: ["writes"], paths: ["~/.bashrc"] },
  {
    guessed: [
      'sed -e p "$OPT" ~/.bashrc',
      'ls ~/.bashrc; sed -e p "$OPT" ~/.bashrc',
      'end=rc; sed -e p "$OPT" "$HOME/.bash$end"',
      'echo ~/.bashrc | xargs sed -e p "$OPT"',
      "echo 'sed -e p $OPT ~/.bashrc' | sh",
      'tar -f ~/.bashrc "$MODE" a',
      'sed -n 1p "$f"; ls ~/.bashrc',
      'flag=$(echo ~/.bashrc | sed s/^/-o/); sort "$flag" a',
      'sort "$f"; echo ~/.bashrc; rm "$f"',
    ],
    pass: [
      'scp -i ~/.bashrc a "$HOST:/x"',
      'host=$(cat h); scp -i ~/.bashrc a "$host:/x"',

      "rg 'rm ~/.bashrc' \"$DIR\"",
    ],
  },
);
