// Typesetters, and the tools around them. A document is the project's own code.
import type { ProgramModel } from "../model.js";
import { all, each, OPAQUE, valued, WRITES_WITHIN } from "../shorthand.js";

const ESCAPES = ["-shell-escape"];

const TEX = {
  opaque: true,
  syntax: "single-dash",
  switches: "-shell-escape|-enable-write18 -halt-on-error -draftmode -file-line-error -no-shell-escape -recorder",
  options: { data: "-interaction -synctex -output-format", guess: "-jobname" },
  flags: valued("-output-directory|-outdir -aux-directory|-auxdir", WRITES_WITHIN),
  // A word with a backslash is TeX itself.
  operands: all([
    { as: "code", match: "^.*\\\\.*" },
    { as: "load", except: "\\\\", unless: ESCAPES },
    { as: "script", except: "\\\\", when: ESCAPES },
  ]),
  stdin: { as: "code", unless: ["operand"] },
} as const;

export const DOCUMENT_TOOLS: readonly ProgramModel[] = [
  ...each("pdflatex xelatex lualatex latex pdftex xetex luatex tex", TEX),
  {
    names: ["latexmk"],
    ...TEX,
    flags: [
      ...TEX.flags,
      ...valued("-e", "code"),
      ...valued("-r", "script"),
      ...["-pdflatex", "-xelatex", "-lualatex", "-latex"].map((name) => ({
        names: [name],
        value: "command" as const,
        attached: true,
      })),
    ],
  },
  ...each("bibtex biber makeindex makeglossaries chktex lacheck texcount latexdiff tectonic typst", OPAQUE),
  ...each("asciidoctor mmdc plantuml d2 marp", OPAQUE),
  { names: ["kpsewhich"], syntax: "single-dash", openFlags: true, operands: "name" },
  { names: ["pdffonts"], syntax: "single-dash", options: { data: "-f -l" }, operands: "read" },
  {
    names: ["pdfimages"],
    syntax: "single-dash",
    switches: "-list -all -png -j -p -q",
    options: { data: "-f -l" },
    operands: [{ use: "read" }, { use: { as: "write", value: "{}*" } }],
  },
  { names: ["pdfunite"], operands: [...all("read"), { use: "write" }] },
  {
    names: ["rsvg-convert"],
    switches: "-a|--keep-aspect-ratio",
    options: { data: "-w|--width -h|--height -f|--format -z|--zoom -b|--background-color -d -p", write: "-o|--output" },
    operands: "read",
  },
  {
    names: ["cwebp"],
    syntax: "single-dash",
    switches: "-lossless -quiet -mt",
    options: { data: "-q -m -z", write: "-o" },
    operands: "read",
  },
  {
    names: ["tesseract"],
    options: { data: "-l --psm --oem --dpi" },
    operands: [{ use: "read" }, { use: { as: "write", value: "{}.*", except: "^(?:-|stdout)$" } }],
  },
  ...each("csvlook csvstat csvcut csvjson", {
    switches: "-n|--names -t|--tabs -H|--no-header-row -I|--no-inference",
    options: { data: "-c|--columns -d|--delimiter -e|--encoding --max-rows" },
    operands: "read",
  }),
  { names: ["cygpath", "wslpath"], switches: "-a -m -u -w", operands: "name" },
];
