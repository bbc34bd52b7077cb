import type { ProgramModel } from "../../model.js";
import { all, excluding, unseen, valued } from "../../shorthand.js";

const DELETES = [
  "--delete",
  "--del",
  "--delete-after",
  "--delete-before",
  "--delete-delay",
  "--delete-during",
  "--delete-excluded",
  "--delete-missing-args",
];
const REMOTE = "^[^/]*:";
const CHANGES_NOTHING = ["-n", "--list-only"];
const NEGATED = `D g group i-r implied-dirs inc-recursive l links motd o owner p perms r recursive R relative t times W
  whole-file compress`;

export const rsync: ProgramModel = {
  names: ["rsync", "openrsync"],
  switches: `${DELETES.join(" ")} ${NEGATED.replace(/\S+/g, "--no-$&")} -0|--from0 -4|--ipv4 -6|--ipv6 -8|--8-bit-output
    -a|--archive -A|--acls --append --append-verify -b|--backup --blocking-io -c|--checksum -C|--cvs-exclude
    --copy-devices --copy-unsafe-links -d|--dirs -D --delay-updates --devices -E|--executability --existing|--ignore-non-existing -F
    --fake-super --force --fsync -g|--group -h|--human-readable -H|--hard-links -i|--itemize-changes -I|--ignore-times
    --ignore-errors --ignore-existing --ignore-missing-args --inplace -J|--omit-link-times -k|--copy-dirlinks
    -K|--keep-dirlinks -l|--links -L|--copy-links --list-only -m|--prune-empty-dirs --mkpath --munge-links -n|--dry-run
    -N|--crtimes --numeric-ids -o|--owner -O|--omit-dir-times --old-args --old-dirs --open-noatime -p|--perms -P
    --partial --preallocate --progress -q|--quiet -r|--recursive -R|--relative
    --remove-source-files|--remove-sent-files -s|--secluded-args|--protect-args -S|--sparse --safe-links --size-only
    --specials --stats --super -t|--times --trust-sender -u|--update -U|--atimes -v|--verbose -V -W|--whole-file
    --write-devices -x|--one-file-system -X|--xattrs -y|--fuzzy -z|--compress`,
  options: {
    data: `-@|--modify-window --address -B|--block-size --bwlimit --checksum-choice --checksum-seed --compress-choice|--zc
      --compress-level|--zl --contimeout --debug -f|--filter --iconv --include --info --log-file-format --max-alloc
      --max-delete --max-size --min-size --out-format --outbuf --protocol --skip-compress --sockopts --stderr --stop-after
      --stop-at --suffix --timeout`,
    word: "--chmod --chown --copy-as --groupmap --usermap",
    name: "--compare-dest --link-dest -T|--temp-dir --partial-dir",
    port: "--port",
    command: "-e|--rsh",
    load: "--exclude-from --include-from --password-file --read-batch",
    send: "--early-input",
    write: "--log-file --only-write-batch --write-batch",
  },
  flags: [
    ...valued("--exclude", [
      "data",
      excluding("^/?([^/]+)$", "--include", "--include-from", "--filter", "--files-from"),
    ]),
    ...valued("--rsync-path", ["word", unseen("command", { except: String.raw`^(?:sudo )?[\w/.-]*rsync$` })]),
    ...valued("--backup-dir", { as: "write", within: true }),
    ...valued("--copy-dest", { as: "read", within: true }),
    ...valued("--files-from", ["load", unseen("send")]),
  ],
  operands: [
    { use: "source", unless: CHANGES_NOTHING },
    { use: "source", many: true, unless: CHANGES_NOTHING },
    {
      use: [
        "destination",
        { as: "write", within: true, when: ["-R", "-b", "--files-from"], except: REMOTE },
        { as: "write", value: "{}~", when: ["-b"], unless: ["--suffix"], except: REMOTE },
        { as: "write", value: "{}{--suffix}", except: REMOTE },
      ],
      unless: CHANGES_NOTHING,
    },
    ...all(["name", "repository"]).map((slot) => ({ ...slot, when: CHANGES_NOTHING })),
  ],
  transfer: { kind: "copy", tree: ["-a", "-r", "-d"], remote: true, mirror: DELETES, moves: ["--remove-source-files"] },
  environment: { RSYNC_RSH: "command", RSYNC_CONNECT_PROG: "command", RSYNC_PROXY: "host" },
};
