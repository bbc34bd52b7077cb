// Generates zsh that is safe to run: values are short relative names, nothing recurses, and no `cd` leads upwards.
import fc from "fast-check";
import { of, quoted, text } from "./harmless-commands.js";

const plain = of("a.txt", "b.txt", "new", "d/a.txt", "d/new", "c.log", "f1", "'two words'", "'*.txt'", "'a.txt new'");
const scalar = of("x", "y");
const modifier = of(":h", ":t", ":r", ":e", ":u", ":l", ":t:r", ":s/a/b/", ":gs/t/u/", ":a");
const subscript = of("1", "2", "-1", "0", "3", "$n", "n+1", "1,2", "2,-1", "@", "*");

const word = fc.oneof(
  { weight: 3, arbitrary: plain },
  { weight: 2, arbitrary: text`$${of("x", "y", "list", "1", "argv", "@", "*", "_")}` },
  text`"./$${of("x", "list", "@", "_", "#list", "#x")}"`,
  text`./$${of("x", "y", "list", "1")}${modifier}`,
  text`"./$${of("x", "list", "list[1]")}${modifier}"`,
  text`./\${${of("x", "y", "list")}${modifier}}.new`,
  text`./$${of("list", "list", "x", "argv", "@")}[${subscript}]`,
  text`"./\${${of("list", "list", "y")}[${subscript}]}"`,
  text`\${${of("=", "~", "=~", "^", "(@)", "(U)", "(f)", "(s: :)", "(j:-:)")}${of("x", "y", "list")}}`,
  text`$${of("=", "~")}${scalar}`,
  text`./\${${of("x", "list", "list[@]")}${of("%.*", "##*/", "/a/b", ":-p q", ":1", ":0:1", ":+p q", "%(.txt|.log)")}}`,
  of(
    "$'ne\\w'",
    "./${x[@]:2}",
    '"${list[@]}"',
    '"${list%.*}"',
    '"${list[@]:1}"',
    "${none:-p q}",
    "${none:-*.txt}",
    "$none",
    "$x{1,2}",
  ),
  of("f{1..$n}", "f{1..2}", "f{A..C}", "f{8..:}", "f<1-9>", "f<->", "*.txt", "**/*.log", "***/b.txt", "(a|b).txt"),
  of("*(.)", "*.txt(N)", "none*(N)", "*(.D)", "*(.om[1])", "d/*(.)", "a.txt(N)", "none(N)", "*(.:r)", "d/(a|c).*"),
  of("f$((010))", "f$((1 + 1 << 2))", "f$((n + 1))", '~"/note"', "$none~/note", "k=~", '$"new"', "~there/new"),
  text`$(${of("echo", "print", "print -r --", "print -l", "echo -", "printf %s")} ${plain})`,
);

const redirect = of(">", ">>", ">|", ">!", ">>!", ">>|", "&>", "&>!", ">&", ">&!", ">>&", "&>>!", "2>!");

const change = fc.oneof(
  {
    weight: 3,
    arbitrary: text`${of("touch", "rm -f", "cat", "truncate -s 1", "noglob touch", "nocorrect touch")} ${word}`,
  },
  text`${of("cp", "mv", "sort -o")} ${word} ${word}`,
  // zsh makes a name that is no UTF-8 of a target that `(N)` empties.
  text`echo ${plain} ${redirect} ${word.filter((one) => !one.includes("(N)"))}`,
  text`${of("echo a.txt", "print -l new f1", "< a.txt", "<<< new")} ${of("> one > other", "> /dev/null", "2>&1 > one", "")} | xargs touch`,
  text`${of("print 'touch new'", "echo 'touch\\tnew'", "<<< 'touch new'")} ${of("> one > other; sh one", "> one | sh", "| sh")}`,
  text`${of("print -n 'touch n'", "echo a.txt")} | ${of("sh", "xargs touch")} ${of("<<< ew", "< a.txt")}`,
  text`touch ${word} ${of("10> one", "&! sleep 0.02", "&| sleep 0.02", "=(echo)")}`,
  text`repeat 2 touch ${word}`,
  text`=touch ${word}`,
);

const setting = fc.oneof(
  { weight: 3, arbitrary: text`${of("", "", "local ", "typeset ", "export ")}${of("x", "y", "list")}=${plain}` },
  text`${of("list", "list", "x", "argv")}${of("=", "+=")}(${plain} ${plain})`,
  text`${of("list[1]", "list[2]", "list[4]", "list[-1]", "list[1,2]", "x[1]", "list+", "x+")}=${of("new", "c.log")}`,
  text`echo ${plain} | ${of("read x", "read -r y", "read -A list", "{ read x; cd d; }")}`,
  text`${of("print -v", "printf -v")} ${scalar} ${plain}`,
  text`${of("set --", "work", ":", "read -n x <<<", "read -a list <<<", "mapfile -t list <<<")} ${plain}`,
  of("cd d", "cd project project/d", "true | cd d", "cdpath=(d); cd e", "pushd d", "popd", "cd -", "command cd d"),
  of("shift", "shift list", "unset x", "((n++))", "IFS=:", "false", "typeset -n x=y", "setopt nonomatch", "list[2]=()"),
  of("[[ f1 =~ f. ]] && x=$MATCH", "OLDPWD=$PWD/d/e", "set -o pipefail", "set -A list new f1", "unset 'list[1]'"),
);

const { script } = fc.letrec((tie) => ({
  script: fc.array(tie("statement"), { minLength: 1, maxLength: 2 }).map((statements) => statements.join("; ")),
  statement: fc.oneof(
    { maxDepth: 1, depthIdentifier: "zsh" },
    fc.oneof(change, text`${setting}; ${change}`),
    change,
    text`${setting} ${of("&&", "||", ";", ";", "|")} ${change}`,
    text`${setting}; ${setting}; ${change}`,
    fc.oneof(
      text`( ${tie("script")} )`,
      text`if ${setting}; then ${tie("script")}; fi`,
      text`for y in ${of("$list", "$x", "*.txt", "${=x}", "{1..$n}")}; do ${tie("script")}; done`,
      text`print -l ${plain} ${plain} | while read -r y; do x=$y; done; ${tie("script")}`,
      text`${of("eval", "zsh -fc", "bash -c")} ${tie("script").map(quoted)}`,
    ),
  ),
}));

const START = "x=d/a.txt y='a.txt b.txt' n=2 none= MATCH=m there=$PWD/d; list=(a.txt b.txt); set -- b.txt new";

export const ZSH_FILES = { f1: "", f2: "", ".hidden": "" };

export const zshCommand = text`${of(START)}; work() { ${setting.filter((one) => !one.startsWith("work"))}; }; (work); ${script}`;
