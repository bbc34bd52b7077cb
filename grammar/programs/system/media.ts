import type { ProgramModel, Use } from "../model.js";
import { all, each, fileOrUrl, OPEN, optional, unseen, valued } from "../shorthand.js";

const MEDIA_INPUT: Use[] = [
  { as: "read", except: "^\\w+:|^-$|=" },
  { as: "url", match: "^\\w+://.*" },
  // Its other protocols wrap files and addresses.
  unseen("read", { match: "^(?!pipe:)\\w+:(?!//)" }),
];
/** Filters can open files of their own. */
const FILTER: Use[] = [{ as: "data" }, { as: "code", match: "movie|file|subtitles|ass=|sendcmd|ladspa|frei0r" }];

const PICTURE = String.raw`^(?:\w+:(?!//))?([^:]+\.[a-z]\w{1,3})(?:\[.*\])?$`;
const PICTURE_WORD: Use[] = [
  { as: "guess" },
  { as: "read", match: PICTURE },
  { as: "read", match: "^(?:\\w+:)?@(.+)" },
  { as: "url", match: "^\\w+://.*" },
  unseen("write", { match: "^[-+](?:write|path)$" }),
  unseen("command", { match: "^-script$|^msl:|\\.msl$" }),
];

const FFMPEG_DATA = `-ac -acodec -ar -b:a -b:v -c -c:a -c:v -codec -crf -f -framerate -frames:v -loglevel -loop -map
  -metadata -movflags -of -pix_fmt -preset -print_format -q:a -q:v -r -s -select_streams -show_entries -ss -t -threads
  -ab -level -map_metadata -profile:v -to -v -vcodec -vframes`;

/** Converters of documents, pictures and sound, and the clipboard. */
export const MEDIA_PROGRAMS: readonly ProgramModel[] = [
  {
    names: ["ffmpeg"],
    syntax: "single-dash",
    switches: "-an -hide_banner -n -nostdin -shortest -sn -stats -version -vn -y",
    options: { data: FFMPEG_DATA },
    flags: [...valued("-i", MEDIA_INPUT), ...valued("-af -filter_complex -filter:a -filter:v -vf", FILTER)],
    operands: all([
      { as: "write", except: "^\\w+://|^pipe:|^-$|%" },
      { as: "write", match: "^([^%]*)%", value: "{}*" },
      { as: "url", match: "^\\w+://.*" },
    ]),
  },
  {
    names: ["ffprobe"],
    syntax: "single-dash",
    switches: "-count_frames -hide_banner -show_format -show_frames -show_streams -version",
    options: { data: FFMPEG_DATA, write: "-o" },
    flags: valued("-i", MEDIA_INPUT),
    operands: all(MEDIA_INPUT),
  },
  // ImageMagick's flags take any number of words, so only the last word's place is sure.
  ...each("magick convert composite montage", {
    syntax: "plain",
    operands: [...all(PICTURE_WORD), { use: ["guess", { as: "write", match: "^(?:\\w+:)?([^-].*)", except: ":$" }] }],
  }),
  { names: ["mogrify"], syntax: "plain", operands: all([...PICTURE_WORD, { as: "write", match: PICTURE }]) },
  { names: ["identify"], syntax: "plain", operands: all(PICTURE_WORD) },
  {
    names: ["pandoc"],
    switches: "-C|--citeproc -N|--number-sections -s|--standalone --embed-resources --toc",
    options: {
      data: "-c|--css -f|-r|--from|--read -M|--metadata -t|-w|--to|--write -V|--variable --columns --toc-depth --wrap",
      read: "-A|--include-after-body -B|--include-before-body -H|--include-in-header --metadata-file --template",
      load: "--bibliography --reference-doc",
      write: "-o|--output",
      command: "-F|--filter",
      "code-file": "-L|--lua-filter",
    },
    flags: valued("--pdf-engine", {
      as: "command",
      except: "^(?:(?:pdf|xe|lua)latex|tectonic|typst|weasyprint|wkhtmltopdf)$",
    }),
    operands: all(fileOrUrl({ as: "read" })),
  },
  {
    names: ["pdftotext"],
    syntax: "single-dash",
    switches: "-bbox -bbox-layout -htmlmeta -layout -nopgbrk -q -raw -tsv",
    options: { data: "-enc -eol -f -l -opw -upw" },
    operands: [
      { use: ["read", { as: "write", match: "^(.+?)(?:\\.pdf)?$", value: "{}.txt", unless: ["name"] }] },
      { use: ["name", { as: "write", except: "^-$" }] },
    ],
  },
  {
    names: ["pdftoppm"],
    syntax: "single-dash",
    switches: "-gray -jpeg -mono -png -q -singlefile",
    options: { data: "-f -l -r -scale-to" },
    operands: [{ use: "read" }, { use: { as: "write", value: "{}*" } }],
  },
  { names: ["pdfinfo"], syntax: "single-dash", openFlags: true, operands: "read" },
  {
    names: ["dot"],
    switches: "-O -v -V",
    options: { write: "-o" },
    flags: optional("-E -G -K -N -T"),
    operands: all(["read", { as: "write", value: "{}.*", when: ["-O"] }]),
  },
  ...each("pbcopy pbpaste wl-copy xsel", { ...OPEN, operands: "data" }),
  { names: ["wl-paste"], switches: "-l|--list-types -n|--no-newline -p|--primary", options: { data: "-t|--type" } },
  {
    names: ["xclip"],
    syntax: "single-dash",
    switches: "-f|-filter -i|-in -o|-out -quiet -r|-rmlastnl -silent",
    options: { data: "-l|-loops -selection|-sel|-se -t|-target" },
    operands: "read",
  },
  { names: ["say"], options: { data: "-r|--rate -v|--voice", load: "-f|--input-file", write: "-o" }, operands: "data" },
];
