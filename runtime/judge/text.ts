import { withEllipsis } from "../printable.js";

const MAX_REASON = 200;

export function countCodePoints(text: string): number {
  let count = 0;
  for (const _ of text) count++;
  return count;
}

/** The first `max` code points, and `…` if there were more. */
export function clip(text: string, max: number): string {
  const kept = Array.from(text.slice(0, max * 2))
    .slice(0, max)
    .join("");
  return kept.length < text.length ? `${kept}…` : text;
}

/** At most `max` UTF-16 units. Both ends stay, so that padding at the start does not hide a command's last step. */
export function clipMiddle(text: string, max: number): string {
  if (text.length <= max) return text;
  const tail = Math.floor(max / 3);
  return withEllipsis(text.slice(0, max - tail - 1)) + text.slice(-tail).replace(/^[\uDC00-\uDFFF]/, "");
}

export const collapse = (text: string): string => text.replace(/[\p{Cc}\p{Cf}\s]+/gu, " ").trim();

export const reasonLine = (text: string): string => clip(collapse(text), MAX_REASON) || "no reason given";
