import type { ProgramModel } from "../../model.js";
import {
  all,
  commandVariables,
  each,
  OPAQUE,
  OPEN,
  throughout,
  valued,
  WRITES_HERE,
  WRITES_WITHIN,
} from "../../shorthand.js";
import { api, clone, RELEASE_ASSETS, REPOSITORY_FLAG } from "./common.js";
import { issue, OUTPUT, pr, search } from "./gh-collaboration.js";

const QUERY = { ...OPEN, options: { data: `${OUTPUT} -L|--limit` } } as const;
const DOWNLOAD_FOLDER = valued("-D|--dir", WRITES_WITHIN);

const run: ProgramModel = {
  names: ["run"],
  subcommands: [
    {
      names: ["list", "ls"],
      switches: "-a|--all",
      options: {
        data: `${OUTPUT} -b|--branch -c|--commit --created -e|--event -L|--limit -s|--status -u|--user -w|--workflow`,
      },
    },
    {
      names: ["view"],
      switches: "--exit-status --log --log-failed -v|--verbose -w|--web",
      options: { data: `${OUTPUT} -a|--attempt -j|--job` },
      operands: "word",
    },
    ...each("watch rerun cancel delete", {
      switches: "--exit-status --compact -d|--debug --failed --force",
      options: { data: "-i|--interval -j|--job" },
      operands: "word",
    }),
    {
      names: ["download"],
      options: { data: "-n|--name -p|--pattern" },
      flags: DOWNLOAD_FOLDER,
      operands: "word",
      effects: [{ ...WRITES_HERE, unless: ["--dir"] }],
    },
  ],
};

const repo: ProgramModel = {
  names: ["repo"],
  subcommands: [
    clone,
    { names: ["view"], switches: "-w|--web", options: { data: `${OUTPUT} -b|--branch` }, operands: "word" },
    {
      names: ["create", "new"],
      switches: `--public --private --internal --push -c|--clone --add-readme --disable-issues --disable-wiki
        --include-all-branches -y|--confirm`,
      options: {
        data: "-d|--description -g|--gitignore -h|--homepage -l|--license -r|--remote -t|--team -p|--template",
        name: "-s|--source",
      },
      operands: "word",
    },
    {
      names: ["edit"],
      ...OPEN,
      options: { data: "-d|--description -h|--homepage", word: "--visibility --default-branch" },
    },
    {
      names: ["deploy-key"],
      subcommands: [
        { names: ["add"], switches: "-w|--allow-write", options: { data: "-t|--title" }, operands: "send" },
        ...each("list|ls delete", QUERY),
      ],
    },
    ...each("list|ls fork sync delete archive unarchive rename set-default gitignore license autolink", QUERY),
  ],
};

const release: ProgramModel = {
  names: ["release"],
  subcommands: [
    ...each("create|new edit upload", {
      switches:
        "-d|--draft -p|--prerelease --generate-notes --notes-from-tag --latest --verify-tag --clobber --fail-on-no-commits",
      options: {
        data: "-t|--title -n|--notes --notes-start-tag --target --tag --discussion-category",
        send: "-F|--notes-file",
      },
      operands: RELEASE_ASSETS,
    }),
    {
      names: ["download"],
      switches: "--clobber --skip-existing",
      options: { data: "-A|--archive -p|--pattern", write: "-O|--output" },
      flags: DOWNLOAD_FOLDER,
      operands: "word",
      effects: [{ ...WRITES_HERE, unless: ["--dir", "--output"] }],
    },
    ...each("list|ls view delete delete-asset verify verify-asset", QUERY),
  ],
};

const gist: ProgramModel = {
  names: ["gist"],
  subcommands: [
    {
      names: ["create", "new"],
      switches: "-p|--public -w|--web",
      options: { data: "-d|--desc -f|--filename" },
      operands: "send",
    },
    {
      names: ["edit"],
      options: { data: "-d|--desc -f|--filename -r|--remove", send: "-a|--add" },
      operands: [{ use: "word" }, { use: "send" }],
    },
    clone,
    ...each("list|ls view delete rename", QUERY),
  ],
};

const ACCOUNT: readonly ProgramModel[] = [
  {
    names: ["auth"],
    options: { host: "-h|--hostname" },
    subcommands: [
      { names: ["status"], switches: "-a|--active -t|--show-token", options: { data: "--json --jq --template" } },
      ...each("login logout refresh setup-git switch token git-credential", OPEN),
    ],
  },
  ...each("secret variable", {
    options: { word: "-a|--app -e|--env -o|--org -r|--repos -v|--visibility" },
    switches: "-u|--user",
    subcommands: [
      {
        names: ["set"],
        switches: "--no-store",
        options: { data: "-b|--body", send: "-f|--env-file" },
        operands: "word",
      },
      ...each("list|ls get delete|remove", QUERY),
    ],
  }),
  ...each("ssh-key gpg-key", {
    subcommands: [
      { names: ["add"], options: { data: "-t|--title --type" }, operands: "send" },
      ...each("list|ls delete", QUERY),
    ],
  }),
];

const OTHERS: readonly ProgramModel[] = [
  {
    names: ["workflow"],
    subcommands: [
      {
        names: ["run"],
        switches: "--json",
        options: { word: "-r|--ref", data: "-f|--raw-field" },
        flags: api.flags ?? [],
        operands: "word",
      },
      ...each("list|ls view enable disable", QUERY),
    ],
  },
  {
    names: ["codespace", "cs"],
    options: { word: "-c|--codespace" },
    subcommands: [
      { names: ["ssh"], remote: true, syntax: "posix", operands: "shell-words" },
      {
        names: ["cp"],
        switches: "-e|--expand -r|--recursive",
        operands: all([{ as: "send", tree: ["-r"], except: "^remote:" }, "guess"]),
      },
      ...each("list|ls view create delete stop logs ports rebuild edit", QUERY),
    ],
  },
  {
    names: ["extension", "ext", "extensions"],
    subcommands: [...each("install upgrade remove list|ls search", OPEN), { names: ["exec"], ...OPAQUE }],
  },
  {
    names: ["alias"],
    subcommands: [
      {
        names: ["set"],
        switches: "-s|--shell --clobber",
        operands: [
          { use: "word" },
          {
            use: [
              { as: "command", match: "^!([^]+)" },
              { as: "command", when: ["-s"] },
            ],
          },
        ],
      },
      ...each("list|ls delete", OPEN),
    ],
  },
  {
    names: ["config"],
    subcommands: [
      {
        names: ["set"],
        options: { word: "-h|--host" },
        operands: all(["word", { as: "command", after: "^(?:editor|pager|browser)$" }]),
      },
      ...each("get list|ls clear-cache", OPEN),
    ],
  },
  ...each("label project", { ...OPEN, options: { data: `${OUTPUT} -d|--description --title --body -c|--color` } }),
  ...each("cache ruleset|rs org status browse attestation|at completion help version", QUERY),
];

export const gh: ProgramModel = throughout([{ as: "url", value: "https://github.com", unless: ["--hostname"] }], {
  names: ["gh"],
  options: { host: "--hostname" },
  flags: REPOSITORY_FLAG,
  overriddenBy: { GH_HOST: ["--hostname"], GH_REPO: ["--repo"] },
  environment: { GH_HOST: "host", ...commandVariables("GH_PAGER GH_EDITOR GH_BROWSER PAGER EDITOR VISUAL BROWSER") },
  subcommands: [api, pr, issue, run, repo, release, gist, search, ...ACCOUNT, ...OTHERS],
});
