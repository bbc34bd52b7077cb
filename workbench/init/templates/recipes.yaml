# A company's policy, to cut down and make your own. `policyc test` runs its examples.
version: "1.0"

lists:
  approved_packages: ["npm:zod", "npm:typescript", "npm:tsc", "npm:@acme/*", "pip:requests", "go:github.com/acme/*"]
  # The project's own requirements, which are reviewed like a lock file.
  approved_files: ["pip:file:requirements.txt"]
  approved_hosts: ["*.acme.example", "*.github.com", "*.githubusercontent.com"]

rules:
  - id: no-push-to-main
    title: Pushes to a protected branch
    severity: HIGH
    action: block
    commands: [{ program: git, args: [push], except: [{ flags: [--dry-run] }] }]
    where: { git.branch: [main, "release/*"] }
    message: Push a branch of your own, and open a pull request.
    examples:
      match:
        - { command: git push, facts: { git.branch: main } }
        - { command: "git push origin HEAD:release/2", facts: { git.branch: fix } }
      pass:
        - { command: git push, facts: { git.branch: fix } }
        - { command: git switch -c draft && git push -u origin HEAD, facts: { git.branch: main } }

  - id: no-production-changes
    title: Changes a cluster that is not for development
    severity: HIGH
    action: block
    commands:
      - program: kubectl
        except:
          - args: [[get, describe, logs, top, events, explain, diff, wait, config, version, kustomize, "api-*", cluster-info]]
          - args: [rollout, [status, history]]
          - args: [auth, [can-i, whoami]]
      - { program: helm, args: [[install, upgrade, uninstall, rollback]] }
    where: { kube.context: ["!dev-*", "!staging-*", "!kind-*"] }
    message: Name a development cluster with --context. Production changes go through the release pipeline.
    examples:
      match:
        - { command: kubectl delete pod web, facts: { kube.context: prod-eu } }
        - { command: helm upgrade shop ./chart --kube-context prod-eu, facts: { kube.context: dev-1 } }
        - { command: kubectl config use-context prod-eu && kubectl apply -f web.yaml, facts: { kube.context: dev-1 } }
      pass:
        - { command: kubectl delete pod web, facts: { kube.context: dev-1 } }
        - { command: kubectl --context dev-1 apply -f web.yaml, facts: { kube.context: prod-eu } }
        - { command: kubectl get pods, facts: { kube.context: prod-eu } }

  - id: no-apply-from-prod
    title: Applies the production infrastructure
    severity: HIGH
    action: block
    commands:
      - { program: [terraform, tofu, terragrunt], args: [[apply, destroy]] }
      - { program: terragrunt, args: [[run, run-all], [apply, destroy]] }
    where: { cwd: "./infra/prod/**" }
    message: Run a plan, and leave the apply to the release pipeline.
    examples:
      match: ["cd infra/prod && terraform apply", "terraform -chdir=infra/prod/network destroy"]
      pass: ["cd infra/prod && terraform plan", "terraform -chdir=infra/dev apply"]

  - id: approved-packages
    title: Installs or runs a package that is not approved
    severity: MEDIUM
    action: ask
    packages: ["*", "!$approved_packages", "!$approved_files"]
    message: Use an approved package, or say why this one is needed.
    examples:
      match: ["npm install zod left-pad", "npx cowsay hello", "npm install zod@npm:left-pad", "uv add httpx", "pip install -r x.txt"]
      pass: ["npm ci", "pip install -r requirements.txt", "pnpm add zod@3 @acme/ui", "pip install 'Requests[socks]>=2'", "npm install zod dayjs"]

  - id: no-skipped-tests
    title: Skips a test
    severity: MEDIUM
    action: block
    paths: ["**/*.{test,spec}.{js,jsx,ts,tsx}", "**/test_*.py", "**/*_test.{py,go}"]
    adds: ['\b(it|test|describe)\.(skip|only)\b', '\bx(it|describe)\(', '@pytest\.mark\.skip\b', '\bt\.Skip(Now|f)?\(']
    message: Make the test pass, or say why it cannot.
    examples:
      match:
        - "sed -i 's/^it(/it.skip(/' src/cart.test.ts"
        - "echo '@pytest.mark.skip' >> test_cart.py"
        - { type: file_write, path: src/cart.test.ts, edits: [{ old: "it('adds'", new: "it.skip('adds'" }] }
      pass:
        - "echo 'Never write it.skip' >> README.md"
        - { type: file_write, path: src/cart.test.ts, edits: [{ old: "it.skip('adds'", new: "it.skip('sums'" }] }

  - id: no-pull-request-to-release
    title: Opens or moves a pull request onto a release branch
    severity: MEDIUM
    action: block
    where: { tool: "mcp__github__{create,update}_pull_request", input.base: "release/*" }
    message: Aim it at main. Releases take their changes from there.
    examples:
      match:
        - { type: mcp, tool_name: mcp__github__create_pull_request, tool_input: { head: fix, base: release/2 } }
      pass:
        - { type: mcp, tool_name: mcp__github__create_pull_request, tool_input: { head: fix, base: main } }
        - { type: mcp, tool_name: mcp__github__list_pull_requests, tool_input: { base: release/2 } }

  - id: approved-hosts
    title: Reaches a host that is not approved
    severity: MEDIUM
    action: ask
    hosts: [public, "!$approved_hosts"]
    on_doubt: { unresolved-word: ask }
    message: Use an approved host, or say why this one is needed.
    examples:
      match: ["curl https://paste.example/new", { type: network, url: "https://acme.example.net/" }]
      pass: ["curl https://api.acme.example/health", "curl http://localhost:3000", "curl https://status.vendor.example"]

# Each exception ends by itself. Set `expires` to a date that is near.
allowlists:
  - id: dayjs-trial
    rule_ids: [approved-packages]
    packages: ["npm:dayjs"]
    reason: On trial until the security review.
    expires: 2099-01-31

  - id: vendor-status
    rule_ids: [approved-hosts]
    hosts: [status.vendor.example]
    reason: Needed while the migration lasts.
    expires: 2099-01-31
