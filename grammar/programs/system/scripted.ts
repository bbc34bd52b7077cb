import type { ProgramModel, Use } from "../model.js";
import { optional, several, unseen, valued, varying } from "../shorthand.js";

const IN_PLACE = ["-i", "-I"];

/** jq and yq print the environment through `env` and `$ENV`; `.env` is only a key. */
const PRINTS_ENVIRONMENT: Use = {
  as: "read",
  match: '\\$ENV\\b|(?<![\\w.$"/-])(?:str)?env(?:subst)?(?![\\w"/-]|\\s*:)',
  value: "/proc/self/environ",
};
const JQ_FILTER: Use[] = [
  { as: "data" },
  PRINTS_ENVIRONMENT,
  unseen("read", { match: '(?:^|;)\\s*(?:import|include)\\s*"' }),
];
const YQ_EXPRESSION: Use[] = [
  ...JQ_FILTER,
  unseen("read", { match: "\\b(?:load\\w*|strload|eval)\\s*\\(" }),
  unseen("command", { match: "\\bsystem\\s*\\(" }),
];
const YQ_FILES: Use[] = [{ as: "read" }, { as: "write", when: ["-i"] }];
/** yq tells a file from an expression by whether it exists. */
const LOOKS_LIKE_FILE = "^[\\w.~/@-]+$";
const LOOKS_LIKE_KEY_PATH = "^\\.(?!.*(?:/|\\.(?:ya?ml|json|toml|xml)$))(?!env\\b)";

const YQ_OPERANDS: ProgramModel["operands"] = [
  {
    use: [
      ...YQ_EXPRESSION,
      ...YQ_FILES.map((use) => ({ ...use, match: LOOKS_LIKE_FILE, except: LOOKS_LIKE_KEY_PATH })),
    ],
    unless: ["--expression", "--from-file"],
  },
  { use: YQ_FILES, many: true },
];

/** Filters that take a small program of their own. */
export const SCRIPTED_PROGRAMS: readonly ProgramModel[] = [
  {
    names: ["sed", "gsed"],
    switches: `-a -b|--binary --debug -E|-r|--regexp-extended --follow-symlinks -n|--quiet|--silent --posix -s|--separate
      --sandbox -u|--unbuffered -z|--null-data`,
    options: { sed: "-e|--expression", "code-file": "-f|--file" },
    flags: [
      // A suffix with `*` is a pattern for the backup's whole name.
      ...optional("-i|--in-place", ["data", unseen("write", { match: "[*/]" })]),
      ...optional("-I"),
      ...varying("-l|--line-length"),
    ],
    operands: [
      // BSD sed takes the backup suffix as a word of its own.
      { use: "data", when: IN_PLACE, takes: "^(?:|\\.(?:bak|backup|old|orig|tmp))$" },
      { use: "sed", unless: ["-e", "-f"] },
      {
        use: [
          { as: "read", unless: IN_PLACE },
          { as: "edit", when: IN_PLACE },
          { as: "write", value: "{}{-i}" },
          // After any other suffix, BSD's script stands here. It matters if it names a file.
          unseen("edit", {
            when: IN_PLACE,
            unless: ["-e", "-f"],
            match: String.raw`(?:^|[\s;{/$\d])[gip]{0,3}[rw]\s+\S`,
          }),
        ],
        many: true,
      },
    ],
  },
  {
    names: ["awk", "gawk", "mawk", "nawk"],
    syntax: "posix",
    switches: `-b|--characters-as-bytes -c|--traditional -k|--csv -M|--bignum -n|--non-decimal-data -N|--use-lc-numeric
      -O|--optimize -P|--posix -r|--re-interval -s|--no-optimize -S|--sandbox -t|--lint-old -V`,
    options: { data: "-F|--field-separator -v|--assign", awk: "-e|--source", "code-file": "-f|--file -E|--exec" },
    flags: [
      ...optional("-L|--lint"),
      ...valued("-i|--include", { as: "code-file", except: "^inplace(?:\\.awk)?$" }),
      ...valued(
        "-W",
        unseen("code", { except: "^(?:version|interactive|posix|posix_space|traditional|re-interval)$" }),
      ),
    ],
    operands: [
      { use: "awk", unless: ["-e", "-f", "-E"] },
      {
        use: [
          { as: "read", except: "^[a-z_]\\w*=" },
          { as: "write", except: "^[a-z_]\\w*=", when: ["-i"] },
          { as: "host", match: "^/inet[46]?/\\w+/\\w+/([^/]+)/" },
        ],
        many: true,
      },
    ],
  },
  {
    names: ["jq", "gojq", "jaq"],
    switches: `-a|--ascii-output --args -b|--binary -c|--compact-output -C|--color-output -e|--exit-status -f|--from-file -h
      -j|--join-output --jsonargs -M|--monochrome-output -n|--null-input -r|--raw-output --raw-output0 -R|--raw-input
      -s|--slurp -S|--sort-keys --seq --stream --stream-errors --tab --unbuffered -V --yaml-input --yaml-output`,
    options: { data: "--indent", name: "-L|--library-path" },
    flags: [
      ...several("--arg --argjson", "data", "data"),
      ...several("--slurpfile --rawfile --argfile", "data", "read"),
    ],
    operands: [
      { use: JQ_FILTER, unless: ["-f"] },
      { use: "read", when: ["-f"] },
      // Words before `--args` are still files, so only `-n` rules that out.
      { use: ["data", { as: "read", unless: ["-n"] }], many: true, when: ["--args", "--jsonargs"] },
      { use: "read", many: true, unless: ["--args", "--jsonargs"] },
    ],
  },
  {
    names: ["yq", "tomlq", "xq"],
    switches: `-0|--nul-output -c|--compact-output -C|--colors -e|--exit-status -i|--inplace|--in-place -j|--tojson
      -M|--no-colors -n|--null-input -N|--no-doc -P|--prettyPrint -r|--raw-output -S|--sort-keys -t|--toml-output
      -v|--verbose -V -x|--xml-output -y|--yaml-output -Y|--yaml-roundtrip --slurp`,
    options: {
      data: "--front-matter -I|--indent -o|--output-format -p|--input-format -w|--width",
      "code-file": "--from-file",
    },
    flags: [
      ...optional("--unwrapScalar --header-preprocess"),
      ...valued("--expression", YQ_EXPRESSION),
      ...valued("-s|--split-exp", unseen("write")),
      ...several("--arg --argjson", "data", "data"),
    ],
    subcommands: [
      { names: ["eval", "e"], operands: YQ_OPERANDS },
      { names: ["eval-all", "ea"], operands: YQ_OPERANDS },
    ],
    operands: YQ_OPERANDS,
  },
  {
    names: ["xmllint"],
    syntax: "single-dash",
    switches: "-c14n -format -html -huge -noblanks -nocdata -nonet -noout -nowarning -nsclean -quiet -recover -valid",
    options: { data: "-encode -pretty -xpath", write: "-o|-output", load: "-dtdvalid -relaxng -schema" },
    operands: [
      {
        use: [
          { as: "read", except: "^\\w+://" },
          { as: "url", match: "^\\w+://.*" },
        ],
        many: true,
      },
    ],
  },
  {
    names: ["fzf"],
    switches: "-0|--exit-0 -1|--select-1 -e|--exact -i -m|--multi --ansi --no-sort --reverse",
    options: { data: "-d|--delimiter -f|--filter -n|--nth -q|--query --header --height --prompt" },
  },
  {
    names: ["sd"],
    switches: "-F|-s|--fixed-strings|--string-mode -p|--preview",
    options: { data: "-f|--flags -n|--max-replacements" },
    operands: [{ use: "data" }, { use: "data" }, { use: ["read", { as: "write", unless: ["-p"] }], many: true }],
  },
  {
    names: ["dc"],
    options: { code: "-e|--expression", "code-file": "-f|--file" },
    operands: "code-file",
    stdin: { as: "code", unless: ["-e", "-f", "operand"] },
  },
];
