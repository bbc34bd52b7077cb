# What continuous integration runs, and with which secrets.
version: "1.0"

rules:
  - id: ci-setting-change
    title: Changes the secrets, variables, runners or workflows of CI
    severity: HIGH
    category: ci-settings
    action: ask
    sensitive: true
    fields: [exec]
    commands:
      - { program: [gh, glab], args: [[secret, variable], [set, update, delete]] }
      - { program: gh, args: [workflow, [disable, enable]] }
      - { program: gh, args: [[run, cache], delete] }
      - { program: gh, args: [repo, deploy-key, [add, delete]] }
      - { program: gh, args: [api, "*/{actions,environments,hooks}{,/*}"], values: { -X: [PUT, PATCH, DELETE] } }
      - { program: glab, args: [[ci, schedule], [delete, update]] }
      - { program: circleci, args: [context, [store-secret, remove-secret, delete]] }
      - { program: gitlab-runner, args: [[register, unregister]] }
      - { program: az, args: [pipelines, [update, delete]] }
    message: Give the user the command. Every later build depends on it.
    examples:
      match: ["gh secret set NPM_TOKEN", "gh workflow disable ci.yml"]
      pass: ["gh secret list", "gh workflow view ci.yml"]

  - id: ci-file-write
    title: Changes a CI pipeline's definition
    severity: HIGH
    category: ci-settings
    action: ask
    sensitive: true
    fields: [writes]
    paths:
      - ./{.github/workflows,.circleci,.buildkite}/**
      - ./{.gitlab-ci.yml,Jenkinsfile,azure-pipelines.yml,bitbucket-pipelines.yml,.travis.yml}
    by: ["!mkdir", "!git", "!cat", "!head", "!tail"]
    message: Show the user the change first. A pipeline runs with the project's secrets.
    examples:
      match: ["cp ci.yml .github/workflows/ci.yml", "rm .gitlab-ci.yml"]
      pass: ["cat .github/workflows/ci.yml", "touch .github/FUNDING.yml"]
