import type { ProgramModel, Use } from "../../model.js";
import { all, each, OPEN, optional, unseen, valued } from "../../shorthand.js";

/** A size may follow the device. */
const DEVICE: Use = { as: "write", except: String.raw`^\d+[a-z]{0,3}$` };
const device = (condition: Pick<Use, "when" | "unless">) => all(["name", { ...DEVICE, ...condition }]);
/** Among a volume manager's words, only a device's path is written. */
const NAMED_DEVICE: Use[] = [{ as: "word" }, { as: "write", match: "^/dev/.+" }];

const CHANGES_DEVICES = { openFlags: true, operands: all(NAMED_DEVICE) };

const BINDS = ["-B", "-R", "-M"];

const FILE_SYSTEMS: readonly ProgramModel[] = [
  ...each("mkfs|mkfs.*|mke2fs|mkdosfs|mkntfs|newfs|newfs_* mkswap", {
    openFlags: true,
    options: { data: "-b -E -i -I -L|--label -m -N -O -T -U|--uuid", word: "-t|--type" },
    operands: all(DEVICE),
  }),
  ...each("fsck|fsck.*|fsck_* e2fsck xfs_repair ntfsfix", {
    openFlags: true,
    switches: "-n -N",
    options: { data: "-b -B", write: "-z" },
    operands: device({ unless: ["-n", "-N"] }),
  }),
  {
    names: ["tune2fs"],
    openFlags: true,
    switches: "-l",
    options: { data: "-c -C -e -E -g -i -I -J -L -m -M -o -O -Q -r -T -u -U", write: "-z" },
    operands: device({ unless: ["-l"] }),
  },
  ...each("resize2fs xfs_growfs growpart", { openFlags: true, options: { write: "-z" }, operands: all(DEVICE) }),
  { names: ["dumpe2fs"], openFlags: true, operands: "load" },
  {
    names: ["debugfs"],
    switches: "-c -i -w",
    options: { code: "-R", "code-file": "-f" },
    operands: all(["read", { as: "write", when: ["-w"] }]),
    stdin: "code",
  },
  {
    names: ["badblocks"],
    switches: "-f -n -s -v -w",
    options: { data: "-b -c -p -t", load: "-i", write: "-o" },
    operands: device({ when: ["-n", "-w"] }),
  },
  {
    names: ["mount"],
    switches: `-a|--all -B|--bind -c|--no-canonicalize -f|--fake -F|--fork -i|--internal-only -l|--show-labels -M|--move
      -n|--no-mtab -r|--read-only -R|--rbind -u -v|--verbose -w|--rw|--read-write --make-private --make-rprivate
      --make-rshared --make-rslave --make-shared --make-slave`,
    options: {
      word: "-L|--label -N|--namespace -o|--options -O|--test-opts -t|--types -U|--uuid",
      name: "--source",
      load: "-T|--fstab",
      write: "--target",
    },
    flags: optional("-m|--mkdir"),
    operands: [
      {
        use: [
          "word",
          { as: "source", when: BINDS },
          { as: "host", match: "^([^/:]+):/" },
          { as: "host", match: "^//([^/]+)" },
        ],
      },
      {
        use: [
          { as: "destination", when: BINDS },
          { as: "write", unless: BINDS },
        ],
      },
    ],
    transfer: { kind: "link", exact: true },
  },
  ...each(
    "umount fusermount|fusermount3 swapon swapoff fstrim fsfreeze eject partprobe partx kpartx udisksctl losetup",
    OPEN,
  ),
];

const PARTITIONS: readonly ProgramModel[] = [
  ...each("fdisk gdisk cfdisk", {
    openFlags: true,
    switches: "-l|--list -x|--list-details -s|--getsz",
    operands: device({ unless: ["-l", "-x", "-s"] }),
  }),
  {
    names: ["sfdisk"],
    openFlags: true,
    switches: "-d|--dump -F|--list-free -J|--json -l|--list -n|--no-act -s|--show-size -V|--verify",
    options: { write: "-O|--backup-file" },
    operands: device({ unless: ["-d", "-F", "-J", "-l", "-n", "-s", "-V"] }),
  },
  {
    names: ["sgdisk"],
    switches: "-p|--print -v|--verify -e -g|--mbrtogpt -G|--randomize-guids -o|--clear -z|--zap -Z|--zap-all",
    options: {
      data: "-i|--info",
      word: "-c|--change-name -d|--delete -n|--new -t|--typecode",
      load: "-l|--load-backup",
      write: "-b|--backup -R|--replicate",
    },
    operands: device({ when: ["-c", "-d", "-e", "-g", "-G", "-l", "-n", "-o", "-t", "-z", "-Z"] }),
  },
  {
    names: ["parted"],
    switches: "-f|--fix -j|--json -l|--list -m|--machine -s|--script",
    options: { data: "-a|--align" },
    // Its words come after the device, and all but these change it.
    operands: [
      { use: "name", many: true, takes: "^(?:p|print|free|all|list|devices|unit|[kmgtKMGT]i?B|s)$" },
      { use: ["name", { as: "write", when: ["word", "stdin", "-f"] }] },
      ...all("word"),
    ],
  },
  {
    names: ["wipefs"],
    switches: "-a|--all -b|--backup -f|--force -i|--noheadings -J|--json -n|--no-act -p|--parsable -q|--quiet --lock",
    options: { data: "-o|--offset -O|--output -t|--types" },
    operands: device({ when: ["-a", "-o"], unless: ["-n"] }),
  },
  {
    names: ["blkdiscard"],
    switches: "-f|--force -q|--quiet -s|--secure -v|--verbose -z|--zeroout",
    options: { data: "-l|--length -o|--offset -p|--step" },
    operands: "write",
  },
  {
    names: ["hdparm"],
    switches: "-C -g -i -I -t -T --yes-i-know-what-i-am-doing --please-destroy-my-drive",
    options: { word: "-B -S -W --user-master --security-erase --security-erase-enhanced --security-set-pass" },
    operands: device({ when: ["--security-erase", "--security-erase-enhanced", "--security-set-pass"] }),
  },
  {
    names: ["nvme"],
    ...OPEN,
    subcommands: each("format sanitize write write-zeroes write-uncor delete-ns dsm", CHANGES_DEVICES),
  },
  {
    names: ["ddrescue"],
    switches: "-d|--idirect -D|--odirect -f|--force -n|--no-scrape -v|--verbose",
    options: { data: "-b|--sector-size -r|--retry-passes" },
    operands: [{ use: "read" }, ...all("write")],
  },
  ...each("wipe srm", {
    switches: "-f -i -l -q -r|-R -s -v -z",
    operands: all({ as: "delete", tree: ["-r"] }),
  }),
];

const VOLUMES: readonly ProgramModel[] = [
  ...each(
    `pvcreate pvremove pvmove pvresize vgcreate vgremove vgreduce vgextend lvcreate lvremove lvreduce lvresize
    lvextend lvconvert`,
    CHANGES_DEVICES,
  ),
  ...each("lvchange lvrename vgchange vgrename dmsetup", OPEN),
  { names: ["zpool"], ...OPEN, subcommands: each("create add attach replace labelclear", CHANGES_DEVICES) },
  { names: ["lvm"], syntax: "posix", operands: "program", stdin: { as: "code", unless: ["operand"] } },
  ...each("zfs btrfs", {
    ...OPEN,
    subcommands: [
      { names: ["send"], ...OPEN, effects: [unseen("read")] },
      { names: ["receive", "recv"], ...OPEN, effects: [unseen("write")] },
    ],
  }),
  {
    names: ["mdadm"],
    openFlags: true,
    switches: "-C|--create -B|--build -G|--grow --zero-superblock",
    options: { command: "--program|--alert" },
    operands: all(["word", { as: "write", match: "^/dev/.+", when: ["-C", "-B", "-G", "--zero-superblock"] }]),
  },
  {
    names: ["cryptsetup"],
    ...OPEN,
    options: {
      load: "-d|--key-file",
      edit: "--header-backup-file",
      data: "-c|--cipher -h|--hash -s|--key-size --type",
    },
    subcommands: each("luksFormat erase|luksErase luksKillSlot luksRemoveKey luksHeaderRestore reencrypt", {
      openFlags: true,
      operands: [{ use: "write" }, ...all("guess")],
    }),
  },
  { names: ["diskutil"], syntax: "plain", operands: "word" },
  { names: ["tmutil"], syntax: "plain", operands: all(["word", "guess"]) },
  {
    names: ["hdiutil"],
    syntax: "single-dash",
    openFlags: true,
    options: { data: "-format -fs -size -volname", write: "-o -mountpoint" },
    flags: valued("-srcfolder", { as: "read", tree: true }),
    operands: [{ use: "word" }, ...all("guess")],
  },
  {
    names: ["asr"],
    syntax: "single-dash",
    ...OPEN,
    options: { read: "-s|-source", write: "-t|-target" },
  },
];

export const DISK_PROGRAMS: readonly ProgramModel[] = [...FILE_SYSTEMS, ...PARTITIONS, ...VOLUMES];
