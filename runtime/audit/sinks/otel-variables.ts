// OpenTelemetry's standard environment variables, as far as they bear on a sink.
import { unescape as percentDecoded } from "node:querystring";
import { positiveOr } from "../../deadline.js";

const DEFAULT_TIMEOUT_MS = 10_000;

const exporterVariable = (name: string): string | undefined =>
  process.env[`OTEL_EXPORTER_OTLP_LOGS_${name}`] || process.env[`OTEL_EXPORTER_OTLP_${name}`];

function pairsIn(text = ""): Record<string, string> {
  const found = text.matchAll(/([^,=\s]+)\s*=([^,]*)/g);
  return Object.fromEntries(Array.from(found, ([, name, value = ""]) => [name, percentDecoded(value.trim())]));
}

export function resourceAttributes(): Record<string, string> {
  const { OTEL_RESOURCE_ATTRIBUTES: pairs, OTEL_SERVICE_NAME: name } = process.env;
  return { "service.name": "policyc", ...pairsIn(pairs), ...(name && { "service.name": name }) };
}

export const exportTimeoutMs = (): number => positiveOr(Number(exporterVariable("TIMEOUT")), DEFAULT_TIMEOUT_MS);

/** From the variable that the sink names. Else from the standard ones, if they are for this collector: they hold keys. */
export function headersFor(collector: URL, variable: string | undefined): Record<string, string> {
  if (variable) {
    if (!process.env[variable]) throw new Error(`the variable ${variable} is not set`);
    return pairsIn(process.env[variable]);
  }
  const endpoint = exporterVariable("ENDPOINT") ?? "";
  const isSame = URL.canParse(endpoint) && new URL(endpoint).origin === collector.origin;
  return isSame ? pairsIn(exporterVariable("HEADERS")) : {};
}
