import { expect, test } from "vitest";
import { POLICY_FORMAT } from "../../runtime/engine/compiled.js";
import { createEvaluator } from "../../runtime/engine/index.js";

const programs = [{ names: ["our-console"], stdin: "code" }];
const evaluate = createEvaluator({ format: POLICY_FORMAT, rules: [], models: [{ programs, tools: {} }] });

const stops = (command, unseen_input = true) =>
  evaluate({ type: "shell", command, unseen_input }).findings.map(({ rule, action }) => `${action} ${rule}`);

test.each([
  ...["bash", "/bin/zsh -l", "sh -s a", "bash -", "bash /dev/stdin", "fish", "pwsh", "exec bash", "bash -c bash"],
  ...["python3", "python -", "python -i a.py", "python -i -c 'a = 1'", "node", "deno", "irb", "perl", "php -a"],
  ...["python -m pdb a.py", "python -m asyncio", "ipython", "uv run python", "lua", "R", "gdb ./a"],
  ...["sudo -i", "su", "env A=1 bash", "cd sub && timeout 900 bash", "ssh host", "script -q /dev/null", "vim a"],
  ...[
    "docker exec -it app sh",
    "kubectl exec -it app -- bash",
    "tmux",
    "tmux attach",
    "tmux new -s a",
    "screen",
    "our-console",
  ],
  ...["psql app", "psql -v A=1 app", "mysql -u root", "sqlite3 a.db", "redis-cli", "mongosh"],
  ...["cat | bash", 'read -r line; eval "$line"', "while read -r line; do $line; done", 'eval "$(cat)"'],
  ...["source /dev/stdin", "bash < /dev/tty", "bash <&0", "xargs rm", "ls; bash # comment"],
])("%s takes typed commands", (command) => {
  expect(stops(command)).toEqual(["ask typed-input"]);
  expect(stops(command, false)).toEqual([]);
});

test.each([
  ...[
    "bash a.sh",
    "bash -lc 'ls'",
    "bash --version",
    "bash < a.sh",
    "bash < /dev/null",
    "echo ls | bash",
    "which bash",
  ],
  ...["python a.py", "python -c 'print(1)'", "python -m pytest", "python -V", "python - <<EOF\nprint(1)\nEOF"],
  ...["node -v", "node --test", "cat a.py | python", 'eval "$(ssh-agent)"', "ssh host ls", "npm test", "git commit"],
  ...["psql -c 'select 1'", "psql -v A=1 -f a.sql", "psql -l", "mysql -e 'select 1'", "sqlite3 a.db .tables"],
  ...[
    "redis-cli ping",
    "mongosh --eval 1",
    "cat a.sql | sqlite3 a.db",
    "find . | xargs wc",
    "cat",
    "rg a",
    "tmux ls",
    "tmux new -d -s a",
    "screen -dmS a make",
  ],
  ...["docker exec app ls", "openssl version", "perl -pi -e s/a/b/ a", "gdb -batch -ex bt ./a"],
])("%s does not", (command) => {
  expect(stops(command)).toEqual([]);
});
