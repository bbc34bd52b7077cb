import { describe } from "vitest";
import { table } from "../summary.js";

describe("disks", () => {
  table([
    ["mkfs.ext4 -L data /dev/sdb1", "mkfs; write /dev/sdb1"],
    ["fdisk -l /dev/sdb", "fdisk"],
    ["fdisk /dev/sdb", "fdisk; write /dev/sdb"],
    ["parted /dev/sdb unit MiB print", "parted"],
    ["parted -s /dev/sdb print mklabel gpt", "parted; write /dev/sdb"],
    ["wipefs /dev/sdb", "wipefs"],
    ["wipefs -a /dev/sdb", "wipefs; write /dev/sdb"],
    ["lvm pvremove /dev/sdb", "lvm; pvremove; write /dev/sdb"],
    ["mount", "mount"],
    ["mount -t nfs a.example:/x /mnt", "mount; net a.example; write /mnt"],
  ]);
});

describe("services and schedules", () => {
  table([
    ['systemctl status -- "$UNIT"', "systemctl"],
    ['systemctl stop "$UNIT"', "systemctl; doubt unresolved-word"],
    ["journalctl -u a -n 50 --no-pager", "journalctl"],
    ["journalctl --vacuum-time=1s", "journalctl; delete /var/log/journal within"],
    ["crontab -l", "crontab"],
    ["crontab a", "crontab; read /p/a; write /var/spool/cron/crontabs within"],
    ["echo 'rm /x' | at now", "echo; at; rm; delete /x; write /var/spool/cron/atjobs within"],
    ["systemd-run --user -p 'ExecStartPre=rm /x' ls", "systemd-run; ls; rm; delete /x"],
  ]);
});

describe("accounts and settings", () => {
  table([
    ["passwd -S me", "passwd"],
    ["passwd me", "passwd; write /etc/shadow"],
    ["visudo -c", "visudo"],
    ["visudo", "visudo; write /etc/sudoers"],
    ["getent passwd me", "getent"],
    ["getent shadow", "getent; read /etc/shadow"],
    ["sysctl -n hw.ncpu", "sysctl"],
    ["sysctl -w vm.swappiness=1", "sysctl; write /proc/sys within"],
    ["ip -br addr", "ip"],
    ["ip netns exec a rm /x", "ip; rm; delete /x"],
    ["defaults read com.example.app", "defaults"],
    ["defaults write com.example.app a -bool true", "defaults; write /h/Library/Preferences/com.example.app.plist"],
  ]);
});

describe("processes", () => {
  table([
    ["ps -eo pid,etime", "ps"],
    ["ps auxe", "ps; read /proc/*/environ glob"],
    ["lsof -ti :3000", "lsof"],
    ["pkill -9 -f server", "pkill"],
  ]);
});

describe("packages", () => {
  table([
    ["apt list --installed", "apt"],
    ["apt-get install -y jq", "apt opaque"],
    ["apt-get -o 'APT::Update::Pre-Invoke::=rm /x' update", "apt opaque; rm; delete /x"],
    ["dpkg -l jq", "dpkg"],
    ["dpkg -x a.deb d", "dpkg; read /p/a.deb; write /p/d within"],
    ["brew list", "brew"],
    ["brew install jq", "brew opaque"],
  ]);
});
