import type { Fault } from "../diagnostic.js";
import { schemaFault, unknownKey } from "../schema/faults.js";
import { MAX_ALIASED_VALUES, MAX_DEPTH, MAX_FILE_BYTES } from "./limits.js";

export const badYaml: Fault = {
  code: "bad-yaml",
  severity: "error",
  why: "The file is not valid YAML, so none of it can be read.",
  bad: "paths: [**/.env]",
  good: 'paths: ["**/.env"]',
};

export const badEncoding: Fault = {
  code: "bad-encoding",
  severity: "error",
  why: "The file is not UTF-8 or UTF-16 text, so a rule could mean something other than what its author sees.",
  bad: 'paths: ["~/caf\0/**"]',
  good: 'paths: ["~/café/**"]',
};

export const tooLarge: Fault = {
  code: "too-large",
  severity: "error",
  why: `A file may hold ${MAX_FILE_BYTES / 2 ** 20} MiB, nest ${MAX_DEPTH} levels deep, and repeat ${MAX_ALIASED_VALUES} values by alias.`,
  bad: 'paths: &all ["/etc/**", *all]',
  good: 'paths: ["/etc/**"]',
};

export const duplicateKey: Fault = {
  code: "duplicate-key",
  severity: "error",
  why: "Only one of the two values could count.",
  bad: 'paths: ["~/.bashrc"]\npaths: ["~/.zshrc"]',
  good: 'paths: ["~/.bashrc", "~/.zshrc"]',
};

export const badInclude: Fault = {
  code: "bad-include",
  severity: "error",
  why: "The included rules would be missing. A workspace may include only files inside itself.",
  bad: "include: [./missing.yaml]",
  good: "include: []",
};

export const unknownPack: Fault = {
  code: "unknown-pack",
  severity: "error",
  why: "The pack's rules would be missing.",
  bad: "settings:\n  packs: [payment]",
  good: "settings:\n  packs: [payments]",
};

/** The faults that are found while files are read, before any check runs. None can be disabled. */
export const LOAD_FAULTS: readonly Fault[] = [
  badYaml,
  badEncoding,
  tooLarge,
  duplicateKey,
  badInclude,
  unknownPack,
  schemaFault,
  unknownKey,
];
