import type { ProgramModel } from "../model.js";
import { AGENTS } from "./agents.js";
import { BINARIES } from "./binaries.js";
import { BUILDERS } from "./builders.js";
import { CLOUD } from "./cloud.js";
import { CONTAINERS } from "./containers.js";
import { DATABASES } from "./databases.js";
import { DEVICES } from "./devices.js";
import { DOCUMENT_TOOLS } from "./documents.js";
import { ECOSYSTEMS } from "./ecosystems.js";
import { ENVIRONMENTS } from "./environments.js";
import { gh } from "./forges/gh.js";
import { glab } from "./forges/glab.js";
import { GIT_COMPANIONS, git } from "./git/index.js";
import { GO } from "./go.js";
import { INFRASTRUCTURE } from "./infrastructure.js";
import { INTERPRETERS } from "./interpreters.js";
import { JAVASCRIPT } from "./javascript.js";
import { JAVASCRIPT_PACKAGES } from "./javascript-packages.js";
import { KUBERNETES } from "./kubernetes.js";
import { OTHER_VERSION_CONTROL } from "./other-version-control.js";
import { policyc } from "./policyc.js";
import { PYTHON } from "./python.js";
import { PYTHON_PACKAGES } from "./python-packages.js";
import { RUST } from "./rust.js";
import { TOOLCHAINS } from "./toolchains.js";

export const DEVELOPMENT_FAMILIES: Readonly<Record<string, readonly ProgramModel[]>> = {
  "version control": [git, ...GIT_COMPANIONS, gh, glab, ...OTHER_VERSION_CONTROL],
  Python: [...PYTHON, ...PYTHON_PACKAGES],
  JavaScript: [...JAVASCRIPT, ...JAVASCRIPT_PACKAGES],
  "other languages": [...GO, ...RUST, ...INTERPRETERS, ...ECOSYSTEMS],
  "build tools": [...BUILDERS, ...BINARIES, ...ENVIRONMENTS, ...TOOLCHAINS],
  documents: DOCUMENT_TOOLS,
  containers: [...CONTAINERS, ...KUBERNETES],
  cloud: [...CLOUD, ...INFRASTRUCTURE],
  databases: DATABASES,
  phones: DEVICES,
  "agents and their tools": [...AGENTS, policyc],
};

export const DEVELOPMENT_PROGRAMS: readonly ProgramModel[] = Object.values(DEVELOPMENT_FAMILIES).flat();
