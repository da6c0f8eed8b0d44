#!/usr/bin/env bash
# Shifts a workload's traffic in HAProxy to the clusters that it moves to, before its old copy is deleted:
#
#   HAPROXY=127.0.0.1:9999 fedctl drain bar --before-release examples/shift-traffic.sh
#
# Give restore the same flag. HAPROXY is the address of a "stats socket ... level admin". A workload's
# backend is named NAMESPACE.NAME, and has a server for each cluster, named as the cluster:
#
#   backend shop.web
#     server foo foo.example.com:443 check weight 100
#     server bar bar.example.com:443 check weight 0
#
# While this script fails, fedctl keeps the old copy and runs the script again. So it does not wait itself.
set -euo pipefail
address=${HAPROXY:?set it to HOST:PORT of the admin socket of HAProxy}
backend=${FEDCTL_NAMESPACE?run this with --before-release}.$FEDCTL_NAME
case $FEDCTL_KIND in Deployment | StatefulSet) ;; *) exit 0 ;; esac

fail() {
  echo "$1" >&2
  exit 1
}

ask() {
  { echo "$1" >&3 && cat <&3; } 3<>"/dev/tcp/${address%:*}/${address##*:}"
}

# Prints each server of the backend, its open sessions and its state.
servers() {
  ask 'show stat -1 4 -1' | awk -F, -v backend="$backend" '$1 == backend { print $2, $5, $18 }'
}

set_weight() {
  answer=$(ask "set weight $backend/$1 $2")
  [[ -z $answer ]] || fail "HAProxy did not set the weight of $backend/$1: $answer"
}

servers=$(servers) || fail "HAProxy does not answer at $address"
# A workload with no backend gets no traffic from this proxy.
[[ -n $servers ]] || exit 0

IFS=, read -ra to <<<"$FEDCTL_TO"
for cluster in "${to[@]}"; do
  awk -v name="$cluster" '$1 == name && $3 ~ /^(UP|no)/ { up = 1 } END { exit !up }' <<<"$servers" ||
    fail "HAProxy's server $backend/$cluster is down or missing"
done
for cluster in "${to[@]}"; do
  set_weight "$cluster" 100
done

# A cluster that gives up only some of its replicas is in both lists, and keeps its traffic.
left=$(awk -v from=",$FEDCTL_FROM," -v to=",$FEDCTL_TO," 'index(from, "," $1 ",") && !index(to, "," $1 ",") { print $1 }' <<<"$servers")
for cluster in $left; do
  set_weight "$cluster" 0
done
for cluster in $left; do
  sessions=$(servers | awk -v name="$cluster" '$1 == name { print $2 }')
  [[ $sessions == 0 ]] || fail "$backend/$cluster still has open sessions: $sessions"
done
