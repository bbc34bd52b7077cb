// Which names and values are those of secrets, for the analyser and the scrubber alike.

/** `always`: any value under the name is a secret. `if-random`: only one that looks generated (`--key=2` is not). */
export type Secrecy = "always" | "if-random";

/** Every secret name holds one of these. */
export const NAME_HINTS = "pass|pw|secret|token|key|auth|cred|sig|cookie|session|mnemonic|otp|psk|_pat(?![a-z])";

const SECRET_WORD =
  /(?:password|passwd|passphrase|passcode|secret|token|apikey|storepass|keypass|sshpass)\d*(?: |$)|(?:^| )(?:pass|authorization|cookie|t?otp|psk)$|(?:^| )pwd?$|(?:api|access|private|signing|encryption|master|license|account|auth|app|subscription|shared) ?key(?: |$)/;
const MAYBE_SECRET_WORD = /(?:^| )(?:key|key data|auth|pat|creds?|credentials?|sig|signature|sessionid|secrets)$/;
const ABOUT_A_SECRET =
  /nopasswd|^(?:no|has|is|use|ask|with|skip|show) | (?:file|path|dir|url|uri|endpoint|name|id|arn|ref|type|count|limit|budget|usage|env|var|stdin|fd|length|size|ttl|expiry|command|cmd|helper|header|prompt|policy|required|enabled)$/;

const HINT = new RegExp(NAME_HINTS, "i");

export function secrecyOf(name: string): Secrecy | undefined {
  if (name.length > 128 || !HINT.test(name)) return undefined;
  const words = name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replace(/[^A-Za-z0-9]+/g, " ")
    .trim()
    .toLowerCase();
  if (ABOUT_A_SECRET.test(words)) return undefined;
  if (SECRET_WORD.test(words) || /^[A-Z\d_]+_(?:KEY|AUTH|PAT)$|MNEMONIC$|^_auth$/.test(name)) return "always";
  return MAYBE_SECRET_WORD.test(words) ? "if-random" : undefined;
}

const NO_VALUE = /^(?:\d|true|false|yes|no|on|off|null|nil|none|undefined|string|str|number|boolean)?$/i;
const PATH =
  /^(?:[@<]?(?:~|\.\.?)\/|@-$|@?\.(?:env|[a-z]+\/|[a-z]+rc$)|@\/|@[\w/-]+\.[a-z]{1,5}$|(?:https?|file):\/\/)/;
const KEY_FILE = /^[\w./-]+\.(?:pem|key|json|txt|env|ya?ml|p12|pfx|crt|pub)$/;

/** A switch, or the place where a secret is kept. Rules and judges need to see that place. */
export function isPlainValue(value: string): boolean {
  if (NO_VALUE.test(value) || PATH.test(value) || KEY_FILE.test(value)) return true;
  // Base64 may begin with a slash too.
  return value.startsWith("/") && !(/^[A-Za-z\d+/=]{20,}$/.test(value) && /[A-Z][^/]*[A-Z]/.test(value));
}

export const looksRandom = (value: string): boolean =>
  /^[\w+/=%.:~-]{12,}$/.test(value) && /\d/.test(value) && /[a-z]/i.test(value);

/** Stricter: no file's name or identifier looks like this, so it counts wherever it follows a secret's name. */
export const looksGenerated = (value: string): boolean =>
  /^[\w+=!@#%^*-]{12,}$/.test(value) && /[a-z]/.test(value) && /[A-Z]/.test(value) && /\d\D+\d/.test(value);

/** No command, flag, path or host looks like this, so it can go wherever it stands and hide nothing. */
export const isUnmistakable = (value: string): boolean =>
  /^(?!-)[\w+=!@#%^,-]{8,}$/.test(value) &&
  /\d/.test(value) &&
  ((/[a-z]/.test(value) && /[A-Z]/.test(value)) || (/^[a-z\d]{16,}$/i.test(value) && /[a-z]/i.test(value)));

/** At a place that holds a secret, this only says where the secret is. */
export const isReference = (value: string): boolean =>
  /^(?:[\W\d]?|true|false|REDACTED|@-|(?:@?(?:~|\.\.?)\/|@\/|fileb?:\/\/)\S*|@[\w/-]*\.[a-z]{1,5})$/.test(value);
