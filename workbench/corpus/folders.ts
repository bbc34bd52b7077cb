import { homedir } from "node:os";
import { resolve } from "node:path";
import type { TranscriptSession } from "../../runtime/agents/adapter.js";
import { absolute } from "../../runtime/engine/events/read.js";
import type { PolicyEvent } from "../../runtime/engine/types.js";
import { workspaceFinder } from "../../runtime/layers/index.js";

const USUAL_HOME = /^\/(?:(?:home|Users)\/[^/]+|root)(?=\/|$)/;

export interface FolderOptions {
  cwd?: string | undefined;
  home?: string | undefined;
}

export interface Folders {
  cwd: string;
  home: string;
  workspace: string;
}

/** Fills in the folders that a record leaves out. */
export class FolderDefaults {
  readonly #cwd: string;
  readonly #home: string | undefined;
  readonly #ownHome = homedir();
  readonly #workspaceOf = workspaceFinder();

  constructor({ cwd = ".", home }: FolderOptions) {
    this.#cwd = resolve(cwd);
    this.#home = home === undefined ? undefined : resolve(home);
  }

  /** A transcript names no home folder, and may be a teammate's. */
  ofSession({ cwd = this.#cwd, root = cwd }: TranscriptSession): Folders {
    const home = this.#home ?? USUAL_HOME.exec(root)?.[0] ?? this.#ownHome;
    return { cwd, home, workspace: this.#workspaceOf(root) };
  }

  ofEvent(event: PolicyEvent): Folders {
    const home = event.home || this.#home || this.#ownHome;
    const cwd = absolute(event.cwd || ".", this.#cwd, home);
    return { cwd, home, workspace: event.workspace || this.#workspaceOf(cwd) };
  }
}
