import { describe } from "vitest";
import { table } from "../summary.js";

describe("copies, moves and links", () => {
  table([
    ["tee -", "tee; write /p/-"],
    ["diff a b", "diff; read /p/a within; read /p/b within"],
    ["zcat a", "zcat; read /p/a; read /p/a.gz"],
    ["zgrep x a b.gz", "zgrep; read /p/a; read /p/a.gz; read /p/b.gz"],
    ["cp a b", "cp; read /p/a; write /p/b; write /p/b/a"],
    ["cp -rT a b", "cp; read /p/a tree; write /p/b within"],
    ["cp -t d a", "cp; read /p/a; write /p/d; write /p/d/a"],
    ["ln -sT /etc/hosts h", "ln; write /p/h"],
    ["install -d a b", "install; write /p/a; write /p/b"],
    ["dd if=a of=/dev/sda bs=1M", "dd; read /p/a; write /dev/sda"],
    ["dd if=/dev/null count=1", "dd"],
  ]);
});

describe("removing and changing", () => {
  table([
    ["rm -f a", "rm; delete /p/a"],
    ["rm --recur a", "rm; delete /p/a tree"],
    ["rm -- -r", "rm; delete /p/-r"],
    ["shred a", "shred; write /p/a"],
    ["shred -u a", "shred; write /p/a; delete /p/a"],
    ["touch -r a b", "touch; write /p/b"],
    ["mkdir -p a/../b", "mkdir; write /p/b; write /p/a"],
    ["mkdir -p ../../b", "mkdir; write /b"],
    ["mkdir -p a/../b/../c", "mkdir; write /p/c; write /p/a; doubt unresolved-word"],
    ["lsattr a", "lsattr; read /p/a within"],
    ["chmod -R u+w a", "chmod; chmod /p/a tree"],
    ["chmod -x a", "chmod; chmod /p/a"],
    ["chown --reference=a b", "chown; chmod /p/b"],
    ["chattr +i a", "chattr; chmod /p/a"],
  ]);
});

describe("listing is no read", () => {
  table([
    ["ls -la .env", "ls"],
    ["stat -c %s .env", "stat"],
    ["du -sh .env", "du"],
    ["tree -L 2 -o out a", "tree; write /p/out"],
  ]);
});

describe("files that the words do not name", () => {
  table([
    ["cp -bT a b", "cp; read /p/a; write /p/b; write /p/b within; write /p/b~"],
    ["SIMPLE_BACKUP_SUFFIX=rc cp -T a b", "cp; read /p/a; write /p/b"],
    [
      "SIMPLE_BACKUP_SUFFIX=rc cp -bT a b",
      "cp; read /p/a; write /p/b; write /p/b within; write /p/b~; doubt unresolved-word",
    ],
    ["patch a fix.diff", "patch; read /p/a; read /p/fix.diff; write /p/a; write /p/a.orig; write /p/a.rej"],
    ["patch --dry-run a fix.diff", "patch; read /p/a; read /p/fix.diff"],
  ]);
});
