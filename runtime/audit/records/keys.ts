import { createPrivateKey, createPublicKey, generateKeyPairSync, type KeyObject } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { messageOf, UserError } from "../../user-error.js";
import { writeAtomically } from "../../write-atomically.js";
import { auditFolder } from "../store/open.js";

export const publicKeyPath = (home: string): string => join(auditFolder(home), "signing-key.pub");

/** The device's key, made on first use. The caller holds the run lock. */
export function signingKey(home: string, hasRecords: boolean): KeyObject {
  const path = join(auditFolder(home), "signing-key.pem");
  const isNew = !existsSync(path);
  if (isNew && hasRecords) {
    throw new UserError(
      `${path} is missing, and no other key can go on with its chain: restore it, or move ${auditFolder(home)} away`,
    );
  }
  if (isNew) {
    writeAtomically(path, generateKeyPairSync("ed25519").privateKey.export({ type: "pkcs8", format: "pem" }), {
      flush: true,
    });
  }

  let key: KeyObject;
  try {
    key = createPrivateKey(readFileSync(path));
    if (key.asymmetricKeyType !== "ed25519") throw new Error("it is of another type");
  } catch (error) {
    throw new UserError(`cannot read an Ed25519 key from ${path} (${messageOf(error)}): restore it`);
  }
  const publicKey = createPublicKey(key).export({ type: "spki", format: "pem" });
  const published = existsSync(publicKeyPath(home)) && readFileSync(publicKeyPath(home), "utf8");
  if (published !== publicKey) writeAtomically(publicKeyPath(home), publicKey, { mode: 0o644, flush: true });
  return key;
}
