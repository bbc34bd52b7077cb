// Puts on each event what its verdict took from the machine, so that the log can be judged again without one.
import type { Host } from "../../grammar/host.js";
import { KEY_FILE, VARIABLES_FILE } from "../../grammar/programs/places.js";
import { addTo } from "../engine/glob-map.js";
import type { GivenSession } from "../engine/session/given.js";
import type { PolicyEvent, Verdict } from "../engine/types.js";
import type { Recall } from "./recall.js";

type Texts = [path: string, text: string][];

const unlessEmpty = <Value extends object>(value: Value | undefined): Value | undefined =>
  value && Object.keys(value).length > 0 ? value : undefined;

/** A path that the verdict does not show only went into a fact, or may hold a variable's value. */
function shownPart(
  { wrote, created, origins = {}, rules }: GivenSession,
  { effects, variables }: Verdict,
): GivenSession {
  const shown = new Set([...effects.reads, ...effects.writes].flatMap(({ path }) => [path, `${path}/**`]));
  return {
    wrote: unlessEmpty([...new Set(wrote)].filter((path) => shown.has(path))),
    created: unlessEmpty([...new Set(created)].filter((path) => shown.has(path))),
    origins: unlessEmpty(Object.fromEntries(Object.entries(origins).filter(([path]) => !variables || shown.has(path)))),
    rules,
  };
}

export class Used {
  /** Each event's own, one for each stack of layers. */
  private readonly verdicts = new Map<PolicyEvent, Verdict[]>();
  private readonly looks = new Map<PolicyEvent, Texts[]>();
  private looked: Texts = [];

  constructor(private readonly recall: Recall) {}

  /** Notes the files that are read but not run, such as the `package.json` that lists the workspaces. */
  watching({ file }: Host): Host["file"] {
    return (
      file &&
      ((path) => {
        const found = file(path);
        if (found && "text" in found) this.looked.push([path, found.text]);
        return found;
      })
    );
  }

  note(verdict: Verdict, event: PolicyEvent): void {
    addTo(this.verdicts, event, verdict);
    addTo(this.looks, event, this.looked);
    this.looked = [];
  }

  on(event: PolicyEvent): PolicyEvent {
    const { recall } = this;
    const verdicts = this.verdicts.get(event) ?? [];
    const [first] = verdicts;
    if (!first) return event;
    const variables = unlessEmpty([...new Set(verdicts.flatMap((verdict) => verdict.variables ?? []))]);
    const scripts = new Map(verdicts.flatMap((verdict) => verdict.scripts ?? []).map((it) => [it.path, it]));
    const looks = [...new Map(this.looks.get(event)?.flat())].filter(([path]) => !scripts.has(path));
    const shown = looks.filter(([path]) => !variables && !VARIABLES_FILE.test(path) && !KEY_FILE.test(path));
    const files = Object.fromEntries([...[...scripts.values()].map(({ path, text }) => [path, text]), ...shown]);
    const session = recall.used && shownPart(recall.used, { ...first, variables });
    const isPartial = variables || shown.length < looks.length || recall.hasPrivate || recall.gap !== undefined;
    const used = {
      facts: unlessEmpty(Object.assign({}, ...verdicts.map(({ facts }) => facts))),
      variables,
      partial: isPartial ? true : undefined,
      session: Object.values(session ?? {}).some(Boolean) ? session : undefined,
      committed: unlessEmpty(Object.keys(files).filter((path) => scripts.get(path)?.counts !== "typed")),
      // An empty one says that a script was looked for, and was not there.
      files: first.flows.some(({ as }) => as === "code") ? files : unlessEmpty(files),
    };
    return { ...event, ...Object.fromEntries(Object.entries(used).filter(([, value]) => value !== undefined)) };
  }
}
