import type { ProgramModel } from "../model.js";
import { all, each, LOADS_WITHIN, optional, READ_LIST, valued } from "../shorthand.js";

/** Programs that show names, sizes and types. */
export const LISTING_PROGRAMS: readonly ProgramModel[] = [
  {
    names: ["ls", "gls", "dir", "vdir"],
    switches: `-1 -@ -% -, -a|--all -A|--almost-all --author -b|--escape -B|--ignore-backups -c -C -d|--directory
      -D|--dired -e -f -F --file-type --full-time -g --group-directories-first -G|--no-group -h|--human-readable --si
      -H|--dereference-command-line --dereference-command-line-symlink-to-dir -i|--inode -k|--kibibytes -l
      -L|--dereference -m -n|--numeric-uid-gid -N|--literal -o -O -p -P -q|--hide-control-chars --show-control-chars
      -Q|--quote-name -r|--reverse -R|--recursive -s|--size -S -t -T -u -U -v -w -W -x -X -y -Z|--context --zero`,
    options: {
      data: `--block-size --format --hide --indicator-style -I|--ignore --quoting-style --sort --time --time-style
        --tabsize --width`,
    },
    flags: optional("--color --classify --hyperlink"),
    numericFlags: true,
    operands: "name",
  },
  ...each("eza|exa lsd dust duf", { openFlags: true, operands: "name" }),
  {
    names: ["tree"],
    switches: `-a -A -C -c -d -D -f -F -g -h -i -J -l -n -N -p -q -Q -r -s -S -t -u -U -v -x -X --device --dirsfirst --du
      --filesfirst --gitignore --ignore-case --info --inodes --matchdirs --metafirst --nolinks --noreport --prune --si`,
    options: {
      data: "-H -I -L -P -T --charset --filelimit --sort --timefmt",
      write: "-o",
      load: "--gitfile --infofile",
    },
    flags: [{ names: ["--fromfile"] }],
    operands: [{ use: ["name", { as: "read", when: ["--fromfile"] }], many: true }],
  },
  {
    names: ["stat", "gstat"],
    switches: "-F -l -L|--dereference -n -q -r -s -t|--terse -x --file-system",
    options: { data: "-c|--format --printf --cached" },
    flags: optional("-f"),
    operands: "name",
  },
  {
    names: ["du", "gdu"],
    switches: `-0|--null -a|--all -A --apparent-size -b|--bytes -c|--total -D|-H|--dereference-args -g -h|--human-readable
      --inodes -k -L|--dereference -l|--count-links -m -n -P|--no-dereference -r -S|--separate-dirs --si -s|--summarize
      -x|--one-file-system`,
    options: {
      data: "-B|--block-size -d|--max-depth -I -t|--threshold --time-style --exclude",
      read: "--files0-from",
      load: "-X|--exclude-from",
    },
    flags: optional("--time"),
    operands: "name",
  },
  {
    names: ["df", "gdf"],
    switches: `-a|--all -b -g -h|--human-readable -H|--si -i|--inodes -I -k -l|--local -m -n --no-sync -P|--portability
      --sync --total -T|--print-type -v -Y`,
    options: { data: "-B|--block-size -t|--type -x|--exclude-type" },
    flags: optional("--output"),
    operands: "name",
  },
  {
    names: ["file"],
    switches: `-0|--print0 --apple -b|--brief -c|--checking-printout -d|--debug -E --extension -h|--no-dereference
      -i|-I|--mime --mime-type --mime-encoding -k|--keep-going -l|--list -L|--dereference -n|--no-buffer -N|--no-pad
      -p|--preserve-date -r|--raw -s|--special-files -S|--no-sandbox -v -z|--uncompress -Z|--uncompress-noreport`,
    options: { data: "-e|--exclude --exclude-quiet -F|--separator -P|--parameter", load: "-m|--magic-file" },
    flags: valued("-f|--files-from", READ_LIST),
    operands: "load",
  },
  {
    names: ["readlink", "greadlink"],
    switches: `-e|--canonicalize-existing -f|--canonicalize -m|--canonicalize-missing -n|--no-newline -q|--quiet
      -s|--silent -v|--verbose -z|--zero`,
    operands: "name",
  },
  {
    names: ["realpath", "grealpath"],
    switches: `-e|--canonicalize-existing -L|--logical -m|--canonicalize-missing -P|--physical -q|--quiet
      -s|--strip|--no-symlinks -z|--zero`,
    options: { name: "--relative-to --relative-base" },
    operands: "name",
  },
  { names: ["basename"], switches: "-a|--multiple -z|--zero", options: { data: "-s|--suffix" }, operands: "name" },
  { names: ["dirname"], switches: "-z|--zero", operands: "name" },
  { names: ["pathchk"], switches: "-p -P --portability", operands: "name" },
  {
    names: ["which"],
    switches: `-a|--all -s -i|--read-alias --skip-alias --read-functions --skip-functions --skip-dot --skip-tilde
      --show-dot --show-tilde --tty-only`,
    operands: "name",
  },
  {
    names: ["locate", "mlocate", "plocate"],
    switches: `-0|--null -A|--all -b|--basename -c|--count -e|--existing -i|--ignore-case -L|--follow -N|--literal
      -P|--nofollow -q|--quiet --regex -S|--statistics -w|--wholename`,
    options: { data: "-l|-n|--limit -r|--regexp", load: "-d|--database" },
    operands: "data",
  },
  ...each("whereis namei mountpoint getfacl getfattr getcap mdls", { openFlags: true, operands: "name" }),
  // These open each file to ask about it.
  ...each("lsattr filefrag", { openFlags: true, operands: all(LOADS_WITHIN, ".") }),
];
