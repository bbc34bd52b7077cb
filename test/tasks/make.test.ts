import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writeFiles } from "../support/cli.js";
import { CWD, effectsOf, touched } from "./support.js";

/** Each row is also put to GNU Make. Its recipes only touch files whose names start with `_`. */
const ROWS = [
  ["make", ".PHONY: a\na: b | c\n\ttouch _a\nb c:\n\t@-touch _$@\nd:\n\ttouch _d", "_b _c _a"],
  ["make -j 2 b", "a:\n\ttouch _a\nb: ; touch _b # note", "_b"],
  ["make", ".DEFAULT_GOAL := b\na:\n\ttouch _a\nb:\n\ttouch _b", "_b"],
  ["make", "A = $(B)\nB = 1\nC := $(B)\nB = 2\nC += 3\nB ?= 4\na:\n\ttouch $(addprefix _,$A ${C})", "_2 _1 _3"],
  ["make A=x B=y", "A = 1\noverride B = 2\na:\n\ttouch _$(A) _$(B)", "_x _2"],
  ["A=x B=y make", "A ?= 1\nB = 2\na:\n\ttouch _$(A) _$(B)$(UNSET)", "_x _2"],
  ["A=x make -e", "A = 1\na:\n\ttouch _$(A)", "_x"],
  ["make", "export A = 1\nB = 2\na:\n\ttouch _$${A}$$B", "_1"],
  ["make a", "a: A = 1\na: b\nb:\n\ttouch _$(A)", "_1"],
  ["make x.o", "%.o: %.c\n\ttouch _$@ _$< _$*\nx.c:", "_x.o _x.c _x"],
  ["make x.o", ".c.o:\n\ttouch _$<\nx.c:", "_x.c"],
  ["make go-b", "go-a go-b: go-%:\n\ttouch _$*", "_b"],
  ["make any", "%:\n\ttouch _$@\nMakefile: ;", "_any"],
  ["make a", "a::\n\ttouch _1\na::\n\ttouch _2", "_1 _2"],
  [
    "make A=2",
    "ifeq ($(A),1)\nB=x\nelse ifneq '$(A)' '3'\nifdef C\nB=y\nelse\nB=z\nendif\nendif\na:\n\ttouch _$B",
    "_z",
  ],
  ["make", "a:\nifndef A\n\ttouch _1\nelse\n\ttouch _2\nendif\n\n# note\n\ttouch \\\n\t _3", "_1 _3"],
  ["make b", "define R\n$(1):\n\t@touch _$$@\nendef\n$(foreach n,a b,$(eval $(call R,$(n))))", "_b"],
  ["make", "define C\n@touch _1\n-touch _2\nendef\na:\n\t$(C)", "_1 _2"],
  [
    "make",
    "S = d/a.c \\\n  b.h\na:\n\ttouch $(patsubst %.c,_%,$(notdir $(filter %.c,$S))) _$(word 2,$(S:.h=.i))",
    "_a _b.i",
  ],
  [
    "make",
    "a:\n\ttouch _$(if $(A),1,2) _$(or $(A),3) _$(subst a,b,aa) _$(basename $(wildcard *.mk))",
    "_2 _3 _bb _more",
  ],
  ["make more", "-include missing.mk\ninclude more.mk", "_more"],
  ["make -f more.mk", "a:\n\ttouch _a", "_more"],
  ["make", "A := $(shell touch _1; echo 2)\nB != touch _3\nC = $(shell touch _4)\na:\n\ttouch _$A", "_1 _3 _2"],
  ["make -n", "A := $(shell touch _1)\na:\n\ttouch _2\n\t+touch _3\n\t$(MAKE) b\nb:\n\ttouch _4", "_1 _3"],
  ["make A=1", "A = 2\na:\n\t$(MAKE) b\nb:\n\ttouch _$A", "_1"],
  ["make", "a:\n\tA=1\n\ttouch _$$A", "_"],
  ["make", ".ONESHELL:\na:\n\tA=1\n\ttouch _$$A", "_1"],
  ["make", ".RECIPEPREFIX = >\na:\n>touch _1", "_1"],
  ["make", "-include made.mk\na:\nmade.mk:\n\ttouch _1", "_1"],
  ["make", "a: b\n\ttouch _a\nb: a\n\ttouch _b", "_b _a"],
  ["make a", ".SECONDEXPANSION:\na: $$@b\nab:\n\ttouch _$@", "_ab"],
];
const filesOf = (text) => ({ Makefile: `${text}\n`, "more.mk": "more:\n\ttouch _more\n" });

test.each(ROWS)("%s with %j", (command, text, names) => {
  expect(touched(`unset A B C UNSET; ${command}`, filesOf(text))).toBe(names);
});

const hasGnuMake = spawnSync("make", ["--version"], { encoding: "utf8" }).stdout?.startsWith("GNU Make 4");

test.skipIf(!hasGnuMake).each(ROWS)("GNU Make agrees: %s with %j", (command, text, names) => {
  const folder = mkdtempSync(join(tmpdir(), "policyc-test-"));
  writeFiles(folder, filesOf(text));
  spawnSync("sh", ["-c", command], { cwd: folder, env: { PATH: process.env.PATH, HOME: folder } });
  const made = readdirSync(folder).filter((name) => name.startsWith("_"));
  rmSync(folder, { recursive: true });
  expect(made.sort()).toEqual(names.split(" ").sort());
});

test("-C and $(MAKE) move to another folder, and an effect names its line", () => {
  const files = { Makefile: "a:\n\t$(MAKE) -C sub b", "sub/Makefile": "a:\r\nb:\r\n\r\n\ttouch $(CURDIR)/x y\r\n" };
  expect(touched("make", files)).toBe("sub/x sub/y");
  expect(effectsOf("make", files).writes[0].script).toEqual({ path: `${CWD}/sub/Makefile`, line: 4 });
});

test("a condition that is not known goes both ways", () => {
  const Makefile =
    "OS := $(shell uname)\nifeq ($(OS),A)\nB=a\nelse ifeq ($(OS),B)\nB=b\nelse\nB=c\nendif\na:\n\ttouch $B";
  expect(touched("make", { Makefile }).split(" ").sort()).toEqual(["a", "b", "c"]);
});

test("what the command itself writes into a makefile counts", () => {
  expect(touched("printf 'b:\\n\\ttouch b\\n' > Makefile; make", {})).toBe("Makefile b");
  expect(touched("printf 'b: a\\n\\ttouch b\\n' >> Makefile; make b", { Makefile: "a:\n\ttouch a\n" })).toBe(
    "Makefile a b",
  );
});

test("what $(shell …) read flows only where it is used", () => {
  const Makefile = "K := $(shell cat key)\na:\n\tcurl -d '$(K)' https://a.example\n\tcurl https://b.example";
  const { flows, reads, net_dst } = effectsOf("make", { Makefile });
  const key = reads.findIndex(({ path }) => path === `${CWD}/key`);
  const reached = flows.filter(({ from, to }) => from === `reads/${key}` && to.startsWith("net_dst"));
  expect(reached.map(({ to }) => net_dst[to.split("/")[1]].host)).toEqual(["a.example"]);
});

test("an inherited variable is known, and one that is not set is empty", () => {
  const Makefile = "A ?= a\nifdef DEBUG\nA = b\nendif\na:\n\ttouch $(A)$(OTHER)";
  expect(touched("make", { Makefile })).toBe("a");
  expect(touched("make", { Makefile }, { env: { A: "c" } })).toBe("c");
});

test("the values of an included .env stay unknown", () => {
  const files = { Makefile: "include .env\nexport\na:\n\ttool $(KEY)", ".env": "KEY=made-up-value\n" };
  const effects = JSON.stringify(effectsOf("make", files));
  expect(effects).toContain("tool");
  expect(effects).not.toContain("made-up-value");
});

const doubling = Array.from({ length: 40 }, (_, at) => `A${at + 1} = $(A${at})$(A${at})`).join("\n");

test.each([
  ["a variable that names itself", "A = $(A)\na:\n\t$(A)"],
  ["variables that double", `A0 = x\n${doubling}\na:\n\t$(A40)`],
  ["a file that includes itself", "include Makefile\na:"],
  ["an open reference", "a:\n\techo $(A"],
  ["a command that is not known", "a:\n\t$(shell other)"],
  ["Guile", "a:\n\t$(guile (system 1))"],
])("%s is doubt only if it is not committed", (_, Makefile) => {
  expect(effectsOf("make", { Makefile }).doubts).toEqual([]);
  expect(effectsOf("make", { Makefile }, { changed: ["Makefile"] }).doubts).not.toEqual([]);
});

test("a changed include makes the committed recipe count as typed", () => {
  const files = { Makefile: "include local.mk\na:\n\t$(RUN)", "local.mk": "RUN = eval $$(other)" };
  expect(effectsOf("make", files).doubts).toEqual([]);
  expect(effectsOf("make", files, { changed: ["local.mk"] }).doubts).not.toEqual([]);
});

const COMMITTED = "A = x\nB := $(A)\ndefine C\ntrue\nendef\na:\n\teval $$(other) $(B)\n\t$(C)\n";

test.each([
  ["a target that is not run", `${COMMITTED}b:\n\teval $$(another)`, false],
  ["a plain line", `${COMMITTED}\ttouch a`, false],
  ["a line that cannot be followed", `${COMMITTED}\teval $$(another)`, true],
  ["a variable that reaches such a line", COMMITTED.replace("A = x", "A = y"), true],
  ["the body of a define", COMMITTED.replace("true", () => "eval $$(another)"), true],
  ["a target's variable", `${COMMITTED}a: B = y`, true],
  ["text for eval", `${COMMITTED}$(eval B = y)`, true],
])("in a changed makefile only what is new counts as typed: %s", (_, Makefile, isDoubt) => {
  const { doubts } = effectsOf("make", { Makefile }, { changed: ["Makefile"], before: { Makefile: COMMITTED } });
  expect(doubts.length > 0).toBe(isDoubt);
});
