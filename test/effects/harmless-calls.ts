// Generates calls of real programs whose words are hard to place: unknown, patterns, or lists that may be empty.
// No word starts with a slash or holds `..`, and no flag here runs a command, so all stays in the scratch folder.
import fc from "fast-check";
import { of, text } from "./harmless-commands.js";

const FILES = ["a.txt", "b.txt", "d/c.log", "d/a.txt"];
const TRANSFER = "-f|-v|-t d|-T|-b|-S .old|--suffix=.old";
const PACKS = "-k|-f|-c|-d|-t|-9";

/** How each call starts, its flags, and the words that it takes other than files. */
const PROGRAMS = [
  ["cp", `${TRANSFER}|-r|-l|-s|--parents`],
  ["mv", TRANSFER],
  ["ln", `${TRANSFER}|-s|-sf`],
  ["install", `${TRANSFER}|-D|-d|-m 644`],
  ["link", "--"],
  ["rm", "-f|-r|-d"],
  ["touch", "-c|-r a.txt|-d now"],
  ["truncate -s 1", "-c|-r a.txt"],
  ["mkdir", "-p|-m 700"],
  ["shred -n 1 -x", "-u|-z|--random-source=b.txt"],
  ["chmod", "-R|--reference=d", "700"],
  ["sort", "-u|-o new|-onew|--output=b.txt|-k 1|-t ,|-R --random-source=b.txt"],
  ["shuf", "-o new|-e|-n 1|--random-source=b.txt"],
  ["uniq", "-c|-f 1|-w 2"],
  ["xxd", "-p|-l 2|-c 4"],
  ["split", "-l 1|-d|-a 3|--additional-suffix=.x"],
  ["csplit", "-f part|-k|-n 3", "1"],
  ["grep", "-r|-v|-e one|-f a.txt|-m 1|--exclude-from=a.txt|--include=*.log|-d recurse", "one"],
  ["sed", "-n|-i|-i.old|-e p|--in-place|-l 5|-s", "s/o/0/"],
  ["awk", "-F ,|-v n=1", "1"],
  ["jq", "-R|-n|-f|--rawfile v a.txt|--arg k v|--args", "."],
  ["cat", "-n|-A"],
  ["head", "-n 1|-c 2|-q"],
  ["tail", "-n 1|-c 2"],
  ["cut -c 1", "-n|--complement"],
  ["wc", "-l|--files0-from=a.txt"],
  ["tee", "-a|-i"],
  ["paste", "-s|-d ,"],
  ["join", "-t ,|-a 1"],
  ["comm", "-1|-3"],
  ["cmp", "-s|-n 1"],
  ["diff", "-r|-u|-X a.txt|--from-file=b.txt|-N"],
  ["fmt", "-p x|-w 9|-t"],
  ["od", "-c|-N 2|-w"],
  ["base64", "-d|-w 0|-i"],
  ["md5sum", "-c|-b"],
  ["iconv", "-o new|-t utf8|-c"],
  ["date", "-u|-f a.txt|--file=b.txt|-r a.txt|-d now", "+%F"],
  ["du", "-s|-X a.txt|--files0-from=a.txt|-d 1"],
  ["ls", "-l|-I x|-w 9"],
  ["file", "-b|-f a.txt"],
  ["dd", "status=none|if=a.txt|of=new|of=b.txt"],
  ["gzip", `${PACKS}|-r|-S .z`],
  ["bzip2", PACKS],
  ["xz -0", "-k|-f|-c|-d|-S .z"],
  ["find", "-delete|-name a.txt|-type f|-fprint new|-newer a.txt", "d"],
  ["tar", "-cf new|-rf b.txt|-C d|-H ustar|-s|-T a.txt|--remove-files|-X a.txt", "cf"],
  ["tar cf t.tar d; rm -r d/e; tar", "-xf t.tar|-tf t.tar|-C d|-O|--transform=s,^,x,|--strip-components=1", "xf"],
  ["zip -q", "-r|-m|-j|-x a.txt|-i d/c.log b.txt|-O other.zip|-db|-lf log|-tt 2099-01-01", "new.zip"],
  ["zip -qr z.zip d; rm -r d/e; unzip -o", "-l|-p|-j|-d out|-x d/a.txt|-t|-q", "z.zip", "z", "d/e/b.txt"],
];

const reversed = (words) => [...words].reverse().join("");
/** The analyser does not follow `rev`. */
const hidden = (words) => `$(printf %s '${reversed(words)}' | rev)`;

const pattern = of("[ab].txt", "?.txt", "*.txt", "d/*.*", "d/[ac].*", "{a,b}.tx?", "@(a|b).txt", "nope*", "[a].txt");
const search = text`find ${of(".", "d", ". -maxdepth 1")} -name ${of("nope", "'[ab].txt'", "'*.log'", "'?.txt'")}`;

function callOf([start, flags, ...others]) {
  const flag = of(...flags.split("|"));
  const operand = of(...FILES, "new", "d", ...others);
  const unknown = fc.oneof(flag, flag, operand, text`${operand} ${flag}`, of("")).map(hidden);
  const hard = fc.oneof(
    { weight: 4, arbitrary: pattern },
    { weight: 2, arbitrary: text`$(${search})` },
    { weight: 2, arbitrary: unknown },
    text`"${unknown}"`,
    // A flag whose value is the next word, whatever that is.
    text`${flag.map((one) => one.split(" ")[0])} ${fc.oneof(pattern, text`$(${search})`, unknown)}`,
  );
  const some = fc.array(fc.oneof(flag, operand, operand), { maxLength: 2 }).map((words) => words.join(" "));
  const first = others.length > 0 ? of(others[0], others[0], "") : of("");
  const call = text`${of(start)} ${first} ${some} ${hard} ${fc.oneof(some, some, hard)}`;
  const feeder = fc.oneof(search, text`echo ${unknown}`);
  return fc.oneof(
    { weight: 5, arbitrary: call },
    text`${of(start)} ${some} ${first} ${some}`,
    text`${feeder.map((one) => start.replace(/[^;]*$/, (program) => ` ${one} | xargs ${program}`))} ${first} ${some}`,
    text`shopt -s nullglob; ${call}`,
  );
}

export const harmlessCall = fc.oneof(...PROGRAMS.map(callOf));
