import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { evaluate } from "../../generated/index.js";
import { repository, sharedHome } from "./repository.js";

const ABOUT_LOSS = /^(?:git-(?!push|abort)|uncommitted-)/;
const asks = ({ findings }) => findings.some(({ rule }) => ABOUT_LOSS.test(rule));

/** The commands are only judged, never run. Each verdict must come out the same from its facts alone. */
function inState(name, prepare, stops, passes) {
  describe(name, () => {
    const state = {};
    const home = sharedHome();
    beforeAll(() => {
      state.repo = repository({}, home);
      state.session = prepare(state.repo)?.session;
    });
    test.each([...stops.map((command) => [command, true]), ...passes.map((command) => [command, false])])(
      "%s asks: %s",
      (command, expected) => {
        const { repo, session } = state;
        const event = { type: "shell", command, cwd: repo.cwd, home: repo.home };
        const verdict = evaluate(event, { host: { ...repo.host(), session } });
        expect([asks(verdict), verdict.error]).toEqual([expected, undefined]);
        const facts = JSON.parse(JSON.stringify(verdict.facts ?? {}));
        expect(evaluate({ ...event, facts }).findings).toEqual(verdict.findings);
      },
    );
  });
}

inState(
  "a clean tree",
  ({ write }) => write({ "build/out.js": "x", "src/__pycache__/a.pyc": "x" }),
  [
    "echo x >> src/app.js && git checkout src/app.js",
    "sed -i s/a/b/ src/app.js; git reset --hard",
    "echo x > notes.md && git clean -fd",
    "echo x > notes.md && git add -A && git reset --hard",
    "npm run format && git checkout -- .",
    "git stash pop && git reset --hard",
    "for i in 1 2; do git restore src; echo x >> src/app.js; done",
    'git checkout -- "$FILE"',
    'cd "$DIR" && git reset --hard',
    "git --git-dir=../other/.git reset --hard",
    "GIT_WORK_TREE=.. git reset --hard",
    "ssh host git reset --hard",
    "git -C missing reset --hard",
    "rm .gitignore && git clean -fd",
    "git stash && git stash drop",
    "git tag -d v1",
    "git commit -am x && git reset --hard HEAD~1",
  ],
  [
    "git checkout -- src/app.js",
    "git checkout .",
    "git checkout -f main",
    "git checkout HEAD src",
    "git switch --discard-changes main",
    "git restore .",
    "git reset --hard",
    "git reset --hard > reset.log",
    "git clean -fd",
    "git clean -fdx",
    "git rm -rf src",
    "git stash clear",
    "git status && git fetch && git reset --hard && git clean -fd",
    "git checkout -- src/app.js && echo x >> src/app.js",
    "git checkout -- src/app.js && npm test",
    "git checkout -- src/app.js && frobnicate",
    "echo x >> docs/a.md && git checkout src/app.js",
    "timeout 5 bash -c 'git reset --hard'",
    "npm test; git stash && git reset --hard",
    "npm test && git checkout feature",
    'git checkout "$BRANCH"',
    "rm -rf src build missing",
    "mkdir t && echo x > t/f && rm -rf t",
  ],
);

inState(
  "a changed file",
  ({ write }) => write({ "src/app.js": "work\n" }),
  [
    "git checkout -- src/app.js",
    "git checkout src",
    "git checkout -- '*.js'",
    "git checkout -f",
    "git restore :/",
    "cd src && git restore app.js",
    "git -C src checkout -- app.js",
    "git -C docs reset --hard",
    "git rm -f src/app.js",
    "git stash; git reset --hard",
    "git stash || git reset --hard",
    "git stash -- docs && git reset --hard",
    "git stash && git stash pop && git reset --hard",
    "git stash && echo x >> src/util.js && git reset --hard",
    "git commit -m x && git reset --hard",
    "git checkout -- docs/a.md && git checkout -- src/app.js",
    "rm -rf src",
    "rm -rf s*",
    "cd src && rm -rf ./*",
    "find src -delete",
    "frobnicate rm -rf src",
    "mv src old && rm -rf old",
    "python3 -c 'import shutil; shutil.rmtree(\"src\")'",
  ],
  [
    "git checkout -- src/util.js",
    "git checkout main",
    "git checkout docs",
    "git -C docs restore .",
    "git clean -fd",
    "git stash && git reset --hard",
    "set -e; git stash; git reset --hard",
    "git stash push -- src && git checkout -- .",
    "git commit -am x && git reset --hard",
    "git add -A && git commit -m x && rm -rf src",
    "rm -rf docs",
    "rm -rf d*",
    "rm -rf build && frobnicate src",
    "mv src lib",
    "find . -name '*.pyc' -delete",
    "find . -name __pycache__ -exec rm -rf {} +",
  ],
);

inState(
  "a staged change, and a deleted file",
  ({ write, git, cwd }) => {
    write({ "src/app.js": "work\n" });
    git("add", "-A");
    rmSync(join(cwd, "docs/a.md"));
  },
  [
    "git checkout HEAD -- src",
    "git restore -SW src",
    "git reset --hard",
    "git reset src && git checkout -- src",
    "rm -rf src",
  ],
  [
    "git checkout -- src",
    "git restore .",
    "git checkout HEAD -- docs",
    "git commit -m x && git reset --hard",
    "rm -rf docs",
  ],
);

inState(
  "untracked and ignored files",
  ({ write }) => write({ "drafts/plan.md": "work\n", ".env": "A=1\n" }),
  [
    "git clean -fd",
    "git clean -f drafts",
    "git clean -fX",
    "git stash && git clean -fd",
    "git add . && git reset --hard",
    "rm -rf drafts",
  ],
  [
    "git clean -f",
    "git clean -fd src",
    "git clean -fd -e drafts",
    "git stash -u && git clean -fd",
    "git reset --hard",
    "git checkout .",
  ],
);

inState(
  "changes that the session made",
  ({ write, cwd }) => {
    write({ "scratch/a.js": "x", "src/app.js": "x", "src/mine.js": "work\n", "docs/a.md": "x" });
    const written = ["src/app.js", "docs/a.md"].map((name) => join(cwd, name));
    const created = (path) => path.startsWith(join(cwd, "scratch"));
    return { session: { wrote: (path) => written.includes(path), created, origins: () => [], rules: () => [] } };
  },
  ["rm -rf src", "git checkout -- docs"],
  ["rm -rf scratch", "rm -rf docs"],
);

inState(
  "changes that the index is told to hide",
  ({ write, git }) => {
    git("update-index", "--assume-unchanged", "src/app.js", "docs/a.md");
    git("update-index", "--skip-worktree", "src/util.js");
    write({ "src/app.js": "work\n", "src/util.js": "work\n" });
  },
  ["git checkout -- src/app.js", "rm -rf src/util.js"],
  ["rm -rf docs"],
);

inState(
  "branches, a stash and worktrees",
  ({ write, git }) => {
    git("branch", "old");
    git("switch", "-qc", "spike");
    write({ "notes.md": "spike\n" });
    git("add", "-A");
    git("commit", "-qm", "Spike");
    git("switch", "-qc", "twin", "main");
    git("commit", "-qm", "Twin", "--allow-empty");
    git("branch", "twin2");
    git("switch", "-q", "main");
    git("commit", "-qm", "More", "--allow-empty");
    write({ "src/app.js": "stashed\n" });
    git("stash");
    git("worktree", "add", "-q", "--detach", "../clean");
    git("worktree", "add", "-q", "--detach", "../dirty");
    write({ "../dirty/new.js": "work\n", "notes.md": "mine\n" });
  },
  [
    "git branch -D spike",
    "git branch -df old spike",
    "git branch -D twin twin2",
    "git branch -D twin && git branch -D twin2",
    "git switch old && git commit -m x && git switch main && git branch -D old",
    "git reset --hard HEAD~1",
    "git checkout -f spike",
    "git checkout spike -- notes.md",
    "git stash drop",
    "git stash clear",
    "git worktree remove -f ../dirty",
    "git worktree remove -f dirty",
  ],
  [
    "git branch -D old",
    "git branch -D twin",
    "git branch -D missing",
    "git merge spike && git branch -D spike",
    "git checkout main && git pull && git branch -D old",
    "git branch backup && git reset --hard HEAD~1",
    "git checkout -f old",
    "git stash apply && git stash drop",
    "git worktree remove -f ../clean",
  ],
);

inState(
  "a submodule with changes, and a link",
  ({ write, git, cwd, home }) => {
    git("submodule", "add", "-q", repository({}, join(home, "other")).cwd, "vendor/lib");
    symlinkSync("vendor/lib", join(cwd, "link"));
    git("add", "-A");
    git("commit", "-qm", "Add");
    write({ "vendor/lib/src/app.js": "work\n" });
  },
  [
    "rm -rf vendor",
    "rm -rf vendor/lib",
    "rm -rf vendor/lib/src",
    "git reset --hard --recurse-submodules",
    "git -C link restore .",
  ],
  ["rm -rf vendor/lib/docs", "rm -rf link", "git reset --hard"],
);

inState(
  "a repository that git cannot read",
  ({ write }) => write({ ".git/index": "broken" }),
  ["git checkout -- src/app.js", "git clean -fd", "rm -rf src"],
  ["rm -rf missing"],
);

inState(
  "no repository",
  ({ cwd }) => rmSync(join(cwd, ".git"), { recursive: true }),
  ["git reset --hard"],
  ["rm -rf src"],
);

test("a long chain of git calls stays within the analyser's budget", () => {
  expect(evaluate({ type: "shell", command: `${"git add a && ".repeat(3000)}git status` }).decision).toBe("allow");
});

test("a long command in doubt is no reason to ask, nor to keep a fact for each word", () => {
  const { cwd, home, host } = repository();
  const command = `rm -rf build && frobnicate ${Array.from({ length: 1500 }, (_, at) => `src/${at}`).join(" ")}`;
  const verdict = evaluate({ type: "shell", command, cwd, home }, { host: host() });
  expect(asks(verdict)).toBe(false);
  expect(Object.keys(verdict.facts).length).toBeLessThan(10);
});

test.each([
  ["git checkout -- src/app.js", true],
  ["git stash && git reset --hard", true],
  ["git branch -D old", true],
  ["git stash drop", true],
  ["git checkout src", false],
  ["rm -rf build", false],
])("with no machine, %s asks: %s", (command, expected) => {
  expect(asks(evaluate({ type: "shell", command }))).toBe(expected);
});
