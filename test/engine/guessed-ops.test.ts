import { table } from "./support.js";

table(
  "an op word makes guesses only where it is no call that was followed whole",
  { fields: ["writes"], ops: ["delete", "chmod"], paths: ["/data/**"] },
  {
    found: ["rm -r /data; mystery", "$(which rm) -r /data", "$(which lsd) rm -r /data"],
    guessed: [
      "mystery rm /data",
      "rm a; mystery rm /data",
      "rm a; echo rm /data | mystery",
      "mystery /data | xargs rm",
      'rm -r "$X"; ls /data',
      "rm --no-such-flag a; ls /data",
      "env --no-such-flag rm a; ls /data",
      "sh -c 'for f in a b; do rm $f; done; echo rm /data > x'; mystery x",
      "A=r B=m; rm a; echo $A$B /data | mystery",
      "rm a; $X /data",
      "rm a; ls /data; fi",
      "rm a; chmod +x $X; ls /data",
      "./rm a; mystery /data",
      "ls /data/$(pgrep x); rm -r /data/$(pgrep x)",
    ],
    pass: [
      "rm -rf build; mystery /data",
      "/bin/rm a; mystery /data $X",
      "sudo rm a; mystery /data $X",
      "for f in a b; do mv $f $f.old; done; mystery /data",
      "chmod +x a && mystery /data",
      "git rm a; git mv b c; mystery /data",
      "find . -name '*.o' -delete; mystery /data",
      "sh -c 'rm a'; mystery /data",
      "cd /data && $(which make) test",
    ],
  },
);

table(
  "a folder that is partly known",
  { fields: ["writes"], paths: ["./apps/api/db/**"] },
  {
    guessed: [
      "cd apps/$X && touch db/x",
      'cd "apps/$X"; cd db; echo > x',
      "cd apps/$X && mystery db/x",
      "cd apps/$X && ./migrate.sh db/x",
      "cd apps/api$X && F=db/x && touch $F",
    ],
    pass: ["cd apps/$X && touch src/x", "cd libs/$X && touch db/x"],
  },
);

table(
  "a guess that repeats a call with a known variable",
  { fields: ["exec"], commands: [{ program: "rm", except: [{ args: ["/tmp/*"] }] }] },
  {
    found: ["for F in /tmp/a /b; do rm $F; done; mystery"],
    guessed: ["F=/tmp/a; rm $F; export F=/b; mystery 'rm $F'"],
    pass: ['F=/tmp/a; rm "$F" 2>/dev/null; mystery'],
  },
);
