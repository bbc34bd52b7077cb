import { sha256 } from "../../sha256.js";

export function hashOfRecord(record: object): string {
  const entries = Object.entries(record).filter(([key]) => key !== "hash" && key !== "signature");
  return sha256(JSON.stringify(Object.fromEntries(entries.sort(([one], [other]) => (one < other ? -1 : 1)))));
}
