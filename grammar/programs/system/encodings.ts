import type { ProgramModel } from "../model.js";
import { each, optional, unseen } from "../shorthand.js";

/** Checksums, encoders and dumps. */
export const ENCODING_PROGRAMS: readonly ProgramModel[] = [
  ...each("md5sum sha1sum sha224sum sha256sum sha384sum sha512sum b2sum b3sum cksum shasum xxhsum", {
    switches: `-0|--01 --base64 -b|--binary -c|--check --debug --ignore-missing --no-names -q|--quiet --raw -s|--status
      --strict --tag -t|--text -U|--UNIVERSAL --untagged -w|--warn -z|--zero`,
    options: { data: "-a|--algorithm -l|--length -o" },
    operands: "read",
    effects: [unseen("read", { when: ["-c"] })],
  }),
  ...each("md5 sha1 sha256 sha512", { switches: "-p -q -r -t -x", options: { data: "-c -s" }, operands: "read" }),
  { names: ["sum"], switches: "-r -s|--sysv", operands: "read" },
  ...each("base64|gbase64 base32 basenc", {
    switches: `-d|-D|--decode -i|--ignore-garbage --base64 --base64url --base32 --base32hex --base16 --base2msbf
      --base2lsbf --z85`,
    options: { data: "-b|--break -w|--wrap", read: "--input", write: "-o|--output" },
    operands: "read",
  }),
  {
    names: ["uuencode"],
    switches: "-m|--base64 -r",
    options: { write: "-o" },
    operands: [{ use: "read", many: true }, { use: "data" }],
  },
  {
    names: ["uudecode"],
    switches: "-c -i -m -p -r -s",
    options: { write: "-o|--output-file" },
    operands: "read",
    effects: [unseen("write", { unless: ["-o", "-p"] })],
  },
  {
    names: ["od"],
    switches: "-a -b -B -c -d -D -e -f -F -h -H -i -I -l -L -o -O -s --traditional -v|--output-duplicates -x -X",
    options: { data: "-A|--address-radix --endian -j|--skip-bytes -N|--read-bytes -S -t|--format" },
    flags: optional("--strings -w|--width"),
    operands: "read",
  },
  {
    names: ["hexdump", "hd"],
    switches: `-b|--one-byte-octal -c|--one-byte-char -C|--canonical -d|--two-bytes-decimal -o|--two-bytes-octal
      -v|--no-squeezing -x|--two-bytes-hex`,
    options: { data: "-e|--format -n|--length -s|--skip", read: "-f|--format-file" },
    flags: optional("-L|--color"),
    operands: "read",
  },
  {
    // Its flags do not cluster, but `-ps` is one flag and `-l64` has its value attached.
    names: ["xxd"],
    syntax: "posix",
    switches: "-a -b -C -d -e -E -i -r -u",
    options: { data: "-c -g -l -n -o -R -s" },
    flags: optional("-p"),
    operands: [{ use: "read" }, { use: "write" }],
  },
  {
    names: ["strings"],
    switches: "-a|--all -d|--data -f|--print-file-name -o -w|--include-all-whitespace",
    options: { data: "-e|--encoding -n|--bytes -s|--output-separator -t|--radix -T|--target -U|--unicode" },
    numericFlags: true,
    operands: [{ use: ["read", unseen("read", { match: "^@" })], many: true }],
  },
];
