import type { OperandSlot, ProgramModel, Use } from "../model.js";
import { all, CODE_FROM_INPUT, each, optional, scriptEndingIn, valued, WRITES_WITHIN } from "../shorthand.js";

/** A script and its arguments, or the arguments of code that one of these flags gave. */
function scriptUnless(...flags: string[]): OperandSlot[] {
  return [
    { use: "script", unless: flags },
    { use: "guess", many: true, when: flags },
  ];
}

function codeUnless(...flags: string[]): Use {
  return { as: "code", unless: ["operand", ...flags] };
}

/** Under `-n` and `-p` the operands are input files, which `-i` rewrites. */
function lineFilter(...codeFlags: string[]): OperandSlot[] {
  const filtering = ["-n", "-p", "-a", "-i"];
  return [
    { use: "script", unless: codeFlags },
    {
      use: [
        { as: "read", when: filtering },
        { as: "write", when: ["-i"] },
        { as: "guess", unless: filtering },
      ],
      many: true,
      when: codeFlags,
    },
  ];
}

// The digits are those that follow `-0` and `-l` inside a cluster, as in `-0777pe`.
const OCTAL_DIGITS = "-0 -1 -2 -3 -4 -5 -6 -7";

const perl: ProgramModel = {
  names: ["perl", "perl5*"],
  syntax: "posix",
  switches: `${OCTAL_DIGITS} -a -c -f -g -h -l -n -p -s -S -t -T -U -v -w -W -X`,
  options: { code: "-e -E", name: "-I" },
  flags: [
    ...optional("-i -F -C -V"),
    // Perl pastes this after `use`, so more than a module's name is code.
    ...valued("-M -m", ["word", { as: "code", except: String.raw`^-?[\w:.]+(?:=[\w:,-]*)?$` }]),
  ],
  operands: lineFilter("-e", "-E"),
  stdin: codeUnless("-e", "-E", "-v", "-V", "-h"),
  environment: { PERL5OPT: "code", PERL5DB: "code" },
};

const ruby: ProgramModel = {
  names: ["ruby", "jruby"],
  syntax: "posix",
  switches: `${OCTAL_DIGITS} -a -c -d -h -l -n -p -s -S -v -w -U --yjit --jit --verbose --disable-gems`,
  options: { code: "-e", word: "-r", name: "-I", directory: "-C", data: "-E|--encoding --enable --disable" },
  flags: optional("-i -F -W"),
  operands: lineFilter("-e"),
  stdin: codeUnless("-e", "-v", "-h"),
  environment: { RUBYOPT: { as: "code", except: String.raw`^(?:-W[\w:-]*|-w)?$` } },
};

const php: ProgramModel = {
  names: ["php", "php7*", "php8*"],
  syntax: "posix",
  switches: "-a -n -q -H -h -i|--info -l|--syntax-check -m|--modules -v --ini",
  options: {
    code: "-r|--run -B -R -E",
    script: "-f|--file -F",
    load: "-c|--php-ini",
    word: "-S|--server",
    name: "-t|--docroot",
  },
  flags: valued("-d|--define", ["word", { as: "code", match: "^(?:auto_(?:pre|ap)pend_file|(?:zend_)?extension)" }]),
  operands: scriptUnless("-r", "-R", "-f"),
  stdin: codeUnless("-r", "-R", "-f", "-F", "-S", "-v", "-i", "-m", "-h", "--ini"),
  opaque: ["-S"],
};

const JAVA_ENVIRONMENT = {
  JAVA_TOOL_OPTIONS: { as: "code", match: "-(?:javaagent|agentpath|agentlib|XX:On)" },
} as const;

export const INTERPRETERS: readonly ProgramModel[] = [
  perl,
  ruby,
  php,
  {
    names: ["lua", "luajit", "lua5*"],
    syntax: "posix",
    switches: "-i -v -E -W",
    options: { code: "-e", word: "-l" },
    operands: "script",
    stdin: codeUnless("-e", "-v"),
    environment: { LUA_INIT: "code" },
  },
  ...each("Rscript R julia elixir", {
    syntax: "posix",
    switches: "--vanilla --no-save -q|--quiet --slave --no-echo -v",
    options: { code: "-e|--eval -E|--print" },
    flags: optional("--project", "name"),
    operands: scriptUnless("-e", "-E"),
    stdin: codeUnless("-e", "-E", "-v"),
  }),
  ...each("tclsh irb jshell groovy", {
    syntax: "posix",
    options: { code: "-e" },
    operands: "script",
    stdin: codeUnless("-e"),
  }),
  {
    names: ["java", "kotlin", "scala"],
    syntax: "single-dash",
    opaque: true,
    // Only the first word names code, and the others are its arguments.
    operands: [
      {
        use: [
          "guess",
          { ...scriptEndingIn("java|kts|scala|sc"), unless: ["-jar"] },
          { ...CODE_FROM_INPUT, unless: ["-jar"] },
        ],
      },
      ...all("guess"),
    ],
    stdin: { as: "code", unless: ["operand", "-jar", "-e"] },
    options: { script: "-jar", data: "-source", name: "-cp|-classpath|-class-path -module-path", code: "-e" },
    environment: JAVA_ENVIRONMENT,
  },
  {
    names: ["javac", "kotlinc"],
    syntax: "single-dash",
    opaque: true,
    options: { name: "-cp|-classpath|-class-path -sourcepath", data: "-source -target -release -encoding" },
    flags: valued("-d", WRITES_WITHIN),
    operands: all("read"),
    environment: JAVA_ENVIRONMENT,
  },
];
