import { type Destination, parseDestinations } from "../../../grammar/effects/hosts.js";
import { hostNamed, normaliseHost } from "../../../grammar/effects/hosts-names.js";
import { UNKNOWN } from "../../../grammar/effects/marks.js";
import type { Span } from "../../../grammar/effects/types.js";
import { contains } from "../../../grammar/text.js";
import { type GuessInput, isScript, spanOf, type WordGroup } from "./input.js";
import { withVariablesMarked } from "./paths.js";

export interface HostGuess {
  destination: Destination;
  typed: string;
  by: string;
  span: Span | undefined;
  /** Nothing but its name says that it is a host, so it counts only for a rule that spells that name. */
  nameOnly: boolean;
}

const URL_START = /[a-z][a-z\d+.-]{0,30}:\/\/|https?:[/\\]/i;
const LONGEST_SCHEME = 31;
const DOTTED_QUAD = /^(?:[^/@]*@)?\d{1,3}(?:\.\d{1,3}){3}\.?(?:[:/]|$)/;
/** Two groups and a digit, which a slice such as `[::2]` or a name such as `Face::add` lacks. */
const IPV6 = /^\[?(?=[\da-f:]{0,39}\d)(?:[\da-f]{3,4}:[\da-f:]*:[\da-f]|::ffff:)/i;
/** Less `package@1.2`, `action@v4` and `package@latest`. */
const LOGIN = /^[\w.+:-]+@(?!v?\d|(?:latest|next|beta|canary|main|master)$)[^@/]/i;
/** Shorter numbers are counts and versions, though each is an address to a resolver. */
const SMALL_NUMBER = /^(?!(?:\d\.){3}\d$)[\d.]{1,7}$|^0x[\da-f]{0,6}$/i;
const SOCKET_DEVICE = /\/dev\/(?:tcp|udp)\/([^/]+)\/?(\d*)/;
/** Most words: they can only be a name. */
const PLAIN_WORD = /^[a-z_][\w.-]*$/i;
const MAY_BE_HOST = /^[^-./~*$]|[:@]|\/dev\//;

/** Some reading of it may be a URL, a login, an address or a name with a dot. */
const MORE_THAN_DOTLESS_NAME = /[.%$@\x80-\uffff]|:[/\\]|:[^:\d]*[:\d]|\/dev\/|^[^a-z_]*\d/is;

/**
 * Each word that is a URL, `user@host` or an IP address, and each that could be a name. Most words could only be
 * a name without a dot, and count only with `dotless`.
 */
export function guessHosts({ groups, assigned }: GuessInput, dotless: boolean): HostGuess[] {
  const guesses = new Map<string, HostGuess>();
  const seen = new Set<string>();
  for (const group of groups) {
    if (group.directories.length === 0) continue;
    for (const phrase of group.phrases) {
      const by = phrase[0]?.text ?? "";
      for (const word of phrase) {
        const isBare = word.shape !== "other";
        if (isBare ? !dotless && word.shape === "name" : isMereScript(word.text, group)) continue;
        if (seen.has(word.text)) continue;
        seen.add(word.text);
        if (!dotless && !isBare && !MORE_THAN_DOTLESS_NAME.test(word.text)) continue;
        if (!isBare && (!MAY_BE_HOST.test(word.text) || SMALL_NUMBER.test(word.text))) continue;
        const plain = isBare ? hostNamed(word.text) : PLAIN_WORD.test(word.text) && normaliseHost(word.text);
        if (plain) {
          const guess = { destination: plain, typed: word.text, by, span: spanOf(word, group), nameOnly: true };
          if (!guesses.has(plain.host)) guesses.set(plain.host, guess);
          continue;
        }
        for (const [text, nameOnly] of readingsOf(withVariablesMarked(word.text, assigned))) {
          for (const destination of parseDestinations(text)) {
            const key = `${destination.host} ${destination.port} ${destination.scheme} ${nameOnly}`;
            if (guesses.has(key) || (nameOnly && destination.host === "*")) continue;
            guesses.set(key, { destination, typed: word.text, by, span: spanOf(word, group), nameOnly });
          }
        }
      }
    }
  }
  return [...guesses.values()];
}

/** Clients drop line ends from a URL, and take what precedes an `@` for a login, so these may reach across pieces. */
const isMereScript = (word: string, group: WordGroup): boolean =>
  isScript(word, group) && contains(word, " ") && !/@|:[/\\]/.test(word);

type Reading = [text: string, nameOnly: boolean];

function readingsOf(word: string): Reading[] {
  if (word.includes(UNKNOWN)) {
    const known = word.replaceAll(UNKNOWN, "");
    return [...readingsOfText(word), ...readingsOfText(known).map(([text]): Reading => [text, true])];
  }
  return readingsOfText(word);
}

function readingsOfText(word: string): Reading[] {
  const socket = word.includes("/dev/") ? SOCKET_DEVICE.exec(word) : null;
  if (socket) return [[`${socket[1]}:${socket[2]}`, false]];
  const hasColon = word.includes(":");
  const slash = hasColon ? word.search(/:[/\\]/) : -1;
  // The regex is slow, so it starts no earlier than it could match.
  const from = Math.max(0, slash - LONGEST_SCHEME);
  const url = slash < 0 ? -1 : word.slice(from).search(URL_START);
  if (url >= 0) return [[word.slice(from + url), false]];

  const isHost = (text: string): boolean => DOTTED_QUAD.test(text) || IPV6.test(text) || LOGIN.test(text);
  const readings: Reading[] = [[word, !isHost(word)]];
  if (!hasColon || IPV6.test(word)) return readings;
  // `TCP:host:80`, `8080:host:80`
  const parts = word.split(":");
  for (let i = 1; i < parts.length; i++) {
    const rest = `${parts[i]}:${parts[i + 1] ?? ""}`;
    if (parts[i]?.includes(".") && !SMALL_NUMBER.test(parts[i] ?? "")) readings.push([rest, !isHost(rest)]);
  }
  return readings;
}
