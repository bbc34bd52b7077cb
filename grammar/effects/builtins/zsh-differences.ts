// Where the builtins that zsh shares with bash do otherwise.
import type { Invocation } from "../calls/invocation.js";
import { clobber } from "../expand/assign.js";
import { isRedirected } from "../record/streams.js";
import { FROM_COPROCESS } from "../state/descriptors.js";
import type { Builtin } from "./builtin.js";

/** Options that change nothing that is followed, on or off. Most of bash's are among them, as zsh refuses them. */
const HARMLESS_OPTION =
  /^(?:no)?(?:errexit|errreturn|allexport|pipefail|unset|nounset|xtrace|verbose|clobber|nomatch|match|monitor|notify|errtrace|functrace|posix|physical|history|hist\w+|beep|hup|checkjobs|interactivecomments|localoptions|hashall|exec|vi|emacs|rmstarsilent)$/;

export const isHarmless = (name: string): boolean => HARMLESS_OPTION.test(name.replace(/[_-]/g, "").toLowerCase());

const DECLARES = new Set(["declare", "typeset", "local", "export", "readonly"]);

function setsOwnOption(words: readonly string[]): boolean {
  const end = words.findIndex((word, at) => !/^[-+]\w/.test(word) && !/^[-+]\w*o$/.test(words[at - 1] ?? ""));
  const options = end < 0 ? words : words.slice(0, end);
  return options.some((word) =>
    /^[-+]/.test(word) ? /[^-+aeuxvfCEHmnhbo]/.test(word) : !isHarmless(word) && word !== "noglob",
  );
}

/** The call changes zsh in a way that is not followed. */
function isNotFollowed({ shell, by, args, words }: Invocation): boolean {
  const hasOwnFlag = (): boolean => args.flags.some(({ model }) => !model);
  const texts = (): string[] => words.slice(1).map(({ text }) => text);
  if (DECLARES.has(by)) return hasOwnFlag() || (args.has("-F") && texts().some((text) => text.includes("=")));
  switch (by) {
    case "read":
      return (
        hasOwnFlag() ||
        /[?\uFDD2]/.test(args.operands[0]?.text ?? "") ||
        (texts().some((text) => /^-\w*p/.test(text)) && isRedirected(shell, FROM_COPROCESS)) ||
        /^[a-z_]\w*$/i.test(args.lastValue("-t") ?? args.lastValue("-n") ?? "")
      );
    case "unset":
      return hasOwnFlag();
    case "set":
      return setsOwnOption(texts());
    case "shift":
      return texts().some((text) => /^(?:-p|[a-z_]\w*)$/i.test(text));
    case "alias":
      return /^-\w*[gs]/.test(texts()[0] ?? "");
    default:
      return false;
  }
}

/** zsh refuses the call, or keeps what it does from the caller. */
function mayDoNothing({ shell, by, args }: Invocation): boolean {
  if (by === "read") return ["-a", "-n", "-N", "-p", "-i", "-e"].some((flag) => args.has(flag));
  if (by === "readonly") return shell.frame.call !== undefined;
  // There, `command` runs no builtin.
  if (by === "command") return !args.has("-v") && !args.has("-V");
  if (!DECLARES.has(by) || !args.has("-n")) return by === "mapfile";
  // Without the reference, what it names keeps its value. One that has none is just not there.
  return args.operands.some(({ text }) => shell.assigned.has(text.slice(text.indexOf("=") + 1)));
}

/** Runs a builtin that both shells have, or that only bash has. */
export function runShared(call: Invocation, builtin: Builtin): ReturnType<Builtin> {
  const { shell } = call;
  if (!shell.mayBeZsh) return builtin(call);
  const { position } = shell.store;
  const outcome = builtin(call);
  if (isNotFollowed(call) && shell.asZsh()) clobber(shell, call.span);
  if (!mayDoNothing(call) || !shell.store.hasChangedShell(position) || !shell.asZsh()) return outcome;
  shell.store.keepShellOf(position);
  return undefined;
}
