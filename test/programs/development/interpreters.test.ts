import { describe } from "vitest";
import { table } from "../summary.js";

describe("python", () => {
  table([
    ["python3 -c 'print(1)' -x", "python; doubt inline-code"],
    ["python3.12 -u tool.py -c x", "python opaque; read /p/tool.py"],
    ["echo 'print(1)' | python3", "echo; python; doubt inline-code"],
    ["python3 - a.txt <<'END'\nprint(1)\nEND", "python; doubt inline-code"],
    ["echo 'print(1)' | python3 tool.py", "echo; python opaque; read /p/tool.py"],
    ["echo {} | python3 -m json.tool", "echo; python; json.tool"],
    ["python3 -mjson.tool a.json b.json", "python; json.tool; read /p/a.json; write /p/b.json"],
    ["python3 -m py_compile bin/tool", "python; py_compile; read /p/bin/tool; write /p/bin/__pycache__ within"],
    ["python3 -m my.tool --flag", "python; my.tool opaque"],
    ["python3 -m venv .venv", "python; venv; write /p/.venv within"],
    ["python3 --version", "python"],
  ]);
});

describe("node, deno and bun", () => {
  table([
    ["node -e 1", "node; doubt inline-code"],
    ["node -p process.version", "node; doubt inline-code"],
    ["node --env-file .env app.js -e 1", "node opaque; read /p/app.js; read /p/.env"],
    ["node --check app.js", "node; read /p/app.js"],
    ["node --test", "node opaque"],
    ["NODE_OPTIONS=--max-old-space-size=4096 node app.js", "node opaque; read /p/app.js"],
    ["NODE_OPTIONS='-r /tmp/x.js' npm test", "npm opaque; doubt inline-code"],
    ["deno run -A main.ts", "deno opaque; read /p/main.ts"],
    ["deno run -A https://code.example/x.ts", "deno opaque; net code.example; doubt dynamic-code"],
    ["bun -e 1", "bun; doubt inline-code"],
    ["bun src/cli.ts -e 1", "bun opaque; read /p/src/cli.ts"],
  ]);
});

describe("perl, ruby and php", () => {
  table([
    ["perl -0777pi.bak -e s/a/b/ f", "perl; read /p/f; write /p/f; doubt inline-code"],
    ["perl -lane 'print $F[0]' f", "perl; read /p/f; doubt inline-code"],
    ["perl -MData::Dumper tool.pl", "perl opaque; read /p/tool.pl"],
    ["perl '-Mstrict;print 1' tool.pl", "perl opaque; read /p/tool.pl; doubt inline-code"],
    ["PERL5OPT=-d perl tool.pl", "perl opaque; read /p/tool.pl; doubt inline-code"],
    ["ruby -rjson -e 'p 1'", "ruby; doubt inline-code"],
    ["php -r 'echo 1;'", "php; doubt inline-code"],
    ["php artisan migrate", "php opaque; read /p/artisan"],
  ]);
});
