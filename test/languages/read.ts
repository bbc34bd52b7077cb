import { analyze } from "../../grammar/index.js";

export const quoted = (text) => `'${text.replaceAll("'", `'\\''`)}'`;
export const python = (code) => `python3 -c ${quoted(code)}`;
export const node = (code) => `node -e ${quoted(code)}`;
export const analysed = (command) => analyze(command, { cwd: "/p", home: "/h" });

const file = (verb, { path, tree, within }) =>
  `${verb} ${path.replace(/^\/p\//, "")}${tree ? " +tree" : within ? " +within" : ""}`;

/** All that a command does beyond starting its first program, in a sorted line. */
export function summary(command) {
  const { effects, doubts } = analysed(command);
  const parts = [
    ...effects.exec.slice(1).map(({ argv }) => `run ${argv.join(" ")}`),
    ...effects.reads.map((effect) => file("read", effect)),
    ...effects.writes.map((effect) => file(effect.op, effect)),
    ...effects.net_dst.map(({ host }) => `reach ${host}`),
    ...(effects.exec[0].opaque ? ["opaque"] : []),
  ];
  const fields = [...new Set(doubts.flatMap((doubt) => doubt.fields))].sort();
  if (fields.length > 0) parts.push(fields.length === 4 ? "doubt" : `doubt ${fields.join(" ")}`);
  return [...new Set(parts)].sort().join(", ");
}

/** Each flow that ends in a file, a host or code. */
export function flowsOf(command) {
  const { effects, flows } = analysed(command);
  const nameOf = (id) => {
    const [field, index] = id.split("/");
    const { path, host, program } = effects[field][index];
    return path?.replace(/^\/p\//, "") ?? host ?? program;
  };
  const shown = flows.filter(({ from, to, as }) => !from.startsWith("exec") && (as || !to.startsWith("exec")));
  return [...new Set(shown.map(({ from, to, as }) => `${nameOf(from)} > ${as ?? nameOf(to)}`))].sort().join(", ");
}
