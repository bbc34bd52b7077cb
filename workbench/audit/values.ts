import { InvalidArgumentError } from "commander";
import { UserError } from "../../runtime/user-error.js";

const UNIT_MS: Record<string, number> = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000, w: 604_800_000 };

export function rateValue(text: string): number {
  const rate = text.trim() === "" ? Number.NaN : Number(text);
  if (!(rate >= 0 && rate <= 1)) throw new InvalidArgumentError("Give a number from 0 to 1, such as 0.05.");
  return rate;
}

export function wholeValue(text: string): number {
  if (!/^\d{1,15}$/.test(text)) throw new InvalidArgumentError("Give a whole number, such as 50.");
  return Number(text);
}

export function hashValue(text: string): string {
  if (!/^[\da-f]{64}$/i.test(text)) throw new InvalidArgumentError("Give all 64 hex digits of a record's hash.");
  return text.toLowerCase();
}

/** The ISO time at which a window such as `24h` or `2026-01-31` opens. */
export function windowStart(window: string): string {
  const [, amount, unit = ""] = /^(\d+(?:\.\d+)?)\s*([smhdw])$/.exec(window) ?? [];
  const day = /^\d{4}-\d{2}-\d{2}(?=T|$)/.exec(window)?.[0];
  // Date reads 31 February as a day in March.
  const isDate = day !== undefined && new Date(day).toJSON()?.startsWith(day);
  const start = isDate ? Date.parse(window) : Date.now() - Number(amount) * Number(UNIT_MS[unit]);
  if (Number.isNaN(start)) {
    throw new UserError(`"${window}" is no window: write a number and a unit (30m, 24h, 7d), or a date (2026-01-31)`);
  }
  return new Date(Math.max(0, start)).toISOString();
}
