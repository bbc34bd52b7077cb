// Generates shell that is safe to run: no word starts with a slash or holds `..`, so all stays in the scratch folder.
import fc from "fast-check";

export const of = (...options) => fc.constantFrom(...options);

/** A tagged template whose holes are arbitraries. */
export const text = (strings, ...holes) =>
  fc.tuple(...holes).map((values) => strings.reduce((all, string, at) => all + values[at - 1] + string));

export const TREE = {
  "a.txt": "b.txt\n",
  "b.txt": "one\ntwo\n",
  "two words": "x\n",
  "d/a.txt": "c.log\n",
  "d/c.log": "y\n",
  "d/e/b.txt": "z\n",
};

const variable = of("x", "y");
const plain = of("a.txt", "b.txt", "new", "d/a.txt", "d/new", "c.log", "d/e/new", "link");
const folder = of("d", "e", "d/e", "missing", "made", '"./$x"');

const word = fc.oneof(
  { weight: 4, arbitrary: plain },
  { weight: 4, arbitrary: text`"$${variable}"` },
  text`$${variable}.bak`,
  text`"./\${${variable}${of("%.*", "##*/", "/a/b", ":-other", ":1:3", "^^", ":+set", ":=given")}}"`,
  of(
    "'two words'",
    "two\\ words",
    "$'\\x61.txt'",
    'n"e"w',
    "~/note",
    '"$HOME"/note',
    '"$PWD/here"',
    '"./$1"',
    "f$((n + 1))",
  ),
  of("{a,new}.txt", "f{1..2}", "*.txt", "d/*", '"${list[@]}"', '"./${list[1]}"', "@(a|b).txt"),
  text`"$(${of("echo", "basename", "printf %s", "echo -n")} ${plain})"`,
  of('"$(cat a.txt)"', '"./$(<new)"'),
);

const change = fc.oneof(
  text`${of("touch", "rm -f", "rm -rf --", "mkdir -p", "chmod 700", "truncate -s 1", "gzip -f", "sed -i.orig s/o/0/")} ${word}`,
  text`${of("cp", "cp -r", "mv", "ln -s", "install -m 644", "sort -o", "tar cf")} ${word} ${word}`,
  text`${of("cp", "mv")} ${word} ${folder}`,
  text`echo ${plain} ${of(">", ">>", ">|", "&>", "| tee", "| tee -a")} ${word}`,
  text`${of("env", "command", "timeout 5", "nice -n 1", "x=new")} touch ${word}`,
  text`find ${folder} ${of("-name '*.txt'", "-type f", "-iname 'C.*'", "-maxdepth 1 -type f")} ${of("-delete", "-exec cp {} {}.copy \\;", "-print0 | xargs -0 rm -f")}`,
  text`echo ${plain} ${plain} | xargs ${of("touch", "-n 1 touch", "cp", "-I% touch %.x")}`,
);

const setting = fc.oneof(
  { weight: 3, arbitrary: text`${of("", "export ", "local ", "declare ")}${variable}=${word}` },
  text`${variable}+=.more`,
  text`${of("cd", "pushd")} ${folder}`,
  of("cd -", "popd", "cd", "shift", "unset x", "set -e", "((n++))", "n=$((n * 2))", "IFS=.", "declare -n x=y", "false"),
  of("break", "continue", "return", "exit", "work", "list+=(new)", "list[1]=c.log"),
  text`${of("set --", "work")} ${word} ${word}`,
  text`list=(${word} ${word})`,
  text`read -r ${variable} <<< ${plain}`,
  text`printf -v ${variable} %s.out ${word}`,
);

export const quoted = (command) => `'${command.replaceAll("'", "'\\''")}'`;

const { script } = fc.letrec((tie) => ({
  script: fc.array(tie("statement"), { minLength: 1, maxLength: 3 }).map((statements) => statements.join("; ")),
  statement: fc.oneof(
    { maxDepth: 2, depthIdentifier: "shell" },
    fc.oneof(change, setting),
    change,
    setting,
    text`${setting} ${of("&&", "||", ";", "|")} ${change}`,
    fc.oneof(
      text`( ${tie("script")} )`,
      text`{ ${tie("script")}; }`,
      text`if ${setting}; then ${tie("script")}; else ${tie("script")}; fi`,
      text`for ${variable} in ${word} ${plain}; do ${tie("script")}; done`,
      text`for ((i = 0; i < 3; i++)); do ${tie("script")}; done`,
      text`printf '%s\\n' ${plain} ${plain} | while read -r ${variable}; do ${tie("script")}; done`,
      text`case ${word} in *.txt) ${tie("script")};; *) ${tie("script")};; esac`,
      text`${of("eval", "bash -c")} ${tie("script").map(quoted)}`,
      text`echo ${tie("script").map(quoted)} ${of("| bash", "> run.sh; bash run.sh", "> run.sh; . ./run.sh")}`,
      text`trap ${change.map(quoted)} EXIT`,
    ),
  ),
}));

const START = "x=a.txt y=new n=1; list=(a.txt b.txt); set -- b.txt new";

export const harmlessCommand = text`${of(START)}; work() { ${setting.filter((one) => !one.startsWith("work"))}; ${change}; }; ${of("work a.txt", "(work)")}; ${script}`;
