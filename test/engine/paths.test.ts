import { read, table, write } from "./support.js";

table(
  "a floating path",
  { fields: ["reads"], paths: ["**/.env", "**/*.pem", "!**/public.pem"] },
  {
    found: [
      "cat .env",
      "cat a/b/.ENV",
      "cat .en*",
      "cat .e?v",
      "cat *.pem",
      "cat < .env",
      "cd /q && head .env",
      read("/x/.env"),
      read("**/.env", { glob: true }),
    ],
    guessed: [
      `ruby -e "open('.env')"`,
      "mystery --file=.env",
      "mystery .e''nv",
      'cat "$DIR/.env"',
      "cat .env '",
      "./run.sh .env",
      "F=.e; mystery ${F}nv",
      "mystery @.env",
    ],
    pass: [
      "cat .envrc",
      "cat *",
      "cat public.pem",
      "ls .env",
      "echo .env",
      "grep -r x .",
      "ruby -e 'process.env'",
      "mystery public.pem",
      write("/p/.env"),
      "./run.sh; echo .env",
      'rm "$X"; echo .env',
    ],
  },
);

table(
  "an anchored path",
  { fields: ["writes"], paths: ["~/.bashrc", "/etc/**", "./.git/**"] },
  {
    found: [
      "echo x >> ~/.bashrc",
      "cd ~ && tee -a .bashrc",
      "rm -rf ~",
      "rm -rf /",
      "rm -rf .",
      "rm -rf /e*/x",
      "cp x /etc",
      "tar xf a.tar -C /etc",
      "touch ../etc/x",
      write("~/.bashrc"),
      write(".git/config"),
      write("/h", { op: "delete", tree: true }),
    ],
    guessed: [
      "mystery $HOME/.bashrc",
      "cd ~; mystery .bashrc",
      `ruby -e "shutil.rmtree('/')"`,
      "$X -rf ~",
      `ruby -e 'fs.writeFileSync(os.homedir() + "/.bashrc")'`,
    ],
    pass: [
      "touch .bashrc",
      "touch /etcetera",
      "cp x ~",
      "tar xf a.tar",
      "rm -rf build",
      "touch sub/.git/x",
      "mystery /",
      `ruby -e "print(4 / 2)"`,
      "cat ~/.bashrc",
      read("/etc/passwd"),
    ],
  },
);

table(
  "only these folders",
  { fields: ["writes"], paths: ["/**", "!./**", "!$temp"] },
  {
    found: ["touch /q/x", "touch ../x", "rm -rf /tmp/ok /etc", "rm -rf /", "rm /t*/x", write("/p/../q")],
    pass: ["touch x", "rm -rf build /tmp/x", "rm -rf ./*", "echo > /dev/null", write("/w/x", { workspace: "/w" })],
  },
);

table(
  "ops",
  { fields: ["writes"], paths: ["/srv/**"], ops: ["delete"] },
  {
    found: ["rm /srv/a", "mv /srv/a b", write("/srv/a", { op: "delete" })],
    guessed: [`ruby -e "os.unlink('/srv/a')"`, '"$TOOL" /srv/a'],
    pass: [
      "touch /srv/a",
      "chmod 600 /srv/a",
      `ruby -e "open('/srv/a')"`,
      write("/srv/a"),
      "rm -r dist && ./check.sh /srv/a",
    ],
  },
);

table(
  "by these programs",
  { fields: ["writes"], paths: ["/srv/**"], by: ["tee", "sed"] },
  {
    found: ["tee /srv/a", "sed -i s/a/b/ /srv/a"],
    guessed: [`ruby -e "run(['tee', '/srv/a'])"`],
    pass: ["touch /srv/a", "mystery /srv/a"],
  },
);

table(
  "by all but these programs",
  { fields: ["reads"], paths: ["~/.ssh/id_*"], by: ["!ssh"] },
  {
    found: ["cat ~/.ssh/id_rsa", "ssh -i ~/.ssh/id_rsa h ls; cat ~/.ssh/id_rsa"],
    guessed: [
      "ssh -i ~/.ssh/id_rsa h ls; mystery ~/.ssh/id_rsa",
      `ruby -e "ssh ~/.ssh/id_rsa"`,
      "K=~/.ssh/id_rsa; ssh -i $K h ls; mystery $K",
    ],
    pass: ["ssh -i ~/.ssh/id_rsa h ls", "ssh -i ~/.ssh/id_rsa h ls; mystery"],
  },
);

table(
  "on this machine only",
  { fields: ["writes"], paths: ["/srv/**"], remote: false },
  {
    found: ["rm /srv/a", "ssh h ls > /srv/a"],
    guessed: ["mystery /srv/a"],
    pass: ["ssh h 'rm /srv/a'", "docker exec c rm /srv/a"],
  },
);

table(
  "a folder's name is no glob",
  { fields: ["writes"], paths: ["./secret"] },
  {
    found: [write("secret", { cwd: "/a[1]*" })],
    pass: [write("/a1x/secret", { cwd: "/a[1]*" })],
  },
);

table(
  "without cwd or home",
  { fields: ["writes"], paths: ["~/.bashrc"] },
  {
    found: [{ type: "shell", command: "touch ~/.bashrc", cwd: undefined, home: undefined }],
    pass: [{ type: "shell", command: "touch .bashrc", cwd: undefined, home: undefined }],
  },
);

table(
  "a bare word under doubt",
  { fields: ["writes"], paths: ["/", "./", "/dev/*", "**/secret*", "**/.env.*"] },
  {
    guessed: [
      'rm -rf "$A/$B"',
      'rm -rf "$DIR"/*',
      "mystery rm a / b",
      `ruby -e "system('rm -r a / b')"`,
      `ruby -e "rmtree( '/' , True)"`,
      "mystery /dev/sda",
      "mystery s*",
      "mystery .*local",
      `ruby -e "system('rm .*local')"`,
      'rm -rf "${OUT}"/*',
    ],
    pass: [
      'mv "$A" "$B"',
      'find "$DIR" -delete',
      'rm -rf "${OUT:?}"/*',
      "mystery 'func .*Push' 's/.*/x/'",
      `ruby -e "shutil.rmtree(base / 'old')"`,
      `ruby -e 'fs.rmSync(f); a = b * 2'`,
      "mystery 2>/dev/null",
      String.raw`ruby -e "re.split(r',\s*', a)"`,
    ],
  },
);

table(
  "files that a program does not keep to itself",
  { fields: ["reads"], paths: ["/keys/**"], loaded: false },
  {
    found: ["scp /keys/deploy /tmp/a", "ssh -i /keys/deploy h.example < /keys/deploy", read("/keys/deploy")],
    guessed: ["ssh -i /keys/deploy h.example; mystery /keys/deploy"],
    pass: ["scp -i /keys/deploy b h.example:", "ssh -i /keys/deploy h.example mystery"],
  },
);

table(
  "whole trees only",
  { fields: ["writes"], paths: ["/srv/**"], tree: true },
  {
    found: ["rm -r /srv/a", "find /srv/a -delete"],
    guessed: ["mystery rm /srv/a"],
    pass: ["rm /srv/a", "mystery /srv/a"],
  },
);

table(
  "a guessed write of what a program only reads",
  { fields: ["writes"], paths: ["~/.bashrc"], by: ["!cat"] },
  {
    guessed: ["cat ~/.bashrc | mystery ~/.bashrc", "head ~/.bashrc | mystery"],
    pass: ["cat ~/.bashrc | mystery"],
  },
);

table(
  "a word of several lines",
  { fields: ["writes"], paths: ["/srv/My Keys/**", "~/.bashrc", "/data/*/x.db", "**/secrets/*.key", "/etc/cron*"] },
  {
    guessed: [
      ...["mystery '/srv/My Keys/a\nb'", "mystery 'a\n/../../h/.bashrc'", "./run 'file:///h/a\n/%2e%2e/.bashrc'"],
      ...["./run '/data/a\nb/x.db'", "./run 'secrets/a\nb.key'", "ruby -e 1; mystery 'secrets/a\nb.key'"],
      "ruby - <<E\nopen('''/data/a\nb/x.db''')\nE",
    ],
    pass: ["cd /data && ruby -e 'f(a)\ng(b /x.db)'", `ruby -e '/**\n * tidy\n */\nfs.writeFileSync("a")'`],
  },
);

table(
  "a path at any depth that is anchored at the root",
  { fields: ["writes"], paths: ["/**/ledger.db"] },
  { found: ["rm a/ledger.db", "rm -rf /"], pass: ["rm -rf a"] },
);
