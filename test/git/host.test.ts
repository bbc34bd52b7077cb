import { existsSync, readFileSync, rmSync, symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { GIT_LIMITS } from "../../runtime/host/git/run.js";
import { repository } from "./repository.js";

test("whether a file is committed as it stands", () => {
  const { cwd, home, git, write, host } = repository({ "crlf.sh": "a\nb\n", "hidden.sh": "a\n", "staged.sh": "a\n" });
  git("update-index", "--assume-unchanged", "hidden.sh");
  write({ "staged.sh": "b\n" });
  git("add", "staged.sh");
  write({ "crlf.sh": "a\r\nb\r\n", "hidden.sh": "b\n", "new/a.sh": "", "build/a.sh": "", "../out.sh": "" });
  symlinkSync("hidden.sh", join(cwd, "link.sh"));
  const names = ["src/app.js", "crlf.sh", "hidden.sh", "staged.sh", "new/a.sh", "link.sh", "build/a.sh"];
  expect(names.map((name) => host().gitStanding(join(cwd, name))).join(" ")).toBe(
    "committed committed changed changed changed changed ignored",
  );
  expect(host().gitStanding(join(home, "out.sh"))).toBe("outside");
  expect(host().gitCommittedText(join(cwd, "hidden.sh"))).toBe("a\n");
});

test("an alias comes from the last of the settings that have it", () => {
  const { cwd, git, write, host } = repository();
  write({
    "../.gitconfig": "[alias]\nst = status\nUndo = log\n[include]\npath = more",
    "../more": "[alias]\npf = push -f",
  });
  git("config", "alias.undo", "reset --hard");
  expect(["st", "UNDO", "pf", "no"].map((name) => host().gitAlias(cwd, name))).toEqual([
    "status",
    "reset --hard",
    "push -f",
    null,
  ]);
});

test.each([
  ["no time", {}, { ms: 0 }],
  ["no runs", {}, { runs: 0 }],
  ["too much output", {}, { bytes: 4 }],
  ["another repository", { GIT_DIR: "/elsewhere" }, {}],
])("%s is not known", (_, env, limits) => {
  const { cwd, host } = repository();
  const asked = host(env, { ...GIT_LIMITS, ...limits });
  expect([asked.gitChanges(cwd, ["."], {}), asked.gitStanding(join(cwd, "src/app.js"))]).toEqual([
    undefined,
    undefined,
  ]);
});

function askEverything(host, cwd) {
  host.gitStanding(join(cwd, "src/app.js"));
  host.gitStanding(join(cwd, "build/none"));
  host.gitCommittedText(join(cwd, "src/app.js"));
  host.gitAlias(cwd, "st");
  host.gitBranch(cwd);
  host.gitIsCommit(cwd, "HEAD");
  host.gitHolds(cwd, "HEAD", [join(cwd, "src")]);
  host.gitOrphans(cwd, ["HEAD"], [], []);
  return host.gitChanges(cwd, ["."], { untracked: "files", ignored: true, nested: true });
}

const filtered =
  (key, name = "x") =>
  ({ git, write }, mark) => {
    write({ ".gitattributes": `* filter=${name}\n` });
    git("config", `filter.${name}.${key}`, mark);
  };

/** Each plants a program that only leaves a marker, and names a plain git command that does run it. */
const PLANTS = [
  ["fsmonitor", ({ git }, mark) => git("config", "core.fsmonitor", mark), ["status"]],
  ["a clean filter", filtered("clean"), ["status"]],
  ["a process filter", filtered("process"), ["status"]],
  ["a filter with = in its name", filtered("clean", "a=b"), ["status"]],
  ["a smudge filter", filtered("smudge"), ["cat-file", "--filters", "HEAD:src/app.js"]],
  [
    "a filter in the user's settings",
    ({ write }, mark) => write({ ".gitattributes": "* filter=x\n", "../.gitconfig": `[filter "x"]\nclean = ${mark}` }),
    ["status"],
  ],
  [
    "textconv",
    ({ git, write }, mark) => {
      write({ ".gitattributes": "* diff=x\n" });
      git("config", "diff.x.textconv", mark);
    },
    ["cat-file", "--textconv", "HEAD:src/app.js"],
  ],
  ["a hook", ({ write }, mark) => write({ ".git/hooks/post-index-change": `#!/bin/sh\n${mark}\n` }), ["status"]],
  [
    "a submodule's filter and fsmonitor",
    ({ git, write, cwd }, mark) => {
      git("submodule", "add", "-q", repository().cwd, "lib");
      write({ "lib/.gitattributes": "* filter=y\n" });
      for (const key of ["filter.y.clean", "core.fsmonitor"]) git("-C", "lib", "config", key, mark);
      utimesSync(join(cwd, "lib/src/app.js"), 1, 1);
    },
    ["status"],
  ],
  [
    "a partial clone's fetch",
    ({ git, cwd }, mark) => {
      const id = git("rev-parse", "HEAD:src").trim();
      const settings = { url: cwd, promisor: "true", uploadpack: mark };
      for (const [key, value] of Object.entries(settings)) git("config", `remote.origin.${key}`, value);
      rmSync(join(cwd, ".git/objects", id.slice(0, 2), id.slice(2)));
    },
    ["ls-tree", "-r", "HEAD"],
  ],
  [
    "a trace file",
    ({ write, home }) => write({ "../.gitconfig": `[trace2]\neventTarget = ${home}/MARKER` }),
    ["status"],
  ],
];

function planted() {
  const repo = repository();
  repo.write({ "bin/git": `#!/bin/sh\n: > ${repo.home}/MARKER\nexit 1\n` });
  return { ...repo, mark: join(repo.cwd, "bin/git"), ran: () => existsSync(join(repo.home, "MARKER")) };
}

test.each(PLANTS)("git does not run %s, nor write the index", (_, plant, control) => {
  const repo = planted();
  plant(repo, repo.mark);
  utimesSync(join(repo.cwd, "src/app.js"), 1, 1);
  const index = readFileSync(join(repo.cwd, ".git/index"));
  askEverything(repo.host(), repo.cwd);
  expect(repo.ran()).toBe(false);
  expect(readFileSync(join(repo.cwd, ".git/index"))).toEqual(index);
  try {
    repo.git(...control);
  } catch {
    // The planted program fails, and so may git.
  }
  expect(repo.ran()).toBe(true);
});

test("no variable, pager or git in the workspace runs a program", () => {
  const { cwd, home, mark, ran, host, git } = planted();
  git("config", "core.pager", mark);
  git("config", "pager.status", mark);
  const env = {
    PATH: `${cwd}/bin:bin:.:${process.env.PATH}`,
    GIT_EXEC_PATH: `${cwd}/bin`,
    GIT_PAGER: mark,
    GIT_EXTERNAL_DIFF: mark,
    GIT_TEST_FSMONITOR: mark,
    GIT_TRACE: `${home}/MARKER`,
    GIT_CONFIG_PARAMETERS: `'core.fsmonitor=${mark}'`,
    GIT_CONFIG_COUNT: "1",
    GIT_CONFIG_KEY_0: "core.fsmonitor",
    GIT_CONFIG_VALUE_0: mark,
  };
  expect(askEverything(host(env), cwd)).toEqual([{ path: mark, folder: false, untracked: true }]);
  expect(ran()).toBe(false);
});

test("a locked index is read all the same, and a word is never a flag", () => {
  const { cwd, write, host } = repository();
  write({ ".git/index.lock": "", "src/app.js": "work\n" });
  expect(host().gitChanges(cwd, ["."], {})).toEqual([{ path: join(cwd, "src/app.js"), staged: false, unstaged: true }]);
  expect(host().gitOrphans(cwd, ["--output=x"], [], [])).toBeUndefined();
});
