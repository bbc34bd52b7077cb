import type { ProgramModel, Use } from "../model.js";
import { type Behaviour, optional, unseen, valued } from "../shorthand.js";

interface Format extends Behaviour {
  compress: readonly string[];
  decompress: readonly string[];
  print?: readonly string[];
  extension: string;
  /** Which it has of `-r` (whole folders), `-S` (another extension) and `-o` (a named output). */
  naming?: readonly ("-r" | "-S" | "-o")[];
  /** The extension that it adds when it unpacks a file that lacks its own. */
  fallback?: string;
  /** It leaves its input in place unless it gets `--rm`. */
  keeps?: boolean;
}

const SHARED_SWITCHES = `-0 -1|--fast -2 -3 -4 -5 -6 -7 -8 -9|--best -c|--stdout|--to-stdout -d|--decompress|--uncompress
  -f|--force -h -k|--keep -l|--list -q|--quiet -t|--test -v|--verbose -V -z|--compress`;
const WRITES_NO_FILE = ["-c", "-l", "-t"];

/** The uses of the file that unpacking an operand makes. */
function unpacked(extension: string, unless: readonly string[], fallback?: string): Use[] {
  const tarForm = "\\.t(?:[agx]z|bz2?|lz|zst)$";
  return [
    { as: "write", match: "^(.+)[.-][a-z\\d]+$", except: tarForm, unless },
    { as: "write", match: `^(.+)${tarForm}`, value: "{}.tar", unless },
    // `gunzip notes` looks for `notes.gz`.
    { as: "write", value: `{}.${extension}`, except: `\\.${extension}$|${tarForm}`, unless },
    { as: "write", value: fallback ? `{}.${fallback}` : "{}", except: `\\.${extension}$|${tarForm}`, unless },
  ];
}

/** A compressor, with the names under which it unpacks and prints. */
function family({
  compress,
  decompress,
  print,
  extension,
  naming = [],
  fallback,
  keeps,
  ...rest
}: Format): ProgramModel[] {
  const shared: Behaviour = { ...rest, switches: `${SHARED_SWITCHES} ${rest.switches ?? ""}` };
  const recursive = naming.filter((flag) => flag === "-r");
  const suffix = naming.filter((flag) => flag === "-S");
  const unnamed = [...WRITES_NO_FILE, ...naming.filter((flag) => flag === "-o")];
  const read: Use = { as: "read", tree: recursive };
  // `zcat notes` looks for `notes.gz`.
  const implied: Use = { as: "read", value: `{}.${extension}`, except: `\\.t?${extension}$|^-$` };
  const input: Use[] = [
    read,
    { as: "delete", ...(keeps ? { when: ["--rm"] } : {}), unless: [...WRITES_NO_FILE, "-k", ...recursive] },
    ...recursive.map((flag): Use => ({ as: "write", tree: true, when: [flag], unless: WRITES_NO_FILE })),
  ];
  const packed: Use[] = [
    { ...implied, when: ["-d", "-l", "-t"] },
    { as: "write", value: `{}.${extension}`, except: "^-$", unless: [...unnamed, "-d", ...suffix] },
    ...suffix.map((flag): Use => ({ as: "write", value: `{}{${flag}}`, unless: [...unnamed, "-d"] })),
    ...unpacked(extension, unnamed, fallback).map((use) => ({ ...use, when: ["-d"] })),
  ];
  return [
    { names: compress, ...shared, operands: [{ use: [...input, ...packed], many: true }] },
    {
      names: decompress,
      ...shared,
      operands: [{ use: [...input, implied, ...unpacked(extension, unnamed, fallback)], many: true }],
    },
    ...(print ? [{ names: print, ...shared, operands: [{ use: [read, implied], many: true }] }] : []),
  ];
}

const XZ: Pick<Format, "naming" | keyof Behaviour> = {
  naming: ["-S"],
  switches: "-e|--extreme --ignore-check --no-adjust --no-sparse -Q|--no-warn --robot --single-stream",
  options: { data: "--block-size -C|--check -M|--memlimit|--memory -S|--suffix -T|--threads" },
  flags: [
    ...optional("--delta --lzma1 --lzma2 --x86"),
    ...valued("-F|--format", unseen("write", { except: "^(?:xz|auto)$", unless: WRITES_NO_FILE })),
  ],
};

export const COMPRESSOR_PROGRAMS: readonly ProgramModel[] = [
  ...family({
    compress: ["gzip", "pigz"],
    decompress: ["gunzip", "unpigz"],
    print: ["zcat", "gzcat"],
    extension: "gz",
    naming: ["-r", "-S"],
    switches: "-a|--ascii -L|--license -n|--no-name -N|--name -r|--recursive --rsyncable --synchronous",
    options: { data: "-b|--blocksize -p|--processes -S|--suffix" },
    // The name to restore is stored in the file.
    effects: [unseen("write", { when: ["-N"], unless: WRITES_NO_FILE })],
  }),
  ...family({
    compress: ["bzip2", "pbzip2", "lbzip2"],
    decompress: ["bunzip2"],
    print: ["bzcat"],
    extension: "bz2",
    switches: "-L|--license -s|--small",
    flags: optional("-p"),
    fallback: "out",
  }),
  ...family({ compress: ["xz"], decompress: ["unxz"], print: ["xzcat"], extension: "xz", ...XZ }),
  ...family({ compress: ["lzma"], decompress: ["unlzma"], print: ["lzcat"], extension: "lzma", ...XZ }),
  ...family({
    compress: ["zstd", "zstdmt", "pzstd"],
    decompress: ["unzstd"],
    print: ["zstdcat"],
    extension: "zst",
    naming: ["-r", "-o"],
    keeps: true,
    switches:
      "-n|--no-name --check --no-check --no-progress --progress -r --rm --rsyncable --single-thread --sparse --no-sparse --ultra",
    options: { write: "-o", load: "-D --patch-from" },
    flags: optional("--adapt -B --long -M|--memory -T|--threads"),
  }),
  ...family({ compress: ["compress"], decompress: ["uncompress"], extension: "Z", naming: ["-r"], switches: "-r" }),
  {
    names: ["lz4", "unlz4"],
    switches: `${SHARED_SWITCHES} -m|--multiple --rm`,
    flags: optional("-B -T"),
    operands: [
      {
        use: [
          "read",
          { as: "write", value: "{}.lz4", except: "\\.lz4$|^-$", unless: WRITES_NO_FILE },
          { as: "write", match: "^(.+)\\.lz4$", unless: WRITES_NO_FILE },
          { as: "delete", when: ["--rm"] },
        ],
      },
      { use: "edit", many: true },
    ],
    effects: [unseen("write", { when: ["-m"] })],
  },
  { names: ["lz4cat"], operands: "read" },
];
