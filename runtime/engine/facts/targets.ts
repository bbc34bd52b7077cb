// The cluster, account or workspace that a program would act on.

import { flagValues, hasFlag, wordsOfSwitch } from "../../../grammar/effects/call-words.js";
import type { Call } from "../../../grammar/effects/inspection.js";
import { isExact, isKnown, UNKNOWN } from "../../../grammar/effects/marks.js";
import { allOf, earlierCalls } from "../../../grammar/git/call.js";
import { findModel } from "../../../grammar/programs/catalog.js";
import {
  FACT_SOURCES,
  type FactSwitch,
  type FactWords,
  type TargetFact,
} from "../../../grammar/programs/fact-words.js";
import type { Fact, FactValues } from "./fact.js";
import { ProgramView } from "./program-view.js";
import { iniValue, type Kubeconfig, readKubeconfig } from "./settings-files.js";

/** Where a fact is kept between runs. */
interface Store {
  /** Its files. Two runs with the same ones share the fact. */
  files(view: ProgramView): string[];
  read(view: ProgramView, files: string[]): FactValues;
}

const known = (value: string | undefined): FactValues => (value && isKnown(value) ? [value] : undefined);

function wordsFor(name: TargetFact, { call, occasion }: ProgramView): FactWords {
  const [program = ""] = call?.names ?? [];
  const { programs } = FACT_SOURCES[name];
  const own = findModel(program, occasion.activity.context.models.programs)?.facts?.[name];
  return own ?? (Object.hasOwn(programs, program) ? programs[program] : undefined) ?? {};
}

/** From the program's flag, else its variable. */
function stated(name: TargetFact, view: ProgramView): string {
  const { call } = view;
  const { flags, variables = [], unless } = wordsFor(name, view);
  const sources = FACT_SOURCES[name];
  // A word that is not known may be the flag.
  if (call && flags && (hasFlag(call, unless) || mayHideFlag(call))) return UNKNOWN;
  if (call && sources.reachesBeyond?.(call.names[0] ?? "", call.args)) return UNKNOWN;
  const fromFlag = view.flag(flags);
  if (fromFlag) return fromFlag;
  if (sources.unless?.some((variable) => view.variable(variable))) return UNKNOWN;
  return [...variables, ...sources.variables].map((variable) => view.variable(variable)).find(Boolean) ?? "";
}

const mayHideFlag = ({ args, flags }: Call): boolean =>
  args.some((word) => word.startsWith(UNKNOWN)) || flags.some(({ names }) => !names.every(isKnown));

/** Empty if the call sets nothing. */
function switchedTo(call: Call, way: FactSwitch): string {
  const words = wordsOfSwitch(call, way);
  const value = way.flag ? flagValues(call, [way.flag]).at(-1) : way.unknown ? UNKNOWN : words?.[0];
  if (!words || !value) return "";
  // `-` is the one before, and `kubectx a=b` renames.
  return way.unknown || /^-$|=/.test(value) ? UNKNOWN : value;
}

/** The values that earlier parts of the command may have left, and whether one of them surely did. */
function switchedEarlier(name: TargetFact, view: ProgramView, files: string[]): [values: string[], isSure: boolean] {
  const { occasion } = view;
  const { inspection, run } = occasion;
  const values: string[] = [];
  for (const index of earlierCalls(occasion).reverse()) {
    const call = inspection.calls[index] as Call;
    const value = FACT_SOURCES[name].switches.map((way) => switchedTo(call, way)).find(Boolean);
    if (!value || hasFlag(call, ["--help", "-h"])) continue;
    const theirs = (call.run?.folders ?? []).map((folder) =>
      STORES[name].files(
        new ProgramView({ ...occasion, call, run: call.run, folder: isExact(folder) ? folder : UNKNOWN }),
      ),
    );
    const isShared = (own: string[]): boolean => own.join() === files.join() && isKnown(own.join());
    const isApart = (own: string[]): boolean =>
      isKnown([...own, ...files].join()) && !own.some((file) => files.includes(file));
    if (theirs.every(isApart)) continue;
    values.push(value);
    const isLast =
      inspection.effects.writes.slice(call.run?.last.writes, run?.last.writes).length === 0 ||
      !files.some((file) => view.isWritten(file));
    // A namespace is set for one context, which need not be the one in use.
    const isForThis = name !== "kube.namespace" || (call.args.length <= 2 && !isContextChosen(view));
    if (run?.succeeded.includes(index) && theirs.every(isShared) && isLast && isForThis) return [values, true];
  }
  return [values, false];
}

const isContextChosen = (view: ProgramView): boolean =>
  stated("kube.context", view) !== "" || switchedEarlier("kube.context", view, kubeconfigFiles(view))[0].length > 0;

/** Code that was not followed has run before, and may have changed any setting. */
const followsUnseenCode = ({ occasion: { inspection, run } }: ProgramView): boolean =>
  inspection.doubts.slice(0, run?.last.doubts ?? 0).some(({ reason }) => reason.endsWith("-code"));

function targetOf(name: TargetFact, view: ProgramView, given: FactValues): FactValues {
  const value = stated(name, view);
  if (value) return known(value);
  const store = STORES[name];
  const files = store.files(view);
  if (files.length > 0 && followsUnseenCode(view)) return undefined;
  const [values, isSure] = switchedEarlier(name, view, files);
  if (isSure) return allOf(values.map(known));
  const before = files.some((file) => view.isWritten(file)) ? undefined : (given ?? store.read(view, files));
  return allOf([...values.map(known), before]);
}

function kubeconfigFiles(view: ProgramView): string[] {
  const list = view.flag(["--kubeconfig"]) || view.variable("KUBECONFIG") || "~/.kube/config";
  return list.split(":").flatMap((path) => (path === "" ? [] : view.path(path)));
}

/** Of several files, the first that says a thing wins. */
function fromKubeconfig(
  view: ProgramView,
  files: string[],
  pick: (config: Kubeconfig) => string | undefined,
): FactValues {
  for (const file of files) {
    const text = view.file(file);
    const config = text === UNKNOWN ? undefined : readKubeconfig(text);
    const value = config && pick(config);
    if (value !== "") return known(value);
  }
  return undefined;
}

const STORES: Record<TargetFact, Store> = {
  "kube.context": {
    files: kubeconfigFiles,
    read: (view, files) => fromKubeconfig(view, files, ({ current }) => current),
  },
  "kube.namespace": {
    files: kubeconfigFiles,
    read(view, files) {
      const inContext = (context: string): FactValues =>
        fromKubeconfig(view, files, ({ namespaces }) => (namespaces.has(context) ? namespaces.get(context) : ""));
      const contexts = targetOf("kube.context", view, undefined);
      return contexts && allOf(contexts.map(inContext));
    },
  },
  "aws.profile": {
    files: () => [],
    read: ({ occasion }) => (occasion.activity.context.host.variable ? ["default"] : undefined),
  },
  "gcloud.project": {
    files(view) {
      const folder = view.path(view.variable("CLOUDSDK_CONFIG") || "~/.config/gcloud");
      const chosen = view.flag(["--configuration"]) || view.variable("CLOUDSDK_ACTIVE_CONFIG_NAME");
      const active = chosen || view.file(`${folder}/active_config`).trim() || "default";
      // Without a machine, all runs that choose none share the active one.
      return [active === UNKNOWN && !chosen ? `${folder}/active_config` : `${folder}/configurations/config_${active}`];
    },
    read: (view, [file = UNKNOWN]) => known(iniValue(view.file(file), "core", "project")),
  },
  "terraform.workspace": {
    files: (view) => [view.path(`${view.variable("TF_DATA_DIR") || ".terraform"}/environment`)],
    read: (view, [file = UNKNOWN]) => known(view.file(file).trim() || "default"),
  },
};

export const targetFact = (name: TargetFact, about: string): [TargetFact, Fact] => [
  name,
  { about, kind: "word", of: (occasion, given) => targetOf(name, new ProgramView(occasion), given) },
];
