import { table, tool, write } from "./support.js";

const exec = (...commands) => ({ fields: ["exec"], commands });
const unless = (program, ...except) => exec({ program, except });

table(
  "an exception covers every name of a list",
  unless(["pnpm", "pip", "acme"], {
    args: [
      ["add", "install"],
      ["zod", "get-port"],
    ],
  }),
  {
    found: [
      "pnpm add zod left-pad",
      "pnpm add left-pad zod",
      "pnpm add get-port left-pad",
      "pnpm add zod --unheard-of left-pad",
      'pnpm add zod "$MORE"',
      "pip install zod left-pad",
      "acme install zod left-pad",
    ],
    pass: ["pnpm add zod", "pnpm add -D zod get-port", "pip install zod"],
  },
);

table("an exception's words have no gaps", unless("aws", { args: ["*", ["get-*", "describe-*", "ls"]] }), {
  found: [
    "aws lambda update-function-code --function-name get-user",
    "aws lambda --function-name get-user update-function-code",
    "aws s3 rm ls",
  ],
  pass: [
    "aws lambda get-function --function-name user",
    "aws --profile a ec2 describe-instances --instance-ids i-1 i-2",
    "aws s3 ls s3://b",
  ],
});

table(
  "what follows a subcommand, or has another role, is free",
  exec(
    { program: "kubectl", except: [{ args: ["delete", "pod{,/*}"] }, { args: ["rollout", "status"] }] },
    { program: "git", except: [{ args: ["push", "origin", "fix/*"] }, { args: ["branch", "tmp-*"] }] },
    { program: "npm", except: [{ args: ["run", "test"] }] },
    { program: "ssh", except: [{ args: ["dev-*"] }] },
    { program: "gcloud", except: [{ args: ["**", "describe"] }] },
    { program: "rm", except: [{ args: ["*.tmp"] }] },
    { program: "make", except: [{ args: ["test"] }, { args: ["lint", "**"] }] },
  ),
  {
    found: [
      "kubectl delete pod/a ns/b",
      "git push origin fix/a main",
      "git branch -D tmp-1 main",
      "rm a.tmp b",
      "make test deploy",
    ],
    pass: [
      "kubectl delete pod a b",
      "kubectl rollout status deploy/a",
      "git push origin fix/a fix/b",
      "ssh dev-1 uptime",
      "npm run test -- a",
      "gcloud compute instances describe web",
      "rm a.tmp b.tmp",
      "make lint docs",
    ],
  },
);

table(
  "what overrides a variable or flag must fit too",
  exec(
    { program: "aws", except: [{ env: { AWS_PROFILE: "dev-*" } }] },
    { program: "rake", except: [{ env: { RAILS_ENV: "test" } }] },
    { program: "acme", except: [{ env: { ACME_STAGE: "dev" } }] },
    { program: "kubectl", except: [{ values: { "-n": "dev" } }, { flags: ["--dry-run"] }] },
  ),
  {
    programs: { acme: { options: { word: "--stage --to" }, overriddenBy: { ACME_STAGE: ["--to"] } } },
    found: [
      "AWS_PROFILE=dev-1 aws --profile prod s3 ls",
      "AWS_PROFILE=dev-1 aws s3 ls --prof prod",
      'export AWS_PROFILE=dev-1; aws s3 ls --profile "$P"',
      "RAILS_ENV=test rake db:drop RAILS_ENV=production",
      "ACME_STAGE=dev acme --stage prod",
      "ACME_STAGE=dev acme --to prod",
      "kubectl delete pods -n dev -A",
      "kubectl delete pod a --dry-run=none",
    ],
    pass: [
      "AWS_PROFILE=dev-1 aws s3 ls --region eu-west-1",
      "AWS_PROFILE=dev-1 aws --profile dev-2 s3 ls",
      "kubectl delete pods -n dev",
      "kubectl delete pod a --dry-run=client",
    ],
  },
);

table(
  "`!` excuses a word",
  exec(
    { program: "pnpm", args: ["add", ["*", "!zod"]] },
    { program: "aws", args: ["*", "!get-*"] },
    { program: "kubectl", values: { "--context": "!dev-*" } },
    { program: "git", args: ["clean"], flags: ["!--dry-run"] },
  ),
  {
    found: [
      "pnpm add left-pad",
      "pnpm add zod left-pad",
      'pnpm add "$P"',
      "aws lambda delete-function --function-name get-user",
      "kubectl --context prod get pods",
      "git clean",
    ],
    pass: [
      "pnpm add zod",
      "aws lambda get-function --function-name a",
      "kubectl --context dev-1 get pods",
      "git clean -n",
    ],
  },
);

table("an allowlist entry covers every name", exec({ program: "pnpm", args: ["add"] }), {
  allowlists: [{ rule_ids: ["r"], commands: [{ program: "pnpm", args: ["add", "zod"] }] }],
  found: ["pnpm add zod left-pad"],
  pass: ["pnpm add zod"],
});

table(
  "patterns see a tool's arguments as they read",
  { fields: ["mcp_args"], patterns: ["\\bdelete\\s+from", '"a":"x\\\\ny"'] },
  {
    found: [
      tool("mcp__db__q", { q: "select 1;\nDELETE\tFROM t" }),
      tool("mcp__db__q", '{"q":"select 1;\\n\\u0044ELETE FROM t"}'),
      tool("mcp__db__q", { body: JSON.stringify({ q: ["a\ndelete from t"] }) }),
      { type: "tool", tool_name: "mcp__db__q", tool_input: { q: "\ndelete from t" } },
      tool("mcp__db__q", { a: "x\ny" }),
    ],
    pass: [tool("mcp__db__q", { q: "undelete from t" })],
  },
);

table(
  "a tool's name gives its server and tool",
  { fields: ["mcp_server", "mcp_tool"], patterns: ["^prod$", "^merge$"] },
  {
    found: [tool("mcp__prod__read", {}), tool("mcp__hub__merge", {}), { type: "tool", tool_name: "mcp__prod__a" }],
    pass: [tool("mcp__dev__prod_merge", {})],
  },
);

table(
  "a host in a variable that a program is given",
  { fields: ["net_dst"], hosts: ["*.prod.example"] },
  {
    guessed: [
      "DATABASE_URL=postgres://u@db.prod.example/a pnpm prisma migrate deploy",
      "export DB=jdbc:postgresql://db.prod.example:5432/a; make migrate",
      "env DB_HOST=db.prod.example npm run migrate",
      "BROKERS=a.dev.example:9092,b.prod.example:9092 python app.py",
      'DSN="host=db.prod.example user=u" go run .',
      "docker run -e DATABASE_URL=postgres://db.prod.example/a app",
    ],
    pass: [
      "DATABASE_URL=postgres://u@db.dev.example/a pnpm prisma migrate deploy",
      "DATABASE_URL=postgres://u@db.prod.example/a ls",
      "NO_PROXY=db.prod.example npm test",
    ],
  },
);

table(
  "a tool that only reads writes nothing",
  { fields: ["writes"], paths: ["./.github/**"] },
  {
    guessed: [
      tool("mcp__fs__write_file", { path: ".github/a" }),
      tool("mcp__fs__get_or_create", { path: ".github/a" }),
      tool("mcp__fs__get_report", { outputPath: ".github/a" }),
      tool("mcp__fs__list", { action: "wipe", path: ".github/a" }),
      tool("mcp__search__touch", { path: ".github/a" }),
    ],
    pass: [
      tool("mcp__fs__read_text_file", { path: ".github/a" }),
      tool("mcp__hub__getFileContents", { path: ".github/a" }),
      tool("mcp__fs__directory_tree", { path: ".github/a" }),
    ],
  },
);

table(
  "`content` is what any call writes",
  { fields: ["content"], patterns: ["\\bdebugger\\b"], examples: { match: ["echo debugger >> a"] } },
  {
    allowlists: [{ rule_ids: ["r"], paths: ["./notes/**"] }],
    found: [
      write("a", { content: "debugger" }),
      "cat > a <<EOF\ndebugger\nEOF",
      "echo debug''ger >> a",
      "printf debugger | tee a",
      "echo debugger | tee notes/a b",
      tool("mcp__box__run", { command: "echo debugger > a" }),
    ],
    guessed: [
      "sed -i 's/a/debugger/' a",
      "mystery debugger",
      tool("mcp__fs__write_file", { path: "a", content: "debugger" }),
    ],
    pass: [
      "grep debugger a",
      "echo debugger; echo b > a",
      "pytest -k debugger",
      "echo debugger > notes/a",
      write("notes/a", { content: "debugger" }),
      tool("mcp__fs__search_files", { path: "a", pattern: "debugger" }),
    ],
  },
);

for (const fields of [["content"], ["writes", "content"]])
  table(
    `\`paths\` narrow patterns on ${fields}`,
    { fields, paths: ["./src/**", "!./src/gen/**"], patterns: ["debugger"] },
    {
      found: [write("src/a", { content: "debugger" }), "cd src && echo debugger >> a"],
      guessed: ["sed -i 's/a/debugger/' src/a", "mystery debugger src/a"],
      pass: [
        write("src/a", { content: "clean" }),
        write("src/debugger", { content: "clean" }),
        write("docs/a", { content: "debugger" }),
        write("src/gen/a", { content: "debugger" }),
        "echo debugger > docs/a; echo clean > src/a",
        "rm src/a",
        "mystery src/a",
      ],
    },
  );

table(
  "an exception on operands does not hold beside a flag that adds others",
  exec(
    {
      program: "pip",
      except: [
        { args: ["install", "requests"] },
        { args: ["install", "ky"], values: { "-r": "ok.txt" } },
        { args: ["download"] },
      ],
    },
    { program: "npx", except: [{ args: ["tsc"] }] },
    { program: "git", except: [{ args: ["push", "origin", "fix/*"] }, { args: ["push", "fork", "**"] }] },
    { program: "acme", except: [{ args: ["remove", "tmp-*"] }] },
  ),
  {
    found: [
      "pip install requests -r more.txt",
      "pip install requests -e git+https://h.example/r",
      "pip install ky -r ok.txt -r more.txt",
      "npx -p left-pad tsc",
      "git push origin fix/a --tags",
      "acme remove tmp-1 --from-file=all.txt",
    ],
    pass: [
      "pip install -U requests",
      "pip install ky -r ok.txt",
      "pip download -r a.txt",
      "npx tsc -p a.json",
      "git push -u origin fix/a",
      "git push fork --tags",
    ],
  },
);

table(
  "an argument in another case fires a rule, and is not excused",
  { where: { tool: "mcp__db__run", "input.sql": ["*delete*", "!*from tmp"] } },
  {
    found: ["DELETE FROM a", "delete from TMP"].map((sql) => tool("mcp__db__run", { sql })),
    pass: ["select 1", "DELETE from tmp"].map((sql) => tool("mcp__db__run", { sql })),
  },
);

for (const remote of ["https://h.example/acme/shop.git", "git@h.example:acme/*", "ssh://git@h.example:22/acme/shop/"]) {
  table(
    `a remote may be written as ${remote}, and a branch as its ref`,
    { ...exec({ program: "git" }), where: { "git.remote": `!${remote}`, "git.branch": "refs/heads/main" } },
    {
      found: ["git push https://h.example/other/shop main"],
      pass: ["git push https://h.example/acme/shop main", "git push https://h.example/other/shop fix"],
    },
  );
}
