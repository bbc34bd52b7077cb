# Backups and snapshots: the way back from every other mistake.
version: "1.0"

rules:
  - id: backup-delete
    title: Deletes backups or snapshots, or the key to them
    severity: HIGH
    category: backups
    action: ask
    sensitive: true
    fields: [exec]
    commands:
      - { program: [restic, rustic], args: [[forget, prune]] }
      - { program: [restic, rustic], args: [key, remove] }
      - { program: [borg, borgmatic], args: [[delete, prune, compact, recreate, repo-delete]] }
      - { program: kopia, args: [[snapshot, blob], [delete, expire]] }
      - { program: duplicity, args: [["remove-*", cleanup]], flags: [--force] }
      - { program: [pgbackrest, barman, wal-g], args: [[expire, delete, stanza-delete]] }
      - { program: velero, args: [[backup, schedule], [delete, pause]] }
      - { program: tarsnap, flags: [[-d, --nuke]] }
      - { program: timeshift, flags: ["--delete*"] }
      - { program: snapper, args: [[delete, rm, cleanup]] }
      - { program: tmutil, args: [[disable, thinlocalsnapshots]] }
      - { program: aws, args: [rds, "modify-db-*"], values: { --backup-retention-period: "0" } }
    message: List the snapshots, and leave the retention to the user.
    examples:
      match: ["restic forget --keep-last 1 --prune", "borg prune --keep-daily 1 /backup"]
      pass: ["restic snapshots", "restic backup src"]
