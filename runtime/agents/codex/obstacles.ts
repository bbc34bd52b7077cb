import { type Fields, fieldsOf, itemsOf } from "../../json-fields.js";
import { realPathOf } from "../../layers/policy-files.js";
import { messageOf } from "../../user-error.js";
import { type Obstacles, type Site, untrustedFolder } from "../common/site.js";
import { listHooks } from "./list-hooks.js";

const TRUST_IT = "Open /hooks in Codex, and trust it.";

/** Codex trusts a hash of each hook that only it can work out, so it is asked. */
export const obstacles: Obstacles = (site) =>
  listHooks(site).then(
    (listing) => obstaclesIn(listing, site),
    (error) => [
      `Codex could not be asked whether it trusts the hook (${messageOf(error)}). Make \`codex app-server\` work here, and run this again.`,
    ],
  );

function obstaclesIn({ hooks, warnings, errors }: Fields, { scope, file, project, launcher }: Site): string[] {
  const guard = itemsOf(hooks).find(
    ({ eventName, sourcePath, command }) =>
      eventName === "preToolUse" &&
      realPathOf(String(sourcePath)) === realPathOf(file) &&
      String(command).includes(launcher),
  );
  if (guard === undefined) {
    const causes = [warnings, errors].flat().flatMap((cause) => fieldsOf(cause).message ?? cause ?? []);
    if (scope === "project" && causes.length === 0) return [`${untrustedFolder("Codex", project)} ${TRUST_IT}`];
    return [
      `Codex does not load the hook in ${file} (${causes.join("; ") || "it gives no cause"}). See /hooks in Codex.`,
    ];
  }
  if (guard.enabled === false)
    return [`The hook in ${file} is disabled in Codex. Open /hooks in Codex, and enable it.`];
  if (guard.trustStatus === "trusted" || guard.isManaged === true) return [];
  const state = guard.trustStatus === "modified" ? "has changed since it was trusted" : "is not trusted";
  return [`The hook in ${file} ${state}, so Codex skips it. ${TRUST_IT}`];
}
