import { expect, test } from "vitest";
import { CWD, effectsOf, manifest, touched } from "./support.js";

const touching = (names) => Object.fromEntries(names.split(" ").map((name) => [name, `touch ${name}`]));

const SINGLE = {
  "package.json": manifest(
    {
      ...touching("pretest test posttest build start stop ship shutdown lint:js lint:css lint:js:fix"),
      ...touching("postinstall prepare prepack prepublishOnly postversion"),
      make: "touch",
      both: "npm run build && yarn ship",
      loop: "touch loop; npm run loop",
      named: "touch $npm_package_name-$npm_lifecycle_event-$npm_package_config_out; $npm_execpath run ship",
    },
    { name: "shop", config: { out: "o" } },
  ),
  "sub/package.json": manifest(touching("build")),
};

test.each([
  ["npm run build", "build"],
  ["npm test", "pretest test posttest"],
  ["npm t --ignore-scripts", "test"],
  ["npm run-script -s ship", "ship"],
  ["npm restart", "stop start"],
  ["npm run", ""],
  ["npm run missing", ""],
  ["npm ship", ""],
  ["npm run make --silent a -- b", "a b"],
  ["yarn make -c a", "a"],
  ["pnpm run make -- 'a b'", "a b"],
  ["yarn build", "build"],
  ["pnpm ship", "ship"],
  ["pnpm run '/^lint:js/'", "lint:js lint:js:fix"],
  ["bun ship", "ship"],
  ["bun run test", "pretest test posttest"],
  ["bun test", ""],
  ["corepack yarn ship", "ship"],
  ["npx pnpm@9 ship", "ship"],
  ["node --run test", "test"],
  ["node --run make -- a", "a"],
  ["npm run both", "build ship"],
  ["npm run loop", "loop"],
  ["npm run named", "shop-named-o ship"],
  ["cd src/deep && npm run build", "build"],
  ["cd sub && npm run build && npm run ship", "sub/build"],
  ["npm --prefix sub run build", "sub/build"],
  ["pnpm -C sub build", "sub/build"],
  ["yarn --cwd sub build", "sub/build"],
  ["npm ci", "postinstall prepare"],
  ["yarn", "postinstall prepare"],
  ["yarn --version", ""],
  ["pnpm add zod", "postinstall prepare"],
  ["npm install zod", ""],
  ["npm install --ignore-scripts", ""],
  ["npm pack", "prepack prepare"],
  ["npm publish", "prepublishOnly prepack prepare"],
  ["npm version patch", "postversion"],
  ["npm version", ""],
  ["run-s build 'lint:*'", "build lint:js lint:css"],
  ["npm-run-all -p 'lint:**' 'make -- {1}' -- a", "lint:js lint:css lint:js:fix a"],
  ["concurrently 'npm:lint:*(!fix)' 'npm run ship'", "lint:js lint:css ship"],
  ["npm pkg set scripts.new='touch new' && npm run new", "package.json new"],
  [`echo '{"scripts":{"build":"touch other"}}' > package.json; npm run build`, "package.json other"],
  ["ssh host npm run build", ""],
])("%s runs: %s", (command, names) => expect(touched(command, SINGLE)).toBe(names));

const MONOREPO = {
  "package.json": manifest(touching("build"), { workspaces: ["packages/*", "!packages/old"] }),
  "turbo.json": '{ "tasks": { "ship": { "dependsOn": ["^build"] }, } } // comment',
  "packages/api/package.json": manifest(touching("build postinstall"), { name: "@shop/api" }),
  "packages/web/package.json": manifest(touching("build ship"), { name: "web", dependencies: { "@shop/api": "*" } }),
  "packages/old/package.json": manifest(touching("build"), { name: "old" }),
};

test.each([
  ["npm run build", "build"],
  ["npm run build -w @shop/api", "api/build"],
  ["npm -w packages/web run build", "web/build"],
  ["npm run build --workspaces", "api/build web/build"],
  ["npm run build -ws --include-workspace-root", "build api/build web/build"],
  ["npm install", "api/postinstall"],
  ["pnpm -r build", "api/build web/build"],
  ["pnpm --filter api run build", "api/build"],
  ["pnpm -F '@shop/*' build", "api/build"],
  ["pnpm --filter '!web' build", "api/build"],
  ["pnpm --filter web... build", "web/build api/build"],
  ["pnpm --filter ./packages/web ship", "web/ship"],
  ["cd packages/web && pnpm -w build", "build"],
  ["bun --filter web build", "web/build"],
  ["bun run --filter '*' ship", "web/ship"],
  ["yarn workspace web ship", "web/ship"],
  ["yarn workspace @shop/api run build", "api/build"],
  ["yarn workspaces run ship", "web/ship"],
  ["yarn workspaces foreach -A --exclude web run build", "api/build build"],
  ["turbo run ship --filter=web", "api/build web/ship"],
  ["turbo ship --dry", ""],
  ["lerna run build --scope web", "web/build"],
])("in a monorepo, %s runs: %s", (command, names) => {
  expect(touched(command, MONOREPO).replaceAll("packages/", "")).toBe(names);
});

test.each([
  "packages:\n  # ours\n  - 'apps/**'\ncatalog:\n  a: b\n",
  "packages:\r\n- apps/*\r\n",
  'packages: ["apps/*"]',
])("pnpm's own list of packages is read: %j", (yaml) => {
  const files = { "pnpm-workspace.yaml": yaml, "apps/a/package.json": manifest(touching("build")) };
  expect(touched("pnpm -r build", files)).toBe("apps/a/build");
});

test("an effect names its script's line", () => {
  const files = { "package.json": '{\n "build": 1,\n "scripts": {\n  "a": "build",\n  "build": "touch x"\n }\n}' };
  expect(effectsOf("npm run build", files).writes[0].script).toEqual({ path: `${CWD}/package.json`, line: 5 });
});

test("a script's name is no program", () => {
  expect(effectsOf("yarn shutdown", SINGLE).exec.map(({ program }) => program)).toEqual(["yarn", "touch"]);
});

test.each([
  ["a script that cannot be followed", manifest({ build: 'eval "$(other)"' })],
  ["a file that is no JSON", '{"scripts": {"build": "x"'],
])("%s is doubt only if it is not committed", (_, text) => {
  const files = { "package.json": text };
  expect(effectsOf("npm run build", files).doubts).toEqual([]);
  expect(effectsOf("npm run build", files, { changed: ["package.json"] }).doubts).not.toEqual([]);
});

test("a byte order mark, Windows line ends and escapes in the JSON change nothing", () => {
  const text = `\uFEFF${manifest({ build: "touch x" }).replace("touch", "\\u0074ouch").replaceAll("\n", "\r\n")}`;
  expect(touched("npm run build", { "package.json": text })).toBe("x");
});
