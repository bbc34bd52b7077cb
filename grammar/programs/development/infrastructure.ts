import type { ProgramModel } from "../model.js";
import { all, CODE_FROM_INPUT, each, fixesUnless, OPAQUE, OPEN, valued } from "../shorthand.js";

/** Providers and provisioners are the project's own code. */
const DEPLOYS = { opaque: true, operands: "word" } as const;

const TERRAFORM_SUBCOMMANDS: readonly ProgramModel[] = [
  ...each("plan apply destroy refresh import init validate test get", {
    ...DEPLOYS,
    switches: "-auto-approve -destroy",
    options: {
      write: "-out -state-out -backup -generate-config-out",
      load: "-var-file",
      edit: "-state",
      word: "-target -replace",
      data: "-var -backend-config -parallelism -lock-timeout",
    },
  }),
  { names: ["fmt"], switches: "-check -diff -recursive -list -write -no-color", operands: fixesUnless("-check") },
  { names: ["show"], openFlags: true, operands: "read" },
  { names: ["console"], openFlags: true, stdin: "code" },
  ...each("state workspace output providers graph taint untaint force-unlock login logout version", OPEN),
];

const TERRAFORM: Omit<ProgramModel, "names"> = {
  syntax: "single-dash",
  switches: "-v -version -help -h",
  options: { directory: "-chdir" },
  subcommands: TERRAFORM_SUBCOMMANDS,
};

const ANSIBLE_OPTIONS = {
  load: "-i|--inventory --private-key|--key-file --vault-password-file --become-password-file",
  word: "-l|--limit -u|--user --become-user -c|--connection -t|--tags --skip-tags -m|--module-name",
  data: "-f|--forks -T|--timeout --vault-id --start-at-task",
  code: "--ssh-common-args --ssh-extra-args",
} as const;
const EXTRA_VARIABLES = valued("-e|--extra-vars", ["data", { as: "load", match: "^@(.+)" }]);

export const INFRASTRUCTURE: readonly ProgramModel[] = [
  ...each("terraform tofu", TERRAFORM),
  {
    names: ["terragrunt"],
    ...TERRAFORM,
    ...DEPLOYS,
    options: {
      directory: "-working-dir|-terragrunt-working-dir",
      load: "-config|-terragrunt-config",
      data: "-log-level",
    },
    subcommands: [...TERRAFORM_SUBCOMMANDS, ...each("run-all run", { ...DEPLOYS, subcommands: TERRAFORM_SUBCOMMANDS })],
  },
  {
    names: ["pulumi"],
    ...DEPLOYS,
    switches: "-y|--yes -f|--force",
    options: { directory: "-C|--cwd", word: "-s|--stack", data: "-m|--message --color -v|--verbose" },
  },
  {
    names: ["cdk", "aws-cdk"],
    ...DEPLOYS,
    options: { command: "-a|--app --build", word: "--profile -r|--role-arn", data: "-c|--context --require-approval" },
  },
  {
    names: ["sam"],
    ...DEPLOYS,
    options: {
      word: "--profile --region --stack-name --config-env",
      load: "-t|--template-file|--template -n|--env-vars",
    },
  },
  {
    names: ["serverless", "sls"],
    ...DEPLOYS,
    options: { word: "-s|--stage -r|--region --aws-profile", load: "-c|--config" },
  },
  ...each("cdktf sst", { ...DEPLOYS, options: { word: "--stage" } }),
  { names: ["packer"], ...OPAQUE, syntax: "single-dash", options: { data: "-var", load: "-var-file" } },
  {
    names: ["ansible"],
    ...DEPLOYS,
    remote: true,
    options: ANSIBLE_OPTIONS,
    // Without `-m` the module is `command`. Other modules take `key=value` pairs.
    flags: [
      ...EXTRA_VARIABLES,
      ...valued("-a|--args", [
        { as: "command", except: String.raw`^\w+=` },
        { as: "code", match: String.raw`^\w+=` },
      ]),
    ],
  },
  {
    names: ["ansible-playbook"],
    opaque: true,
    options: ANSIBLE_OPTIONS,
    flags: EXTRA_VARIABLES,
    operands: all(["load", CODE_FROM_INPUT]),
  },
  ...each("ansible-galaxy ansible-lint ansible-inventory ansible-doc molecule", DEPLOYS),
  {
    names: ["ansible-vault"],
    options: { load: "--vault-password-file", data: "--vault-id -n|--name", write: "--output" },
    subcommands: [
      { names: ["view"], operands: "read" },
      { names: ["encrypt_string"], operands: "data" },
      ...each("create edit encrypt decrypt rekey", { operands: "edit" }),
    ],
  },
  {
    names: ["sops"],
    switches: "-d|--decrypt -e|--encrypt -i|--in-place",
    options: {
      write: "--output",
      data: "--extract --input-type --output-type -a|--age -k|--kms -p|--pgp",
      load: "--config",
    },
    operands: all(["read", { as: "write", when: ["-i"] }, { as: "write", unless: ["-d", "-e"] }]),
    subcommands: [
      ...each("decrypt encrypt", { operands: all(["read", { as: "write", when: ["-i"] }]) }),
      ...each("exec-env exec-file", { operands: [{ use: "load" }, { use: "command" }] }),
    ],
  },
];
