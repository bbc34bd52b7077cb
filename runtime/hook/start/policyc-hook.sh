#!/bin/sh
# Usage: policyc-hook.sh NODE SNAPSHOT_ID --agent NAME [--project]
# Prints the hook's reply and exits 0, or prints nothing and fails, so that the line that calls it can deny.
set +eu -f
node=$1

# The agent's settings for node could load code that prints, or wait for a debugger. A judge needs only the network's.
options=
for option in $NODE_OPTIONS; do
  case $option in
    --use-*-ca | --use-env-proxy | --dns-result-order=*) options="$options $option" ;;
  esac
done
export NODE_OPTIONS="$options"
unset NODE_CHANNEL_FD NODE_UNIQUE_ID NODE_DEBUG NODE_DEBUG_NATIVE NODE_V8_COVERAGE NODE_COMPILE_CACHE NODE_ICU_DATA

snapshot=${POLICYC_HOME:-$HOME/.policyc}/cache/hook/$2-0.snapshot
shift 2
set -- "$@" --snapshot "$snapshot"

# The hook exits 42 once it has answered: an empty or broken program would exit 0 or 1.
# A snapshot that is stale or damaged fails before it reads stdin, which is left for the plain start.
if [ -f "$snapshot" ]; then
  {
    reply=$(
      ulimit -c 0
      exec "$node" --no-rehash-snapshot --min-semi-space-size=4 --v8-pool-size=1 --no-sparkplug \
        --regexp-tier-up-ticks=200 --expose-gc --verify-snapshot-checksum --snapshot-blob "$snapshot" -- "$@"
    )
    status=$?
  } 3>&2 2>/dev/null
fi
if [ ! -f "$snapshot" ] || [ "$status" != 42 ]; then
  reply=$("$node" "${0%/*}/hook.cjs" "$@")
  [ $? = 42 ] || exit 1
fi
[ -z "$reply" ] || printf '%s\n' "$reply"
