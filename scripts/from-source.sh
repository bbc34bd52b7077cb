#!/bin/sh
# Runs policyc from a clone, which it builds on first use: for the GitHub action and the pre-commit hooks.
set -eu
root=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd)
if [ ! -f "$root/dist/cli.js" ] && ! (cd "$root" && npm ci --include=dev --ignore-scripts=false >&2); then
  rm -rf "$root/dist"
  exit 2
fi
exec node "$root/dist/cli.js" "$@"
