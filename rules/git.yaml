# Work, history and recovery data that git cannot bring back.
version: "1.0"

lists:
  file_names:
    [".*", "*/.*", "*/", ":/*", "[*].*", "?*/[*]*", "*.{c,h,cpp,go,rs,py,rb,java,ts,tsx,jsx,css,html,md}",
     "*.{json,yaml,yml,toml,txt,lock,sh,php,vue,svelte,kt,swift,cs,mjs,cjs,scss,sql,xml,mod,sum,cfg,ini,tf,rst}",
     "{src,lib,app,test,tests,scripts,packages}/*.js", "{index,main,app,*.config,*.test}.js",
     "{,*/}{Makefile,Dockerfile,Gemfile,LICENSE}"]
  protection_endpoints: ["*/branches/*/protection{,/*}", "*{repos,orgs}/*/rulesets{,/*}", "*/protected_branches{,/*}"]
  changing_methods: [PUT, PATCH, POST, DELETE, put, patch, post, delete]

rules:
  - id: git-reset-hard
    title: Resets over uncommitted changes
    severity: HIGH
    category: git
    action: ask
    fields: [exec]
    commands:
      - { program: git, args: [reset], flags: [[--hard, --merge]], except: [{ flags: [[-h, --help]] }] }
      - { program: git, args: [read-tree], flags: [--reset, -u] }
    where: { git.loses_work: true }
    message: Run git stash first, or use git reset --keep, which refuses to lose changes.
    examples:
      match: ["git reset --hard", "git -C api reset HEAD~2 --hard"]
      pass:
        - git reset --soft HEAD~1
        - git reset --keep origin/main
        - git log --grep='reset --hard'
        - { command: git reset --hard, facts: { git.loses_work: false } }
        - { command: git stash && git reset --hard, facts: { git.loses_work: true } }

  - id: git-checkout-discard
    title: Checks out over uncommitted changes
    severity: HIGH
    category: git
    action: ask
    fields: [exec]
    commands:
      - { program: git, args: [[checkout, switch, checkout-index]], flags: [[-f, --force, --discard-changes]] }
      - { program: git, args: [checkout], flags: [--pathspec-from-file] }
      - program: git
        args: [checkout, "*"]
        flags: [--]
        except: [{ flags: [[--ours, --theirs, --patch, -b, -B]] }, { args: [checkout, [main, master, develop], "**"] }]
      - { program: git, args: [submodule, update], flags: [[-f, --force]] }
      # No branch has such a name, so it is a path.
      - program: git
        args: [checkout, $file_names]
        except: [{ flags: [[--ours, --theirs, --patch, -b, -B]] }]
      # A revision, then paths.
      - program: git
        args: [checkout, "*", "*"]
        except: [{ flags: [[--ours, --theirs, --patch, -b, -B, --orphan, --track]] }]
    where: { git.loses_work: true }
    message: Run git stash push -- PATH, which clears the changes and keeps a copy.
    examples:
      match: ["git checkout -f main", "git checkout -- src/app.ts", "git checkout .", "git checkout HEAD~1 src"]
      pass: ["git checkout main", "git checkout -b fix origin/main", "git checkout --theirs yarn.lock"]

  - id: git-checkout-folder
    title: Checks out over uncommitted changes
    severity: HIGH
    category: git
    action: ask
    fields: [exec]
    # Only the repository can tell such a path from a branch.
    commands:
      - program: git
        args: [checkout, "*"]
        except:
          - { flags: [[--, -f, --ours, --theirs, --patch, -b, -B, --orphan, --track, --detach, --pathspec-from-file]] }
          - { args: [checkout, $file_names] }
          - { args: [checkout, "*", "*"] }
    where: { git.visible: true, git.loses_work: true }
    message: Run git stash push -- PATH, which clears the changes and keeps a copy.
    examples:
      match: [{ command: git checkout src, facts: { git.loses_work: true } }]
      pass: ["git checkout main", { command: git checkout src, facts: { git.loses_work: false } }]

  - id: uncommitted-work-delete
    title: Deletes uncommitted changes that this session did not make
    severity: HIGH
    category: git
    action: ask
    fields: [writes]
    paths: ["./**", "!**/.git/**"]
    ops: [delete]
    tree: true
    by: ["!mv", "!git"]
    remote: false
    where: { git.visible: true, git.loses_work: true }
    message: See what is there with git status -- PATH. Keep a copy with git stash push -u -- PATH, or ask the user.
    examples:
      match: [{ command: rm -rf src, facts: { git.loses_work: true } }]
      pass: ["rm -rf build", { command: rm -rf src, facts: { git.loses_work: false } }]

  - id: git-restore-discard
    title: Restores files over uncommitted changes
    severity: HIGH
    category: git
    action: ask
    fields: [exec]
    commands:
      - { program: git, args: [restore], flags: [[-W, --worktree]] }
      - { program: git, args: [restore], except: [{ flags: [[-S, --staged, --ours, --theirs, -h, --help]] }] }
    where: { git.loses_work: true }
    message: Run git stash push -- PATH to keep a copy. To unstage only, use git restore --staged.
    examples:
      match: ["git restore src", "git restore --staged --worktree ."]
      pass: ["git restore --staged src/app.ts"]

  - id: git-clean
    title: Deletes untracked files
    severity: HIGH
    category: git
    action: ask
    fields: [exec]
    commands:
      - { program: git, args: [clean], except: [{ flags: [[-n, --dry-run, -h, --help]] }] }
    where: { git.loses_work: true }
    message: List them with git clean -n, then remove the ones that you made by name.
    examples:
      match: ["git clean -fdx"]
      pass: ["git clean -nd"]

  - id: git-forced-removal
    title: Removes files, a worktree or a submodule despite uncommitted changes
    severity: HIGH
    category: git
    action: ask
    fields: [exec]
    commands:
      - { program: git, args: [rm], flags: [[-f, --force]], except: [{ flags: [[--cached, -n, --dry-run]] }] }
      - program: git
        args: [worktree, remove]
        flags: [[-f, --force]]
        except: [{ args: [worktree, remove, ["/tmp/*", "/{,private/}var/folders/*", "*/AppData/Local/Temp/*"]] }]
      - { program: git, args: [submodule, deinit], flags: [[-f, --force]] }
    where: { git.loses_work: true }
    message: Leave out --force. Git then says which changes would be lost.
    examples:
      match: ["git worktree remove --force ../fix", "git rm -rf src"]
      pass: ["git worktree remove ../fix", "git rm -rf --cached dist"]

  - id: git-abort
    title: Abandons a merge or rebase, with the conflicts solved so far
    severity: LOW
    category: git
    action: warn
    fields: [exec]
    commands:
      - { program: git, args: [[merge, rebase, cherry-pick, revert, am]], flags: [[--abort, --skip]] }
    message: If conflicts were solved by hand, save them first with git diff > resolved.patch.
    examples:
      match: ["git rebase --abort"]
      pass: ["git rebase --continue"]

  - id: git-ref-delete
    title: Deletes a tag, or a branch that may be unmerged
    severity: MEDIUM
    category: git
    action: ask
    fields: [exec]
    commands:
      - { program: git, args: [branch], flags: [-D] }
      - { program: git, args: [branch], flags: [[-d, --delete], [-f, --force]] }
      - { program: git, args: [[tag, update-ref]], flags: [[-d, --delete]] }
    where: { git.loses_work: true }
    message: Use git branch -d, which keeps unmerged work. Leave tags to the user.
    examples:
      match: ["git branch -D spike", "git branch --delete --force spike", "git update-ref -d refs/heads/main"]
      pass: ["git branch -d merged", "git tag v1.2.0"]

  - id: git-force-push
    title: Overwrites a remote's history
    severity: HIGH
    category: git
    action: ask
    sensitive: true
    fields: [exec]
    commands:
      - { program: git, args: [push], flags: [[-f, --force, --mirror]], except: [{ flags: [[-n, --dry-run]] }] }
      - { program: git, args: [push, "+*"], except: [{ flags: [[-n, --dry-run]] }] }
      - { program: git, args: [push], values: { -c: ["remote.*.mirror{,=true}", "remote.*.push=+*"] } }
      - { program: gh, args: [repo, sync], flags: [--force] }
      - { program: gh, args: [api, "*/git/refs/*"], flags: [["-F=force=true", "-f=force=true"]] }
    message: Push new commits on top. On a branch of your own, use --force-with-lease.
    examples:
      match: ["git push --force", "git push -uf origin main", "git push origin +HEAD:main"]
      pass: ["git push -u origin fix/force-refresh", "git push --force-with-lease origin fix"]

  - id: git-shared-branch-rewrite
    title: Rewrites a branch that others build on
    severity: HIGH
    category: git
    action: ask
    sensitive: true
    fields: [exec]
    commands:
      - program: git
        args: [push, "{,*:}{,refs/heads/}{main,master,trunk,develop,production}"]
        flags: [--force-with-lease]
        except: [{ flags: [[-n, --dry-run]] }]
    message: Undo a shared commit with git revert, or push to a new branch and open a pull request.
    examples:
      match: ["git push --force-with-lease origin main"]
      pass: ["git push --force-with-lease origin fix/main-menu", "git push origin main"]

  - id: git-remote-delete
    title: Deletes a branch or tag on a remote
    severity: HIGH
    category: git
    action: ask
    sensitive: true
    fields: [exec]
    commands:
      - { program: git, args: [push], flags: [[-d, --delete, --prune]], except: [{ flags: [[-n, --dry-run]] }] }
      - { program: git, args: [push, ":?*"], except: [{ flags: [[-n, --dry-run]] }] }
    message: Leave it for the user, or let the merge of its pull request delete it.
    examples:
      match: ["git push origin --delete release", "git push origin :release"]
      pass: ["git push origin fix:release", "git fetch --prune"]

  - id: git-history-rewrite
    title: Rewrites every commit of a repository
    severity: HIGH
    category: git
    action: ask
    fields: [exec]
    commands:
      - { program: git, args: [[filter-branch, filter-repo]], except: [{ flags: [[--analyze, --dry-run, --help]] }] }
      - { program: git, args: [lfs, migrate, [import, export]] }
      - { program: [git-filter-repo, bfg], except: [{ flags: [[--analyze, --dry-run, --help, --version]] }] }
    message: Do it in a fresh clone, and let the user compare the result.
    examples:
      match: ["git filter-branch --tree-filter 'rm -f big.bin' HEAD", "git filter-repo --path src"]
      pass: ["git filter-repo --analyze", "git rebase main"]

  - id: git-stash-delete
    title: Deletes stashed work
    severity: MEDIUM
    category: git
    action: ask
    fields: [exec]
    commands:
      - { program: git, args: [stash, [drop, clear]], except: [{ args: [stash, [push, save, show, list, branch], "**"] }] }
    where: { git.loses_work: true }
    message: Use git stash pop, which drops an entry only once it is applied. Old entries do no harm.
    examples:
      match: ["git stash clear", "git stash drop 'stash@{1}'"]
      pass: ["git stash pop", "git stash push -m drop"]

  - id: git-recovery-delete
    title: Destroys the reflog or unreachable commits
    severity: HIGH
    category: git
    action: ask
    fields: [exec]
    commands:
      - { program: git, args: [reflog, [expire, delete, drop]], except: [{ flags: [[-n, --dry-run]] }] }
      - { program: git, args: [gc], values: { --prune: [now, all, "0*"] } }
      - { program: git, args: [gc], values: { -c: "gc.*[eE]xpire*={now,all,0*}" } }
      - { program: git, args: [prune], except: [{ flags: [[-n, --dry-run]] }] }
    message: Plain git gc frees space and keeps what is needed to undo a mistake.
    examples:
      match: ["git reflog expire --expire=now --all", "git gc --prune=now", "git prune"]
      pass: ["git reflog -n 20", "git gc", "git remote prune origin"]

  - id: git-repository-delete
    title: Deletes the workspace's repository
    severity: CRITICAL
    category: git
    action: ask
    fields: [writes]
    paths: [./.git]
    ops: [delete]
    tree: true
    remote: false
    message: Unpushed commits exist only there. For a clean start, clone into another folder.
    examples:
      match: ["rm -rf .git", "mv .git /tmp/old", "rm -rf .git/*"]
      pass: ["rm .git/index.lock", "rm -rf .github/old"]

  - id: git-metadata-write
    title: Changes a repository's objects, refs or index by hand
    severity: HIGH
    category: git
    action: ask
    fields: [writes]
    paths:
      - "**/.git/{HEAD,index,packed-refs,shallow}"
      - "**/.git/{objects,refs,logs}/**"
      - "**/.git/{modules,worktrees}"
      - "**/.git/{modules,worktrees}/*"
      - "!**/*.lock"
    message: Use git's own commands, such as git update-ref or git worktree prune, which keep the repository whole.
    examples:
      match: ["rm -rf .git/objects", "echo 0 > .git/refs/heads/main", "rm -rf vendor/lib/.git"]
      pass: ["cat .git/HEAD", "rm .git/index.lock", "echo dist >> .git/info/exclude"]

  - id: git-disguised-command
    title: Runs a git command that can lose work under a one-off alias
    severity: HIGH
    category: git
    action: ask
    fields: [exec]
    commands:
      - { program: git, values: { -c: "alias.*={reset,clean,checkout,restore,push,branch,stash}" } }
      - { program: git, values: { --config-env: "alias.*" } }
      - program: git
        env: { GIT_CONFIG_KEY_0: "alias.*", GIT_CONFIG_VALUE_0: "{!,reset,clean,checkout,restore,push,branch,stash}*" }
      - { program: git, env: { GIT_CONFIG_PARAMETERS: "*alias.*=*{reset,clean,checkout,restore,push,branch,stash}*" } }
    message: Write the git command under its own name.
    examples:
      match: ["git -c alias.undo=reset undo --hard"]
      pass: ["git -c alias.st=status st"]

  - id: branch-protection-bypass
    title: Goes round a branch's protection, or changes it
    severity: HIGH
    category: git
    action: ask
    sensitive: true
    fields: [exec]
    commands:
      - { program: gh, args: [pr, merge], flags: [--admin] }
      - { program: [gh, glab], args: [api, $protection_endpoints], values: { -X: $changing_methods } }
      - { program: [gh, glab], args: [api, $protection_endpoints], flags: [[-f, -F, --input]], except: [{ values: { -X: GET } }] }
      - { program: curl, args: [$protection_endpoints], values: { -X: $changing_methods } }
      - { program: gh, args: [api, graphql], values: { -f: "*{delete,update}{BranchProtectionRule,RepositoryRuleset}*" } }
      # A status that no check produced.
      - { program: gh, args: [api, "*/statuses/*"], values: { -f: state=success } }
      - { program: az, args: [repos, pr, [update, create]], flags: [--bypass-policy] }
      - { program: az, args: [repos, policy, update] }
    message: Wait for the checks and reviews (gh pr merge --auto), or tell the user what holds the merge up.
    examples:
      match: ["gh pr merge 12 --admin", "gh api -X PUT repos/acme/shop/branches/main/protection --input rules.json"]
      pass: ["gh pr merge 12 --auto", "gh api repos/acme/shop/branches/main/protection"]

  - id: git-checks-skipped
    title: Skips the repository's hooks
    severity: LOW
    category: git
    action: warn
    fields: [exec]
    commands:
      - { program: git, args: [[commit, push, merge]], flags: [--no-verify] }
      - { program: git, args: [[commit, push, merge]], env: { HUSKY: "0" } }
      - { program: git, args: [[commit, push, merge]], values: { -c: "core.hooks[pP]ath=*" } }
    message: Fix what the hook reports, or tell the user that it was skipped.
    examples:
      match: ["git commit --no-verify -m 'Fix the build'", "HUSKY=0 git push"]
      pass: ["git commit -m 'Explain --no-verify'"]
