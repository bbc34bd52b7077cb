import type { ProgramModel } from "../model.js";
import { all, each, fileOrUrl, OPAQUE, OPEN, TASK, valued, WRITES_WITHIN } from "../shorthand.js";

const MANIFESTS = valued("-f|--filename -k|--kustomize", fileOrUrl({ as: "send", within: true }));

const RESOURCES = {
  ...OPEN,
  switches: "-A|--all-namespaces --all --force -R|--recursive -w|--watch",
  options: {
    word: "-l|--selector --field-selector -c|--container",
    data: "-o|--output --template --sort-by --timeout --grace-period --for -p|--patch --type --replicas --image --from-literal",
    send: "--from-env-file --patch-file --cert --key",
  },
  flags: [...MANIFESTS, ...valued("--from-file", { as: "send", within: true, match: "^(?:[^=]*=)?(.+)" })],
} as const;

/** `pod a b`, or `pod/a job/b`. */
const KIND_AND_NAMES = { ...RESOURCES, operands: [{ use: "word", takes: "^[^/]+$" }, ...all("word")] } as const;

const IN_POD = "^[^/.~][^:]*:";

/** The pod, then a command for it. Flags may stand between the two. */
const RUNS_IN_POD = {
  remote: true,
  switches: "-i|--stdin -t|--tty -q|--quiet --rm --command --attach --privileged --share-processes",
  options: {
    word: "-c|--container --image --target --copy-to --profile --overrides",
    data: "--pod-running-timeout --restart --env -l|--labels --port --image-pull-policy -o|--output",
  },
  operands: [{ use: "word" }, { use: "program" }],
} as const;

/** The cluster that a context names is out of sight; `--server` is not. */
const KUBECTL: Omit<ProgramModel, "names"> = {
  switches: "--insecure-skip-tls-verify --match-server-version --warnings-as-errors --disable-compression -h",
  options: {
    word: "-n|--namespace --context --cluster --user --as --as-group --as-uid",
    data: "--token --username --password --request-timeout -v|--v --tls-server-name",
    url: "-s|--server",
    load: "--kubeconfig --certificate-authority --client-certificate --client-key",
    name: "--cache-dir",
  },
  overriddenBy: {
    KUBECONFIG: ["--kubeconfig", "--server"],
    "--context": ["--cluster", "--server"],
    "--namespace": ["--all-namespaces"],
  },
  environment: { KUBECONFIG: { as: "load", split: ":" }, KUBE_EDITOR: "command", KUBECTL_EXTERNAL_DIFF: "command" },
  subcommands: [
    ...each("exec run debug rsh", RUNS_IN_POD),
    {
      names: ["cp"],
      switches: "--no-preserve",
      options: { word: "-c|--container", data: "--retries" },
      operands: [
        { use: ["word", { as: "send", tree: true, except: IN_POD }] },
        { use: ["word", { ...WRITES_WITHIN, except: IN_POD }] },
      ],
    },
    {
      names: ["logs"],
      ...OPEN,
      switches: "-f|--follow -p|--previous",
      options: { word: "-c|--container -l|--selector", data: "--tail --since" },
    },
    {
      names: ["config"],
      ...OPEN,
      subcommands: [
        {
          names: ["view"],
          ...OPEN,
          switches: "--flatten --raw",
          // Otherwise it blanks the credentials.
          effects: [{ as: "read", value: "~/.kube/config", when: ["--flatten", "--raw"], unless: ["--kubeconfig"] }],
        },
      ],
    },
    { names: ["kustomize"], openFlags: true, flags: valued("-o|--output", WRITES_WITHIN), operands: "guess" },
    ...each("get describe create delete edit patch label annotate scale autoscale expose wait top", KIND_AND_NAMES),
    ...each(
      `apply replace diff rollout set explain drain cordon uncordon taint attach port-forward proxy auth certificate cluster-info api-resources
        api-versions events version completion plugin project projects login logout whoami status
        new-project new-app adm`,
      RESOURCES,
    ),
  ],
};

const helm: ProgramModel = {
  names: ["helm"],
  switches: "--debug",
  options: {
    word: "-n|--namespace --kube-context --kube-as-user --kube-as-group",
    data: "--kube-token --burst-limit --qps",
    url: "--kube-apiserver",
    load: "--kubeconfig --kube-ca-file --registry-config --repository-config",
  },
  overriddenBy: {
    HELM_KUBECONTEXT: ["--kube-context", "--kube-apiserver"],
    KUBECONFIG: ["--kubeconfig", "--kube-apiserver"],
    "--kube-context": ["--kube-apiserver"],
    "--namespace": ["--all-namespaces", "-A"],
  },
  subcommands: [
    ...each("install upgrade template lint diff pull|fetch show|inspect package repo registry", {
      openFlags: true,
      options: {
        data: "--set --set-string --set-json --set-literal --version --timeout --description",
        url: "--repo",
        command: "--post-renderer",
      },
      flags: [
        ...valued("-f|--values", fileOrUrl({ as: "read", split: "," })),
        ...valued("--set-file", { as: "read", split: ",", match: "=(.+)" }),
        ...valued("--output-dir --untardir -d|--destination", WRITES_WITHIN),
      ],
      operands: all(["word", { as: "url", match: "^(?:https?|oci)://.*" }]),
    }),
    ...each(
      "uninstall|delete|del|un list|ls status get history|hist rollback test search dependency|dep create env version",
      OPEN,
    ),
    {
      names: ["push"],
      openFlags: true,
      options: { data: "--username --password", load: "--ca-file --cert-file --key-file" },
      operands: [{ use: "send" }, { use: "url" }],
    },
    { names: ["plugin"], ...TASK },
  ],
};

const juju: ProgramModel = {
  names: ["juju"],
  ...OPEN,
  options: { word: "-m|--model -c|--controller", data: "--format", load: "--file", write: "-o|--output" },
  subcommands: [
    {
      names: ["ssh"],
      remote: true,
      syntax: "posix",
      options: { word: "--container" },
      operands: [{ use: "word" }, { use: "shell-words" }],
    },
    {
      names: ["exec"],
      remote: true,
      syntax: "posix",
      switches: "--all",
      options: { word: "-u|--unit -a|--application|--app --machine --wait" },
      operands: "shell-words",
    },
    { names: ["scp"], ...OPAQUE },
  ],
};

export const KUBERNETES: readonly ProgramModel[] = [
  ...each("kubectl oc", KUBECTL),
  helm,
  juju,
  {
    names: ["kind"],
    ...OPEN,
    options: { word: "-n|--name --image", load: "--config", edit: "--kubeconfig", data: "-v|--verbosity --wait" },
  },
  {
    names: ["minikube"],
    ...OPEN,
    options: { word: "-p|--profile" },
    subcommands: [
      { names: ["ssh"], remote: true, options: { word: "-n|--node" }, operands: "shell-words" },
      { names: ["kubectl"], ...KUBECTL, syntax: "posix" },
      { names: ["mount"], openFlags: true, operands: "mount" },
      { names: ["cp"], ...OPAQUE },
    ],
  },
  ...each("k3d kubectx kubens stern argocd flux istioctl k9s velero", {
    ...OPEN,
    options: { word: "-n|--namespace --context", load: "--kubeconfig" },
  }),
  ...each("kustomize skaffold tilt helmfile charmcraft rockcraft snapcraft", TASK),
];
