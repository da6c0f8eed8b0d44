#!/usr/bin/env bash
# Switches a cluster off or on through HAProxy's runtime API:
#
#   HAPROXY=127.0.0.1:9999 fedctl drain bar --traffic examples/traffic/haproxy.sh
#
# HAPROXY is the address of a "stats socket ... level admin". Each backend has a server for each cluster, named as the
# cluster, with a health check that finds where that part runs. ../shop/haproxy.cfg is an example. BACKENDS, a regular
# expression, leaves the other backends alone. A reload forgets the switch, unless HAProxy has a server-state-file.
#
# It has been run against HAProxy 2.6, in its test and in scripts/prove.
set -euo pipefail
address=${HAPROXY:?set it to HOST:PORT of the admin socket of HAProxy}
cluster=${FEDCTL_CLUSTER:?run this with --traffic}
patience=${PATIENCE_SECONDS:-20}

fail() {
  echo "$1" >&2
  exit 1
}

ask() {
  { echo "$1" >&3 && cat <&3; } 3<>"/dev/tcp/${address%:*}/${address##*:}" || fail "HAProxy does not answer at $address"
}

# Prints each server's backend, name and status.
servers() {
  ask 'show stat -1 4 -1' | awk -F, -v chosen="${BACKENDS:-.}" '/^[^#]/ && $1 ~ chosen { print $1, $2, $18 }'
}

# Waits until each of the cluster's backends has a healthy server that is not called $1. One that is "UP 1/2" is going down.
await_servers() {
  local lacking
  while lacking=$(servers | awk -v cluster="$cluster" -v without="$1" '
    $2 == cluster { ours[$1] }
    $2 != without && / (UP|no check)$/ { served[$1] }
    END { for (backend in ours) if (!(backend in served)) print backend }') || exit; [[ $lacking ]]; do
    ((SECONDS < patience)) || fail "HAProxy would have no healthy server for: ${lacking//$'\n'/, }"
    sleep 0.1
  done
}

# In the state drain, health checks go on, so HAProxy knows what runs there when it is switched on again.
set_state() {
  local backend status answer
  while read -r backend _ status; do
    [[ $status != MAINT* ]] || continue
    answer=$(ask "set server $backend/$cluster state $1")
    [[ -z $answer ]] || fail "HAProxy did not switch $backend/$cluster: $answer"
  done <<<"$own"
}

own=$(servers | awk -v cluster="$cluster" '$2 == cluster')
[[ $own ]] || fail "HAProxy has no server called $cluster"

if [[ $FEDCTL_TRAFFIC == on ]]; then
  set_state ready
  await_servers ''
else
  # A cluster that is down is switched off before its workloads run elsewhere.
  if grep -Eq '^[^ ]+ [^ ]+ (UP|DRAIN|no check)' <<<"$own"; then await_servers "$cluster"; fi
  set_state drain
fi
