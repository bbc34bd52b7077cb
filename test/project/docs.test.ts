import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import glob from "fast-glob";
import { expect, test } from "vitest";
import { createProgram } from "../../cli/program.js";
import { ROOT } from "../support/cli.js";

const pages = glob.sync(["README.md", "docs/*.md"], { cwd: ROOT });
const read = (page) => readFileSync(join(ROOT, page), "utf8");
const prose = (page) =>
  read(page)
    .replace(/^```.*?^```/gms, "")
    .replace(/`[^`\n]*`/g, "");
const anchorsOf = (text) =>
  [...text.matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

test.each(pages)("the links in %s lead somewhere", (page) => {
  const broken = [...prose(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].filter(([, file, anchor]) => {
    const target = file ? join(dirname(page), file) : page;
    return !existsSync(join(ROOT, target)) || (anchor && !anchorsOf(read(target)).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});

test("the README lists every page", () => {
  expect(pages.filter((page) => page !== "README.md" && !read("README.md").includes(`](${page})`))).toEqual([]);
});

test("the paths that docs/architecture.md names exist", () => {
  const paths = [
    ...read("docs/architecture.md").matchAll(/`((?:grammar|runtime|compiler|workbench|cli|test|scripts)\/[\w./-]*)`/g),
  ];
  expect(paths.length).toBeGreaterThan(20);
  expect(paths.map(([, path]) => path).filter((path) => !existsSync(join(ROOT, path)))).toEqual([]);
});

function unknownWordsIn(line) {
  let command = createProgram();
  const words = line
    .replace(/'[^']*'|"[^"]*"/g, "TEXT")
    .replace(/ (?:#|[|>&;]).*/, "")
    .split(/[\s[\]]+/);
  return words.filter((word, at) => {
    const subcommand = command.commands.find((one) => one.name() === word);
    command = subcommand ?? command;
    if (word.startsWith("--")) return word !== "--help" && !command.options.some(({ long }) => long === word);
    return at === 0 && !subcommand;
  });
}

test.each(pages)("the commands and flags in %s exist", (page) => {
  const lines = [...read(page).matchAll(/(?:^|npx |`)policyc ([a-z][^`\n]*)/gm)].filter(({ 0: text, index }) => {
    const isFenced = read(page).slice(0, index).split(/^```/m).length % 2 === 0;
    return text.startsWith("`") || isFenced;
  });
  expect(lines.flatMap(([, line]) => unknownWordsIn(line))).toEqual([]);
});
