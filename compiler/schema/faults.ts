import type { Fault } from "../diagnostic.js";

export const schemaFault: Fault = {
  code: "schema",
  severity: "error",
  why: "A value is missing, or is not of the kind that its key takes.",
  bad: 'fields: [write]\npaths: ["/etc/**"]',
  good: 'fields: [writes]\npaths: ["/etc/**"]',
};

export const unknownKey: Fault = {
  code: "unknown-key",
  severity: "error",
  why: "A misspelled key would be ignored, and the rule would do something other than it says.",
  bad: 'paths: ["/etc/**"]\nacton: block',
  good: 'paths: ["/etc/**"]\naction: block',
};
