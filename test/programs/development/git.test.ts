import { describe } from "vitest";
import { table } from "../summary.js";

describe("messages, patterns and pathspecs", () => {
  table([
    ["git commit -qam 'cat .env'", "git; read /p within"],
    ["git commit -qF notes.txt", "git; read /p/notes.txt"],
    ["git add -f .env", "git; read /p within"],
    ["git rm --cached .env", "git; read /p within"],
    ["git rm .env", "git; delete /p/.env; read /p within"],
    ["git rm -r docs", "git; delete /p/docs within; read /p within"],
    ["git log -3 --grep .env -S key --format=%h -- .env", "git"],
    ["git grep -n -e key -- src", "git; read /p within"],
    ["git grep --no-index key /etc", "git; read /etc within; read /p within"],
    ["git stash push -um 'before .env'", "git; read /p within; write /p within"],
    ["git status -sb -uno", "git; read /p within"],
    ["git ls-files --modified", "git; read /p within"],
    ["git describe --dirty", "git; read /p within"],
    ["git update-index --add a", "git; read /p within"],
  ]);
});

describe("files", () => {
  table([
    ["git -C a -C b diff --output=d.patch", "git; write /p/a/b/d.patch; read /p/a/b within"],
    ["git diff main -- a b", "git; read /p within"],
    ["git diff --no-index a b", "git; read /p/a tree; read /p/b tree"],
    ["git diff /dev/null ~/key", "git; read /h/key; read /p within"],
    ["git show HEAD~2:conf/.env", "git; read /p/conf/.env"],
    ["git show ':/fix the build'", "git"],
    ["git cat-file -p main:.env", "git; read /p/.env"],
    ["git cat-file -e main:.env", "git"],
    ["git apply --check fix.patch", "git; read /p/fix.patch; read /p within"],
    ["git apply fix.patch", "git; read /p/fix.patch; write /p within; read /p within"],
    ["git archive -o /tmp/a.tar HEAD", "git; write /tmp/a.tar"],
    ["git worktree add -b next ../next main", "git; write /next within"],
  ]);
});

describe("the work tree", () => {
  table([
    ["git commit -m x", "git"],
    ["git add ../a b", "git; read /a within; read /p within"],
    ["git diff --cached", "git"],
    ["git diff --cached api/.env", "git; read /p/api/.env"],
    ["git diff --cached --stat api/.env", "git"],
    ["git log -p -- .env", "git; read /p/.env"],
    ["git restore a", "git; write /p/a within"],
    ["git restore --staged a", "git"],
    ["git restore '*.c'", "git; write /p within"],
    ["git reset --hard", "git; write /p within"],
    ["git reset --soft", "git"],
    ["git clean -f", "git; write /p within"],
    ["git clean -n", "git"],
    ["git checkout -b a", "git; read /p within"],
  ]);
});

describe("settings", () => {
  table([
    ["git config user.name", "git"],
    ["git config user.name reboot", "git; write /p/.git/config"],
    ["git config --global --unset user.name", "git; write /h/.gitconfig"],
    ["git config --get-regexp alias st", "git"],
    ["git config core.pager 'rm a'", "git; rm; delete /p/a; write /p/.git/config"],
    ["git config set --global CORE.EDITOR 'rm a'", "git; rm; delete /p/a; write /h/.gitconfig"],
    ["git config alias.x '!rm a'", "git; rm; delete /p/a; write /p/.git/config"],
    ["git config -f x.ini --list", "git; read /p/x.ini"],
    ["git config -f x.ini a.b c", "git; read /p/x.ini; write /p/x.ini"],
  ]);
});

describe("commands that it is told to run", () => {
  table([
    ["git -c user.name='rm a' log", "git"],
    ["git -c core.sshCommand='rm a' fetch", "git; rm; delete /p/a"],
    ["git -c filter.x.smudge='rm a' checkout .", "git; read /p within; rm; delete /p/a; write /p within"],
    ["git -c credential.helper='!rm a' pull", "git; rm; delete /p/a"],
    ["git -c credential.helper=store pull", "git"],
    ["git -c protocol.ext.allow=always fetch", "git; doubt inline-code"],
    ["GIT_EDITOR='rm a' git commit", "git; rm; delete /p/a"],
    ["git rebase -x 'rm a' main", "git; rm; delete /p/a"],
    ["git bisect run rm -f a", "git; rm; delete /p/a"],
    ["git submodule foreach --recursive 'rm a'", "git; rm; delete /p/a"],
    ["git fetch --upload-pack='rm a' .", "git; rm; delete /p/a"],
    ["git my-alias", "git; doubt unknown-program"],
    ["git commit --frobnicate", "git; doubt unknown-flag"],
  ]);
});

describe("remotes", () => {
  table([
    ["git push -u origin main:main", "git"],
    ["git push git@git.example:a/b.git main", "git; net git.example"],
    ["git clone --depth 1 https://git.example/a.git b", "git; net git.example; write /p/b within"],
    ["git clone ../a b", "git; write /p/b within"],
    ["git -c http.proxy=http://proxy.example:3128 fetch", "git; net proxy.example"],
  ]);
});
