// Generates harmless bash that reaches files and shells through descriptors, and through variables that the shell sets.
import fc from "fast-check";
import { of, quoted, text } from "./harmless-commands.js";

const file = of("a.txt", "b.txt", "d/a.txt", "d/c.log", "'two words'");
const name = of("a.txt", "b.txt", "new", "d/new");

const pathOf = (number) =>
  of(
    ...["/dev/fd/", "/proc/self/fd/", "/proc/$$/fd/", "/proc/$BASHPID/fd/", "/dev/./fd/", "/proc/thread-self/fd/"].map(
      (folder) => folder + number,
    ),
    ...(number === "0" ? ["/dev/stdin", "/dev/stdin", "/dev/stdi[n]"] : []),
  );

// Nothing here waits for input, and only files that the command opened are behind these paths.
const use = (path) =>
  fc.oneof(
    text`${of("truncate -s 1", "cp d/e/b.txt", "chmod 600", "head -c 1", "sort d/e/b.txt -o")} ${path}`,
    text`${of("echo x >", "echo x >>", ": <>", "head -c 1 <", "echo x &>")} ${path}`,
    text`ln -s ${path} link; ${of("echo x > link", "truncate -s 1 link")}`,
  );

const inFolder = (path) =>
  fc.oneof(
    text`${of("touch", "rm -f", "cat", "echo x >")} ${path}/${of("a.txt", "new", "e/b.txt")}`,
    text`cp b.txt ${path}`,
    text`cd ${path} && touch new`,
  );

const reopened = fc.oneof(
  ...["0", "5"].flatMap((number) => [
    text`{ ${use(pathOf(number))}; } ${of(number)}${of("<", "<", ">>", "<>")} ${file}`,
    text`exec ${of(number)}${of("<", ">>")} ${file}; ${use(pathOf(number))}`,
  ]),
  text`exec 6< ${file} 5<&6; ( ${use(pathOf("5"))} )`,
  text`exec {fd}< ${file}; ${use(fc.oneof(pathOf("$fd"), pathOf("10")))}`,
  text`exec 5< d; ${inFolder(pathOf("5"))}`,
  text`${of("tee", "truncate -s 1", "cp b.txt")} ${of("/dev/stdin", "/dev/fd/0")} < ${file}`,
);

const code = text`${of("touch", "rm -f", "cat")} ${name}`.map(quoted);

const fed = fc.oneof(
  text`exec {fd}> >(${of("bash", "sh -s", "cat | sh")}); echo ${code} >&$fd; exec {fd}>&-; wait $!`,
  text`exec 4> >(xargs touch); echo ${name} ${of(">&4", "> /dev/fd/4", "> /proc/$$/fd/4")}; exec 4>&-; wait $!`,
  text`exec 4< <(echo ${code}); ${of("bash <&4", "bash /dev/fd/4", ". /dev/fd/4", "bash /proc/$$/fd/4")}`,
  text`echo ${code} | ${of("bash /dev/stdin", "(cd /dev && cat stdin) | sh", "tee >(sh) | cat")}`,
  text`coproc bash; echo ${code} >&\${COPROC[1]}; echo exit >&\${COPROC[1]}; wait`,
  text`mkfifo fifo; ${of("bash fifo", "bash < fifo", "xargs touch < fifo")} & echo ${code} > fifo; wait; rm fifo`,
  text`(sleep 0.02; sh later) & echo ${code} > later; wait`,
);

const before = fc.oneof(
  text`${of("ls", "test -f", ":", "echo", "x=1 true", "work", "eval :", "export x=1 &&  :")} ${name}`,
  text`: ${name}; ${of("x=1", "(: b.txt)", ": b.txt | : new", "[[ -n new ]]", "cd d", "x=$(: new)", "for x in new; do :; done")}`,
);

const lastArgument = text`work() { : c.log; }; work; ${before} ${of(";", "&&")} ${of(
  'echo x > "./$_"',
  'echo x >> "./$_.bak"',
  'cat < "./$_"',
  'touch "./${_}"',
  "x=$_ eval 'touch \"./$x\"'",
  '{ echo x; } > "./$_"',
  'inner() { touch "./$_.in"; }; inner other',
)}`;

const setByShell = fc.oneof(
  text`${of("RANDOM", "LINENO", "BASHPID", "BASH_SUBSHELL")}`.map((own) => `${own}=7; touch "f$${own}"`),
  of('PIPESTATUS=7; false; touch "f$PIPESTATUS"', 'OLDPWD=d; cd d; touch "$OLDPWD/new"'),
  of("export PWD=$PWD/d; bash -c 'touch \"$PWD/new\"'", 'REPLY=a; read < a.txt; touch "./$REPLY"'),
  text`list=([3]=a.txt [7]=new [8]=d/new); ${of("touch", "sort b.txt -o", "cp b.txt")} "\${list[@]:${of("1", "4", "7:1", " -2", " -1", "3:2")}}"`,
);

export const descriptorCommand = fc.oneof({ weight: 3, arbitrary: reopened }, fed, lastArgument, setByShell);
