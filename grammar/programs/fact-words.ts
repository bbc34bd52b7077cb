// Where a program learns which cluster, account or workspace to act on.

export const TARGET_FACTS = [
  "kube.context",
  "kube.namespace",
  "aws.profile",
  "gcloud.project",
  "terraform.workspace",
] as const;
export type TargetFact = (typeof TARGET_FACTS)[number];

/** What one program adds to a fact's usual sources. */
export interface FactWords {
  flags?: readonly string[];
  variables?: readonly string[];
  /** With one of these flags, the fact does not say what the program acts on. */
  unless?: readonly string[];
}

/** A call that changes the fact for later ones. The new value is its next operand, or this flag's; `unknown` if neither. */
export interface FactSwitch {
  program: string;
  after: string;
  flag?: string;
  unknown?: true;
}

export interface FactSources {
  /** Heeded by any program. */
  variables: readonly string[];
  /** With one of these set, and no flag, the fact does not say what the program acts on. */
  unless?: readonly string[];
  /** Whether a call's words name something that the fact does not bound. */
  reachesBeyond?(program: string, args: readonly string[]): boolean;
  programs: Readonly<Record<string, FactWords>>;
  switches: readonly FactSwitch[];
}

const each = (programs: string, words: FactWords): Record<string, FactWords> =>
  Object.fromEntries(programs.split(" ").map((program) => [program, words]));

const blurs = (program: string, ...calls: string[]): FactSwitch[] =>
  calls.map((after) => ({ program, after, unknown: true }));

const KUBE_CLIENTS = "kubectl oc minikube stern flux istioctl k9s";
const OTHER_CLUSTER = ["--server", "--cluster"];
const OTHER_CONTEXT: FactSwitch[] = [
  ...blurs("kubectl|oc", "config set|unset|rename-context|delete-context"),
  ...blurs("oc", "login|project|new-project"),
  ...blurs("aws", "eks update-kubeconfig"),
  ...blurs("gcloud", "container clusters get-credentials|create|create-auto", "* container clusters get-credentials"),
  ...blurs("az", "aks get-credentials"),
  ...blurs("doctl", "kubernetes|k8s cluster kubeconfig|create"),
  ...blurs("eksctl", "create cluster", "utils write-kubeconfig"),
  ...blurs("kind", "create|export"),
  ...blurs("k3d", "cluster create", "kubeconfig merge"),
  ...blurs("minikube", "start|update-context|profile"),
];
const USES_CONTEXT: FactSwitch[] = [
  { program: "kubectl|oc", after: "config use-context|use" },
  { program: "kubectl", after: "ctx" },
  { program: "kubectx", after: "" },
];

const NODE_VERBS = ["drain", "cordon", "uncordon", "certificate"];
const CLUSTER_WIDE =
  /(?:^|,)(?:ns|no|pv|sc|csr|pc|(?:namespace|node|persistentvolume|crd|customresourcedefinition|clusterrole(?:binding)?|apiservice|certificatesigningrequest|(?:mutating|validating)webhookconfiguration)s?|(?:storage|priority|ingress|runtime)class(?:es)?)(?:$|[,./])/i;

/** `kubectl -n dev delete namespace shop` ignores its `-n`. A kind comes first, or before a slash. */
const isClusterWide = (program: string, [verb = "", ...rest]: readonly string[]): boolean =>
  (program === "kubectl" || program === "oc") &&
  (NODE_VERBS.includes(verb) || rest.some((word, at) => (at === 0 || word.includes("/")) && CLUSTER_WIDE.test(word)));

export const FACT_SOURCES: Readonly<Record<TargetFact, FactSources>> = {
  "kube.context": {
    variables: [],
    programs: {
      ...each(KUBE_CLIENTS, { flags: ["--context"], unless: OTHER_CLUSTER }),
      ...each("helm helmfile", {
        flags: ["--kube-context"],
        variables: ["HELM_KUBECONTEXT"],
        unless: ["--kube-apiserver"],
      }),
      skaffold: { flags: ["--kube-context"] },
      velero: { flags: ["--kubecontext"] },
    },
    switches: [
      ...USES_CONTEXT,
      ...OTHER_CONTEXT,
      { program: "kubectl|oc", after: "config set-context", flag: "--cluster", unknown: true },
    ],
  },
  "kube.namespace": {
    variables: [],
    reachesBeyond: isClusterWide,
    programs: {
      ...each(`${KUBE_CLIENTS} skaffold velero`, { flags: ["--namespace", "-n"], unless: ["--all-namespaces", "-A"] }),
      ...each("helm helmfile", {
        flags: ["--namespace", "-n"],
        variables: ["HELM_NAMESPACE"],
        unless: ["--all-namespaces", "-A"],
      }),
    },
    switches: [
      { program: "kubectl|oc", after: "config set-context", flag: "--namespace" },
      { program: "kubectl", after: "ns" },
      { program: "kubens", after: "" },
      ...OTHER_CONTEXT,
    ],
  },
  "aws.profile": {
    variables: ["AWS_PROFILE", "AWS_DEFAULT_PROFILE"],
    unless: ["AWS_ACCESS_KEY_ID"],
    programs: { ...each("aws eksctl cdk sam", { flags: ["--profile"] }), serverless: { flags: ["--aws-profile"] } },
    switches: [],
  },
  "gcloud.project": {
    variables: ["CLOUDSDK_CORE_PROJECT"],
    programs: { gcloud: { flags: ["--project"] }, bq: { flags: ["--project_id"] } },
    switches: [
      { program: "gcloud", after: "config set project|core/project" },
      ...blurs("gcloud", "init", "config unset project|core/project", "config configurations activate|create"),
    ],
  },
  "terraform.workspace": {
    variables: ["TF_WORKSPACE"],
    programs: {},
    switches: [{ program: "terraform|tofu|terragrunt", after: "workspace select|new" }],
  },
};

/** Those that say where a fact's file is. */
export const FILE_VARIABLES = ["KUBECONFIG", "CLOUDSDK_CONFIG", "CLOUDSDK_ACTIVE_CONFIG_NAME", "TF_DATA_DIR"];

const ALL_SOURCES = Object.values(FACT_SOURCES);

export const FACT_VARIABLES = [
  ...new Set(
    ALL_SOURCES.flatMap(({ variables, unless = [], programs }) => [
      ...variables,
      ...unless,
      ...Object.values(programs).flatMap((words) => words.variables ?? []),
    ]),
  ),
  ...FILE_VARIABLES,
];
