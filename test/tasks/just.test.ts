import { expect, test } from "vitest";
import { CWD, effectsOf, touched } from "./support.js";

const OTHERS = { "more.just": "more:\n  touch more", "sub/justfile": "b:\n  touch b" };

test.each([
  ["just", "# note\na: b && c\n  @touch a\n\n  -touch a2\nb:\n\ttouch b\n@c:\n  touch c\nd:\n  touch d", "b a a2 c"],
  ["just", "a:\n  touch a\n[default]\nb:\n  touch b", "b"],
  ["just a 1 b", "a x:\n  touch {{x}}\nb y='2' *z:\n  touch {{ y }} {{z}}", "1 2"],
  ["just a 1 2", "a +x:\n  touch {{x}}", "1 2"],
  ["just a", 'v := "x"\na: (b v + "1")\nb y:\n  touch {{y}}', "x1"],
  ["just", "v := w / 'b'\nw := \"a\"\na:\n  touch {{v}}", "a/b"],
  ["just v=1 a", "v := '2'\na:\n  touch {{v}}", "1"],
  ["just --set v 1 a", "v := '2'\na:\n  touch {{v}}", "1"],
  ["just a 2", "export V := '1'\na $W:\n  touch $V $W", "1 2"],
  ["just a 1", "set positional-arguments\na x:\n  touch $1", "1"],
  ["just", "v := `touch 1; echo 2`\na:\n  touch {{v}}", "1 2"],
  ["just", "v := if 'a' == 'b' { `touch 1` } else if 'a' != 'b' { '2' } else { '3' }\na:\n  touch {{v}}", "2"],
  ["just", "a:\n  touch {{ if os() == 'linux' { '1' } else { '2' } }}", "2 1"],
  ["A=1 just", "a:\n  touch {{env('A', '2')}} {{env_var_or_default('B', '3')}}", "1 3"],
  ["just", "a:\n  #!/usr/bin/env bash\n  cd sub || exit\n  touch \\\n    a", "sub/a"],
  ["just", "a:\n  cd sub\n  touch \\\n    a", "a"],
  ["just", "a:\n  #!/usr/bin/env python3\n  open('a', 'w')", "a"],
  ["just", "set shell := ['python3', '-c']\na:\n  open('a', 'w')", "a"],
  ["just x", "alias x := a\n[linux]\na:\n  touch 1\n[macos, private]\na:\n  touch 2", "1 2"],
  ["just more", "import 'more.just'\nimport? 'missing.just'", "more"],
  ["just sub::b", "mod sub", "sub/b"],
  ["just sub b", "mod sub", "sub/b"],
  ["just sub/b", "", "sub/b"],
  ["just -f sub/justfile", "", "sub/b"],
  ["cd src && just a b", "a:\n  touch a\n[no-cd]\nb:\n  touch b", "a src/b"],
  ["just", "set working-directory := 'sub'\na:\n  touch a {{justfile_directory()}}/b", "sub/a b"],
  ["just", "a:\n  just b\nb:\n  touch b", "b"],
  ["just --list", "a:\n  touch a", ""],
  ["just -n a", "a:\n  touch a", ""],
])("%s with %j", (command, justfile, names) => {
  expect(touched(command, { ...OTHERS, justfile })).toBe(names);
  expect(touched(command, { ...OTHERS, justfile: `${justfile}\n`.replaceAll("\n", "\r\n") })).toBe(names);
});

test("an effect names its line", () => {
  const justfile = "v := '''\n  x\n'''\n\na:\n  true\n  touch a\n";
  expect(effectsOf("just", { justfile }).writes[0].script).toEqual({ path: `${CWD}/justfile`, line: 7 });
});

test.each(["v := v\na:\n  true", "a x='': (a x + x + '1')", "v := := 1\na:\n  true", "a:\n  {{uuid()}}"])(
  "%j is doubt only if it is not committed",
  (justfile) => {
    expect(effectsOf("just", { justfile }).doubts).toEqual([]);
    expect(effectsOf("just", { justfile }, { changed: ["justfile"] }).doubts).not.toEqual([]);
  },
);
