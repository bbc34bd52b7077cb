import { findModel } from "../../grammar/programs/catalog.js";
import type { ProgramModel } from "../../grammar/programs/model.js";
import type { CompiledPolicy } from "../../runtime/engine/compiled.js";
import type { Settings } from "../../runtime/settings.js";

const marksSecrets = ({ secrets, subcommands = [] }: ProgramModel): boolean =>
  secrets !== undefined || subcommands.some(marksSecrets);

/**
 * Hands the scrubber the models that mark secrets. A mark keeps words from the judge, so an untrusted layer may mark
 * only its own programs: those that neither policyc nor a trusted layer has a model of.
 */
export function withSecretMarks(settings: Settings, { models: [first, ...others] }: CompiledPolicy): Settings {
  const trusted = first?.programs ?? [];
  const isOwn = ({ names }: ProgramModel): boolean =>
    names.every((name) => !name.endsWith("*") && !findModel(name, trusted));
  const programs = [...trusted, ...others.flatMap((models) => models.programs.filter(isOwn))].filter(marksSecrets);
  return programs.length > 0 ? { ...settings, scrub: { ...settings.scrub, programs } } : settings;
}
