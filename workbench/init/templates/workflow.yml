name: policyc

on:
  pull_request:

permissions:
  contents: read

jobs:
  rules:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          # HEAD is the pull request merged into its base, so HEAD^1 is that base.
          fetch-depth: 2
          persist-credentials: false

      - uses: actions/setup-node@v5
        with:
          node-version: 22
          package-manager-cache: false

      # From the first of these: the repository variable POLICYC_PACKAGE (a git URL, or a tarball's URL or path),
      # the copy that `policyc init` made, and this project's package-lock.json.
      - name: Install policyc
        id: install
        env:
          PACKAGE: ${{ vars.POLICYC_PACKAGE }}
        run: |
          folder="$PWD"
          copy=.github/policyc/policyc.tar.gz
          if [ -z "$PACKAGE" ] && [ -f "$copy" ]; then PACKAGE="$copy"; fi
          if [ -n "$PACKAGE" ]; then
            # npm would take a relative path for the name of a repository on GitHub.
            if [ -e "./$PACKAGE" ]; then PACKAGE="$PWD/$PACKAGE"; fi
            folder="$RUNNER_TEMP/policyc"
            npm install --prefix "$folder" -- "$PACKAGE"
          elif grep -qs '"node_modules/policyc"' package-lock.json; then
            npm ci
          fi
          if [ ! -x "$folder/node_modules/.bin/policyc" ]; then
            echo "::error::policyc is not installed. Run policyc init and commit $copy, or set the variable POLICYC_PACKAGE."
            exit 1
          fi
          echo "$folder/node_modules/.bin" >> "$GITHUB_PATH"

      - name: Lint the rules
        run: policyc lint --strict --base HEAD^1 --format github

      - name: List the decisions that change
        if: ${{ !cancelled() && steps.install.outcome == 'success' }}
        run: policyc diff --base HEAD^1 --format markdown >> "$GITHUB_STEP_SUMMARY"
