import { describe, expect, test } from "vitest";
import { UNKNOWN } from "../../grammar/effects/marks.js";
import { readAwk } from "../../grammar/languages/awk/index.js";
import { readSed } from "../../grammar/languages/sed/index.js";

const HARMLESS = { followed: true, reads: [], writes: [], commands: [] };
const DOUBT = { ...HARMLESS, followed: false };
const reaching = (targets) => ({ ...HARMLESS, ...targets });

describe("sed", () => {
  test.each([
    ["", HARMLESS],
    ["10,+5p;$!N;0~3d;/a/I,/b/{s/x/y/2g;q5}", HARMLESS],
    ["s/a/w out/", HARMLESS],
    ["s/a/b/w out", reaching({ writes: ["out"] })],
    ["s/a/b/gw /dev/stdout", HARMLESS],
    ["w /dev/stdout;p", reaching({ writes: ["/dev/stdout;p"] })],
    ["s/a/e/", HARMLESS],
    ["s/a/b/ge", DOUBT],
    ["s/[/]/w/", HARMLESS],
    ["s/[[:alpha:]/]/x/w out", reaching({ writes: ["out"] })],
    ["s/a/[/;w out]/", reaching({ writes: ["out]/"] })],
    [String.raw`s|a\|b|c|;\,x,d;y/ab/we/`, HARMLESS],
    ["/x/r notes.txt", reaching({ reads: ["notes.txt"] })],
    ["$R a\nW b", reaching({ reads: ["a"], writes: ["b"] })],
    ["1e date", reaching({ commands: ["date"] })],
    ["1a text; w out", HARMLESS],
    ["1i\\\nw one\\\nw two", HARMLESS],
    ["1i\\\none\nw two", reaching({ writes: ["two"] })],
    [":a;N;$!ba;s/\\n/ /g", HARMLESS],
    [":a;w out", reaching({ writes: ["out"] })],
    [":a w out", reaching({ writes: ["out"] })],
    [":x;a\\\nw out", reaching({ writes: ["out"] })],
    ["p # w out", HARMLESS],
    ["# note\nw out", reaching({ writes: ["out"] })],
    ["/x/{", HARMLESS],
    ["s/a/b", DOUBT],
    ["k", DOUBT],
    [`s/a/${UNKNOWN}/`, DOUBT],
  ])("%j", (script, reach) => {
    expect(readSed(script)).toEqual(reach);
  });
});

describe("awk", () => {
  test.each([
    ["$2 > 100 || /a|b/ { print $1 }", HARMLESS],
    ["{ print ($1 > 2) }", HARMLESS],
    ["{ print $1 > 2 }", DOUBT],
    ['{ print($1) > "out" }', reaching({ writes: ["out"] })],
    ['{ printf "%s", $1 >> "log"; n = $1 > 2 }', reaching({ writes: ["log"] })],
    ['{ print $1 > "part" $2 }', DOUBT],
    ['{ print $1,\n\n $2 > "out" }', reaching({ writes: ["out"] })],
    ["{ print $1\n n = $2 > 3 }", HARMLESS],
    ['{ print "bad" > "/dev/stderr" }', HARMLESS],
    ['{ print "a > b | system(c)" } # system("d")', HARMLESS],
    ['{ print | "sort -u" }', reaching({ commands: ["sort -u"] })],
    [String.raw`BEGIN { system("\154s \"a\"") }`, reaching({ commands: ['ls "a"'] })],
    ['{ system("ls " $1) }', DOUBT],
    ['BEGIN { "date" | getline now }', reaching({ commands: ["date"] })],
    ["{ getline; if ((getline next_line) < 1) exit }", HARMLESS],
    ['{ while ((getline line[n++] < "list") > 0) ; }', reaching({ reads: ["list"] })],
    ['{ n = $1 / 2; system("id"); n = n / 2 }', reaching({ commands: ["id"] })],
    ['{ if ($1) /"/; system("id") } #"', { ...DOUBT, commands: ["id"] }],
    ['{ n++ /"/; system("id") } #"', DOUBT],
    ['{ sub(/[^/]*$/, ""); print }', HARMLESS],
    ["FILENAME == ARGV[1] { seen[$1] }", HARMLESS],
    ['BEGIN { ARGV[1] = "other" }', DOUBT],
    ['BEGIN { split("a b", ARGV) }', DOUBT],
    ['{ print ENVIRON["HOME"] }', HARMLESS],
    ["BEGIN { for (name in ENVIRON) print name }", reaching({ reads: ["/proc/self/environ"] })],
    ['{ while (getline line < "list" > 0) ; }', reaching({ reads: ["list"] })],
    [String.raw`{ print > "\x2eenv" }`, DOUBT],
    ['{ print > "/inet/tcp/0/x.example/80" }', { ...DOUBT, writes: ["/inet/tcp/0/x.example/80"] }],
    ['BEGIN { ENVIRON["PATH"] = "."; system("ls") }', { ...DOUBT, commands: ["ls"] }],
    ['@load "filefuncs"', DOUBT],
    ['{ f = "sys" "tem"; @f("id") }', DOUBT],
    ['{ print "open }', DOUBT],
    [`{ print "${UNKNOWN}" }`, DOUBT],
  ])("%j", (program, reach) => {
    expect(readAwk(program)).toEqual(reach);
  });
});
