# yaml-language-server: $schema=./policy.schema.json
#
# This project's rules, on top of the default policy. Change the two below, or delete them.
version: "1.0"

rules:
  # A rule on `writes` covers every way to change the file: a redirect, sed, mv, or the agent's own edit tool.
  - id: ci-workflow-change
    title: Changes a CI workflow
    severity: MEDIUM # LOW | MEDIUM | HIGH | CRITICAL
    category: project
    action: ask # log | warn | ask | block
    fields: [writes] # exec | reads | writes | net_dst
    paths: ["./.github/workflows/**"]
    message: Workflows run with the repository's secrets. Say what you want to change, and why. # the agent reads this
    examples: # `policyc test` runs them
      match:
        - "sed -i s/main/dev/ .github/workflows/ci.yml"
        - { type: file_write, path: .github/workflows/ci.yml }
      pass:
        - "cat .github/workflows/ci.yml"
        - "git commit -m 'Explain .github/workflows/ci.yml'"

  - id: npm-global-install
    title: Installs an npm package for the whole machine
    severity: LOW
    category: project
    action: warn
    fields: [exec]
    commands:
      - { program: npm, args: [install], flags: [[--global, -g]] } # an inner list means any of these
    message: Add it to the project with npm install --save-dev.
    examples:
      match: ["npm install -g typescript"]
      pass: ["npm install --save-dev typescript"]
