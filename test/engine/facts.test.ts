import { expect, test } from "vitest";
import { judgeOf, policyOf, table, tool } from "./support.js";

const KUBECONFIG = `apiVersion: v1
contexts:
- context:
    cluster: a
    namespace: shop
  name: prod
- name: "dev"
  context:
    cluster: b
current-context: prod # set by hand
users: []
`;
const files = {
  "~/.kube/config": KUBECONFIG,
  crlf: KUBECONFIG.replace("prod #", "dev #").replaceAll("\n", "\r\n"),
  json: JSON.stringify({ "current-context": "j", contexts: [{ name: "j", context: { namespace: "n" } }] }),
  alias: "current-context: *a",
  "~/.config/gcloud/active_config": "work\n",
  "~/.config/gcloud/configurations/config_work": "[compute]\nproject = no\n[core]\nproject = live\n",
  "~/.config/gcloud/configurations/config_play": "[core]\nproject = toy\n",
  "live/.terraform/environment": "prod",
};

const PROGRAMS = {
  "kube.context": { program: ["kubectl", "helm"], args: [["delete", "uninstall"]] },
  "kube.namespace": { program: "kubectl", args: ["delete"] },
  "aws.profile": { program: ["aws", "ship"] },
  "gcloud.project": { program: "gcloud", args: ["sql"] },
  "terraform.workspace": { program: "terraform", args: ["apply"] },
};
const judge = judgeOf(
  Object.entries(PROGRAMS).map(([name, command], at) => ({
    id: `r${at}`,
    commands: [command],
    where: { [name]: "none" },
  })),
  { programs: { ship: { options: { word: "--as" }, facts: { "aws.profile": { flags: ["--as"] } } } } },
);

test.each([
  ["kube.context", "kubectl delete pod a", "prod"],
  ["kube.context", "kubectl --context a delete pod a --context=dev", "dev"],
  ["kube.context", "helm uninstall a --kube-context dev", "dev"],
  ["kube.context", "HELM_KUBECONTEXT=dev helm uninstall a", "dev"],
  ["kube.context", "kubectl config use-context dev && kubectl delete pod a", "dev"],
  ["kube.context", "kubectx dev; kubectl delete pod a", ["dev", "prod"]],
  ["kube.context", "kubectl --kubeconfig json config use-context dev && kubectl delete pod a", "prod"],
  ["kube.context", "KUBECONFIG=missing:crlf:json kubectl delete pod a", "dev"],
  ["kube.context", "kubectl --kubeconfig json delete pod a", "j"],
  ["kube.context", "kubectl --kubeconfig alias delete pod a", null],
  ["kube.context", "kubectl --context dev -s https://a.example delete pod a", null],
  ["kube.context", "kubectl --context dev delete $(cat words)", null],
  ["kube.context", "cp json ~/.kube/config; kubectl delete pod a", null],
  ["kube.context", "aws eks update-kubeconfig --name a && kubectl delete pod a", null],
  ["kube.context", "ssh build kubectl delete pod a", null],
  ["kube.namespace", "kubectl delete pod a", "shop"],
  ["kube.namespace", "kubectl -n dev delete pod node", "dev"],
  ["kube.namespace", "kubectl -n dev delete ns shop", null],
  ["kube.namespace", "kubectl -n dev delete pod/a nodes/b", null],
  ["kube.namespace", "kubectl -n dev delete pod,ClusterRoles.rbac.authorization.k8s.io a", null],
  ["kube.namespace", "kubectl --context dev delete pod a", "default"],
  ["kube.namespace", "kubectl -n web delete pod a", "web"],
  ["kube.namespace", "kubectl config set-context --current --namespace web && kubectl delete pod a", "web"],
  ["kube.namespace", "kubens web && kubectl --context prod delete pod a", ["web", "shop"]],
  ["kube.namespace", "kubectl delete pod -A --all", null],
  ["aws.profile", "aws s3 ls", "inherited"],
  ["aws.profile", "AWS_PROFILE=a aws s3 ls --profile b", "b"],
  ["aws.profile", "export AWS_PROFILE=a; aws s3 ls", "a"],
  ["aws.profile", "AWS_PROFILE=a true; aws s3 ls", "inherited"],
  ["aws.profile", "AWS_PROFILE= aws s3 ls", "default"],
  ["aws.profile", "unset AWS_PROFILE; aws s3 ls", null],
  ["aws.profile", "sudo aws s3 ls", null],
  ["aws.profile", "AWS_ACCESS_KEY_ID=a aws s3 ls", null],
  ["aws.profile", "ship --as b", "b"],
  ["gcloud.project", "gcloud sql instances list", "live"],
  ["gcloud.project", "gcloud sql instances list --project a", "a"],
  ["gcloud.project", "gcloud --configuration play sql instances list", "toy"],
  ["gcloud.project", "gcloud config set project a && gcloud sql instances list", "a"],
  ["terraform.workspace", "terraform apply", "default"],
  ["terraform.workspace", "terraform -chdir=live apply", "prod"],
  ["terraform.workspace", "cd live && TF_WORKSPACE=dev terraform apply", "dev"],
  ["terraform.workspace", "cd live && terraform workspace select dev && terraform apply", "dev"],
  ["terraform.workspace", "terraform workspace select dev && cd live && terraform apply", "prod"],
])("%s of `%s` is %j", (name, command, value) => {
  const { facts, decision } = judge({ type: "shell", command, files, env: { AWS_PROFILE: "inherited" } });
  expect(facts?.[name] ?? null).toEqual(value);
  if (value === null) expect(decision).toBe("block");
});

const merge = (input) => tool("mcp__github__merge_pull_request", input);

table(
  "a tool by its arguments",
  { where: { tool: "mcp__github__merge_*", "input.base": "main", "input.options.force": true } },
  {
    found: [
      merge({ base: "main", options: { force: true } }),
      merge('{"base":"m\\u0061in","options":[{"force":true}]}'),
      merge("{not JSON"),
    ],
    pass: [
      merge({ base: "dev", options: { force: true } }),
      merge({ base: "main" }),
      tool("mcp__github__get_issue", { base: "main", options: { force: true } }),
      { type: "shell", command: "frob $X", tool_name: "Bash" },
      "ls",
    ],
  },
);

table(
  "an exception for a tool",
  { where: { tool: "mcp__*" } },
  {
    found: [merge({ owner: "other" }), merge({}), merge({ owner: ["acme", "other"] })],
    pass: [merge({ owner: "acme" })],
    allowlists: [{ rule_ids: ["r"], where: { "input.owner": "acme" }, reason: "Ours." }],
  },
);

const curl = (more) => ({ type: "shell", command: "curl https://a.example", ...more });

table(
  "who calls, and after what",
  { hosts: ["public"], where: { agent: "codex", user: "!admin", "session.rules": "key-*" } },
  {
    found: [curl({ agent: "codex", user: "dev", session: { rules: ["a", "key-read"] } }), curl({})],
    pass: [
      curl({ agent: "claude" }),
      curl({ facts: { user: "admin" } }),
      curl({ session: { rules: [] } }),
      { type: "shell", command: "frob https://a.example", agent: "claude" },
    ],
  },
);

test("a misspelt fact is refused", () => {
  expect(() => policyOf([{ where: { tool: "a", "inputs.base": "b" } }])).toThrow("unknown key `inputs.base`");
});
