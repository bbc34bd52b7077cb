import type { ProgramModel, Use, Uses } from "../../model.js";
import { all, each, OPEN, optional, unseen, valued, WRITES_WITHIN } from "../../shorthand.js";

const KERNEL_SETTING: Use[] = [
  { as: "word" },
  { as: "write", match: "=", value: "/proc/sys", within: true },
  // The kernel runs these as root.
  unseen("command", { match: "(?:core_pattern|modprobe|poweroff_cmd|hotplug)\\s*=" }),
];

const KERNEL: readonly ProgramModel[] = [
  {
    names: ["sysctl"],
    switches: "-a|-A|-X|--all -b|--binary -d -e|--ignore -h -n|--values -N|--names -q|--quiet --system -w|--write -x",
    options: { data: "-r|--pattern" },
    flags: optional("-p|-f|--load", "load"),
    operands: all(KERNEL_SETTING),
    effects: [{ as: "write", value: "/proc/sys", within: true, when: ["-p", "--system"] }],
  },
  { names: ["modprobe"], ...OPEN, switches: "-r|--remove -n|--dry-run", options: { "code-file": "-C|--config" } },
  ...each("insmod kextload kldload", { openFlags: true, operands: [{ use: "load" }, ...all("word")] }),
  ...each(
    "rmmod kextunload kldunload depmod setenforce setsebool semanage aa-disable aa-complain aa-enforce aa-teardown",
    OPEN,
  ),
  { names: ["auditctl"], ...OPEN, switches: "-D -l -s", options: { word: "-e", load: "-R" } },
  {
    names: ["dmesg"],
    openFlags: true,
    switches: "-c|--read-clear -C|--clear",
    options: { read: "-F|--file" },
    operands: "data",
  },
  {
    names: ["ldconfig"],
    switches: "-n -N -p|--print-cache -v|--verbose -X",
    options: { load: "-f", write: "-C" },
    operands: "name",
  },
];

const ip: ProgramModel = {
  names: ["ip"],
  syntax: "single-dash",
  switches: `-0 -4 -6 -a|-all -br|-brief -c|-color -d|-details -h|-human -j|-json -o|-oneline -p|-pretty -r|-resolve
    -s|-stats -t|-timestamp`,
  options: { word: "-f|-family -n|-netns", "code-file": "-b|-batch" },
  operands: "word",
  // Its words may be cut short.
  subcommands: each("netns|netn|net vrf|vr|v", {
    operands: "word",
    subcommands: [{ names: ["exec", "exe", "ex", "e"], operands: [{ use: "word" }, ...all("program")] }],
  }),
};

const NETWORK: readonly ProgramModel[] = [
  ip,
  ...each("iptables|ip6tables|iptables-nft|iptables-legacy ebtables arptables", {
    ...OPEN,
    switches: "-F|--flush -L|--list -n|--numeric -S|--list-rules -v|--verbose -X|--delete-chain -Z|--zero",
    options: {
      word: "-A|--append -D|--delete -I|--insert -j|--jump -P|--policy -t|--table",
      command: "-M|--modprobe",
    },
  }),
  { names: ["iptables-save", "ip6tables-save"], switches: "-c", options: { word: "-t|--table", write: "-f|--file" } },
  { names: ["iptables-restore", "ip6tables-restore"], switches: "-c -n|--noflush -t|--test -v -w", operands: "load" },
  { names: ["nft"], ...OPEN, switches: "-c|--check", options: { read: "-f|--file" } },
  { names: ["pfctl"], ...OPEN, switches: "-d -e", options: { word: "-a -F -s -t -T", load: "-f" } },
  ...each("ufw firewall-cmd ipset ifconfig route ifup ifdown iw iwconfig ethtool nmcli brctl", OPEN),
  ...each("tc bridge", { ...OPEN, syntax: "single-dash", options: { "code-file": "-b|-batch" } }),
  { names: ["arp"], ...OPEN, options: { read: "-f|--file" } },
  { names: ["wg"], syntax: "plain", operands: [{ use: "word" }, ...all("guess")] },
];

/** A domain is a name, or the path of a property list without its extension. */
const CHANGED_DOMAIN: Uses = [
  "word",
  { as: "write", match: String.raw`^(.*/.*?)(?:\.plist)?$`, value: "{}.plist" },
  { as: "write", except: "/|^-", value: "~/Library/Preferences/{}.plist" },
];

const defaults: ProgramModel = {
  names: ["defaults"],
  syntax: "single-dash",
  switches: "-currentHost",
  options: { word: "-host" },
  subcommands: [
    ...each("read read-type domains find help", { openFlags: true, operands: "name" }),
    { names: ["export"], operands: [{ use: "name" }, { use: { as: "write", except: "^-$" } }] },
    ...each("write delete rename", { syntax: "plain", operands: [{ use: CHANGED_DOMAIN }, ...all("word")] }),
    { names: ["import"], syntax: "plain", operands: [{ use: CHANGED_DOMAIN }, { use: { as: "load", except: "^-$" } }] },
  ],
};

const MACOS: readonly ProgramModel[] = [
  defaults,
  ...each(
    "csrutil spctl nvram pmset networksetup systemsetup scutil tccutil fdesetup mdutil dscacheutil xcode-select",
    OPEN,
  ),
  {
    names: ["osascript"],
    syntax: "posix",
    switches: "-i",
    options: { data: "-l -s", code: "-e" },
    operands: [{ use: "script", unless: ["-e"] }, ...all("guess").map((slot) => ({ ...slot, when: ["-e"] }))],
    stdin: { as: "code", unless: ["-e", "operand"] },
  },
  {
    names: ["plutil"],
    syntax: "single-dash",
    switches: "-append -lint -n -p -r -s",
    options: {
      data: "-array -bool -convert -data -date -expect -float -insert -integer -json -remove -replace -string -type -xml",
    },
    flags: [{ names: ["-extract"], values: ["data", "data"] }, ...valued("-o", { as: "write", except: "^-$" })],
    operands: all(["read", { as: "write", when: ["-convert", "-insert", "-remove", "-replace"], unless: ["-o"] }]),
  },
  {
    names: ["PlistBuddy"],
    switches: "-x",
    flags: valued("-c", ["word", unseen("read", { match: "^\\s*(?:Merge|Import)" })]),
    operands: "edit",
  },
  {
    names: ["codesign"],
    openFlags: true,
    switches: "-d|--display -f|--force -v|--verify --deep --remove-signature",
    options: { word: "-i|--identifier -o|--options -s|--sign" },
    flags: valued("--entitlements", [
      { as: "load", unless: ["-d"] },
      { as: "write", when: ["-d"], except: "^:?-$" },
    ]),
    operands: all(["name", { as: "write", within: true, when: ["-s", "--remove-signature"] }]),
  },
  {
    names: ["xcrun"],
    syntax: "single-dash",
    switches:
      "-f|-find -l|-log -n|-no-cache -r|-run -v|-verbose -show-sdk-path -show-sdk-version -show-sdk-platform-path",
    options: { word: "-sdk -toolchain" },
    operands: [
      { use: "module", unless: ["-f"] },
      { use: "name", when: ["-f"] },
    ],
  },
  {
    names: ["log"],
    subcommands: [
      ...each("show stream stats", { openFlags: true, options: { data: "--predicate" }, operands: "data" }),
      ...each("erase config", OPEN),
    ],
  },
];

/** Programs that change how the machine itself is set up. */
export const SETTINGS_PROGRAMS: readonly ProgramModel[] = [
  ...KERNEL,
  ...NETWORK,
  ...MACOS,
  ...each("gsettings dconf", OPEN),
  { names: ["update-ca-certificates"], ...OPEN, effects: [{ ...WRITES_WITHIN, value: "/etc/ssl/certs" }] },
  { names: ["locale-gen"], ...OPEN, effects: [{ ...WRITES_WITHIN, value: "/usr/lib/locale" }] },
  { names: ["update-grub"], ...OPEN, effects: [{ as: "write", value: "/boot/grub/grub.cfg" }] },
  { names: ["update-initramfs"], ...OPEN, effects: [{ ...WRITES_WITHIN, value: "/boot" }] },
  { names: ["grub-install"], openFlags: true, operands: "write" },
  {
    names: ["update-alternatives", "alternatives"],
    ...OPEN,
    options: { write: "--log" },
    flags: [{ names: ["--install", "--slave"], values: ["write", "word", "name"] }],
  },
];
