// What these programs fetch becomes a project or its dependencies. Session memory does not count it as a download.

const PROGRAMS = new Set(
  `git hg svn jj npm npx pnpm yarn bun pip pipx uv poetry conda mamba micromamba cargo go gem bundle composer brew
  apt apt-get dnf yum apk mvn gradle dotnet`.split(/\s+/),
);
const FORGE_CLIENTS = new Set(["gh", "glab"]);

export const isCheckout = ({ names, args }: { names: readonly string[]; args: readonly string[] }): boolean =>
  names.some((name) => PROGRAMS.has(name) || (FORGE_CLIENTS.has(name) && (args[0] === "repo" || args[0] === "pr")));
