import { parseDestinations, parsePort } from "../hosts.js";
import { isKnown, UNKNOWN } from "../marks.js";
import { withAsciiDecoded } from "../paths.js";
import { connect } from "../record/network.js";
import { type Field, withText } from "../state/shell.js";
import { mergeSources } from "../state/value.js";
import { readFile } from "./files.js";
import type { Invocation } from "./invocation.js";

const FILE_URL = /^file:(?:\/\/[^/]*)?(\/.*)/is;

/** `host:path` or a URL, as scp, rsync and git tell them from a local path. */
export const isRemotePath = (text: string): boolean => /^[^/]+:/.test(text) && !FILE_URL.test(text);

export function reachHost(call: Invocation, field: Field, port?: Field): void {
  const path = FILE_URL.exec(field.text)?.[1];
  if (path !== undefined) {
    call.receive(readFile(call, withText(field, withAsciiDecoded(path))).sources, false);
    // An upload to a `file:` URL is a write, and no model says which way the data goes.
    if (call.args.has("send")) call.doubt(field, "unresolved-word", ["writes"]);
    return;
  }
  const isSocket =
    /^(?:\/|[\w+]+:\/\/)/.test(field.text) && isKnown(field.text) && parseDestinations(field.text).length === 0;
  if (field.text === "" || isSocket) return;
  call.hosts = mergeSources(call.hosts, connect(call.shell, field, call.by, port && parsePort(port.text)));
}

export function reachRepository(call: Invocation, field: Field): void {
  if (field.text.startsWith(UNKNOWN)) call.doubt(field, "unresolved-word", ["exec"]);
  if (isRemotePath(field.text) || field.text.startsWith(UNKNOWN)) reachHost(call, field);
}
