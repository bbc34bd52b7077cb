import type { SecretMark, SecretMarks } from "../secret-mark.js";
import { AFTER_USER, ASSIGNED, assignments, INPUT, nameThenValue, SHORT_P, secretSetting } from "./shorthand.js";

const LOGIN: SecretMark = { subcommand: "login", flags: "-p", stdin: true };
const REGISTRY_LOGIN: SecretMark = { ...LOGIN, subcommand: "registry|auth login" };
const CREDENTIALS: SecretMark = { flags: "--creds --src-creds --dest-creds --credentials", match: AFTER_USER };

export const SERVICE_MARKS: SecretMarks = {
  gh: [
    { subcommand: "secret set", flags: "-b --body", stdin: true, files: "-f --env-file" },
    { subcommand: "auth login", stdin: true },
  ],
  glab: [
    { subcommand: "variable|var set|update|create|new", flags: "-v --value", operands: 2, stdin: true },
    { subcommand: "auth login", flags: "-t", stdin: true },
  ],
  git: [secretSetting("config")],
  "svn p4": [{ flags: "-P" }, { stdin: true, when: ["--password-from-stdin"] }, { subcommand: "login", stdin: true }],

  "npm pnpm yarn bun poetry pdm composer pip pip3 bundle gem conda hatch": [secretSetting("config")],
  "npm pnpm yarn": [secretSetting("set"), { subcommand: "login|adduser", stdin: true }],
  "poetry composer": [{ subcommand: "config", operands: 3, except: "^(?:https?://|vcs$|path$)|/" }],
  composer: [{ subcommand: "config", after: String.raw`^(?:git\w+-oauth|bearer)\.` }],
  bundle: [{ subcommand: "config", operands: 2, match: AFTER_USER }],
  twine: [SHORT_P],
  "uv poetry maturin flit": [{ subcommand: "publish|upload", flags: "-p -t" }],
  pdm: [{ subcommand: "publish", flags: "-P" }],
  hatch: [{ subcommand: "publish", flags: "-a --auth" }],
  cargo: [{ subcommand: "login", operands: 1, stdin: true }],
  dotnet: [
    { subcommand: "nuget push|delete", flags: "-k -sk" },
    { subcommand: "nuget add|update", flags: "-p" },
    { subcommand: "dev-certs", flags: "-p" },
    nameThenValue("user-secrets set"),
  ],
  "nuget choco": [{ after: "^setapikey$" }, { flags: "-k -ApiKey -Password" }],
  "vsce ovsx": [{ flags: "-p --pat" }],
  mvn: [{ flags: "-ep -emp" }],
  "codecov snyk": [{ flags: "-t" }, { subcommand: "auth", operands: 1 }],
  "huggingface-cli hf wandb": [{ subcommand: "login", operands: 1, stdin: true }],
  "dotenvx dotenv": [nameThenValue("set")],
  xcrun: [{ subcommand: "altool", flags: "-p" }],
  signtool: [{ after: "^/p$" }],

  "docker podman nerdctl buildah skopeo oras finch oc cf cosign regctl apptainer": [LOGIN],
  "helm crane regctl": [REGISTRY_LOGIN],
  "podman buildah skopeo": [CREDENTIALS],
  "docker podman nerdctl": [{ subcommand: "secret create", stdin: true }],
  helm: [{ subcommand: "repo add", stdin: true }],
  "kubectl oc k microk8s.kubectl": [
    { subcommand: "create secret", flags: "--from-literal", match: ASSIGNED },
    { subcommand: "create secret", stdin: true, files: "--from-file --from-env-file" },
    {
      subcommand: "patch secret|secrets",
      flags: "-p --patch",
      match: String.raw`(?:data"?:\s*\{[^:]*|value"?):\s*"?([^"}]+)`,
    },
  ],
  kubeseal: [{ stdin: true, when: ["--raw"] }],
  flux: [{ subcommand: "create secret", flags: "-p" }],

  aws: [
    { subcommand: "ssm put-parameter", flags: "--value", stdin: true, files: "--value" },
    { subcommand: "secretsmanager", flags: "--secret-string --secret-binary", stdin: true, files: "--secret-string" },
    { subcommand: "kms encrypt", flags: "--plaintext" },
    { subcommand: "configure", stdin: true },
    { flags: "--sse-c-key --sse-customer-key --token-code" },
    secretSetting("configure set"),
  ],
  az: [
    LOGIN,
    { subcommand: "acr login", flags: "-p" },
    { subcommand: "keyvault secret set", flags: "--value", files: "-f --file" },
    { subcommand: "pipelines", flags: "--value", when: ["--secret"] },
    { subcommand: "ad|vm|sql|postgres|mysql", flags: "-p" },
    { subcommand: "devops login", stdin: true },
    { subcommand: "containerapp", flags: "--secrets", operands: 1, match: ASSIGNED, when: ["--secrets"] },
  ],
  gcloud: [
    { subcommand: "secrets|kms", stdin: true, files: "--data-file --plaintext-file" },
    { subcommand: "beta|alpha secrets", stdin: true },
  ],
  "vault bao": [
    { subcommand: "login", operands: 1, stdin: true, except: "=" },
    { subcommand: "operator unseal", operands: 1 },
    { subcommand: "unwrap", operands: 1 },
    { subcommand: "token lookup|renew|revoke", operands: 1 },
    { subcommand: "kv put|patch", stdin: true },
    { subcommand: "kv put|patch", operands: 1, match: ASSIGNED },
    { subcommand: "write", operands: 1, match: "^(?:value|plaintext|secret_id|jwt|bindpass|key)=(.+)" },
    { subcommand: "write secret*|kv*|cubbyhole*", operands: 1, match: ASSIGNED },
    { subcommand: "write", stdin: true },
  ],
  consul: [{ subcommand: "acl token", flags: "-id" }, secretSetting("kv put")],
  sops: [
    { subcommand: "set", operands: 3 },
    { flags: "--set", match: String.raw`\] (.+)` },
  ],
  nomad: [assignments("var put")],
  pulumi: [
    { subcommand: "config|env set", operands: -1, stdin: true, when: ["--secret"] },
    { subcommand: "config set-all", flags: "--secret", match: ASSIGNED },
  ],
  wrangler: [
    { subcommand: "secret put|bulk", stdin: true },
    { subcommand: "pages|versions secret", stdin: true },
  ],
  "vercel vc": [
    { subcommand: "env add|update", flags: "--value", stdin: true },
    nameThenValue("secret|secrets add"),
    { flags: "-t" },
  ],
  "fly flyctl": [assignments("secrets set|import"), { flags: "-t", except: String.raw`^\w{0,15}$` }, LOGIN],
  "heroku dokku": [assignments("config:set|config:add")],
  "netlify ntl": [nameThenValue("env:set"), { flags: "--auth" }],
  "supabase infisical doppler encore": [assignments("secrets|secret set")],
  doppler: [{ ...nameThenValue("secrets set"), except: "=" }],
  railway: [{ flags: "--set", match: ASSIGNED }, assignments("variables|variable set")],
  firebase: [
    { subcommand: "functions:secrets:set|apphosting:secrets:set", stdin: true },
    assignments("functions:config:set"),
  ],
  sst: [nameThenValue("secret|secrets set")],
  convex: [nameThenValue("env set")],
  modal: [assignments("secret create")],
  eas: [{ subcommand: "secret:create|env:create", flags: "--value" }],
  databricks: [{ subcommand: "secrets", flags: "--string-value", stdin: true }],
  "drone woodpecker-cli": [{ flags: "--data --value" }],
  travis: [
    { subcommand: "env set", operands: 2 },
    { subcommand: "encrypt", operands: 1 },
  ],
  circleci: [{ subcommand: "context store-secret", stdin: true }],
  chamber: [{ subcommand: "write", operands: 3, stdin: true }],
  doctl: [{ flags: "-t" }],
  rclone: [
    { subcommand: "obscure", operands: 1, stdin: true },
    secretSetting("config"),
    { subcommand: "config", after: "^(?:key|password2)$" },
  ],
  "gitlab-runner": [{ flags: "-r -t" }],
  "docker-credential-* git-credential-*": [INPUT],
};
