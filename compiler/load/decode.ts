import type { Encoding } from "../source/file.js";

/** By the byte-order mark, or by the zero byte that UTF-16 gives a first ASCII character. */
export function encodingOf(bytes: Uint8Array): Encoding {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0)) return "utf-16be";
  return "utf-8";
}

export interface Decoded {
  text: string;
  encoding: Encoding;
  byteOrderMark: boolean;
  /** The offset of the first thing that is no text in this encoding. */
  damagedAt?: number;
}

export function decode(content: Uint8Array | string): Decoded {
  const encoding = typeof content === "string" ? "utf-8" : encodingOf(content);
  const whole = typeof content === "string" ? content : new TextDecoder(encoding, { ignoreBOM: true }).decode(content);
  const byteOrderMark = whole.startsWith("\uFEFF");
  const text = byteOrderMark ? whole.slice(1) : whole;
  const replaced = text.indexOf("\uFFFD");
  const damagedAt = replaced >= 0 && !isValid(content, encoding) ? replaced : text.indexOf("\0");
  return { text, encoding, byteOrderMark, ...(damagedAt >= 0 && { damagedAt }) };
}

function isValid(content: Uint8Array | string, encoding: Encoding): boolean {
  try {
    if (typeof content !== "string") new TextDecoder(encoding, { fatal: true }).decode(content);
    return true;
  } catch {
    return false;
  }
}
