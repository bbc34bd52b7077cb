// policyc is in no registry, and a tarball on a laptop is out of CI's reach. So the workflow gets a copy to install.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import glob from "fast-glob";
import { create } from "tar";
import { fieldsOf, parseFields } from "../../runtime/json-fields.js";
import { statOf } from "../../runtime/layers/policy-files.js";
import { packageManifest, packagePath } from "../../runtime/package-root.js";

export const COPY = ".github/policyc/policyc.tar.gz";

export const textOf = (path: string): string => (statOf(path)?.isFile() ? readFileSync(path, "utf8") : "");

/** Whether `npm ci` gets policyc on any machine. */
export function isLockedByUrl(project: string): boolean {
  const { packages } = parseFields(textOf(join(project, "package-lock.json"))) ?? {};
  return /^(?:https?|git|git\+https?|git\+ssh):/.test(
    String(fieldsOf(fieldsOf(packages)["node_modules/policyc"]).resolved),
  );
}

/** The running policyc as npm would install it. The same files give the same bytes. */
export function packedCopy(): Buffer {
  const cwd = packagePath();
  const patterns = ["package.json", "LICENSE", ...packageManifest().files].map((entry) =>
    statOf(join(cwd, entry))?.isDirectory() ? `${entry}/**` : entry,
  );
  const names = glob.sync(patterns, { cwd }).sort();
  const chunks: Buffer[] = [];
  const options = { cwd, prefix: "package", gzip: true, portable: true, mtime: new Date(0), sync: true } as const;
  // pnpm stores equal files as hard links, which npm would not unpack. So tar is kept from noticing them.
  const linkCache = Object.assign(new Map(), { get: () => undefined });
  create({ ...options, linkCache }, names).on("data", (chunk: Buffer) => chunks.push(chunk));
  return Buffer.concat(chunks);
}
