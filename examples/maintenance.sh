#!/usr/bin/env bash
# A maintenance window for one Karmada cluster, which ends with the fleet as it was. Every step is
# idempotent, so after a failure or Ctrl-C the runbook is simply run again from the top.
#
#   examples/maintenance.sh CLUSTER TICKET [COMMAND...]
#
# COMMAND is the maintenance itself, which runs while the cluster is empty. STABLE is how long the
# cluster must then be Ready, because Ready lags an outage; the default is 1m.
set -euo pipefail
usage="usage: $0 CLUSTER TICKET [COMMAND...]"
cluster=${1:?$usage}
ticket=${2:?$usage}
shift 2
PATH=$PATH:$(cd -- "$(dirname -- "$0")/.." && pwd)

# Prints the cordon or the drain's taint, if its reason is not this ticket.
closed_by_others() {
  fedctl get taints "$cluster" -o wide --no-headers --ignore-not-found | while read -r _ key _ _ _ rest; do
    case $key in
      cluster.karmada.io/unschedulable | fedctl.io/drain) [[ $rest == *"   $ticket" ]] || echo "$key" ;;
    esac
  done
}

# Show what will move, and stop here if anything would have nowhere to run.
fedctl drain "$cluster" --dry-run --impact

# The reason marks the drain as this ticket's. A new reason replaces the old, so none is given for a
# cluster that a colleague has closed; and one that they close meanwhile with a reason carries theirs afterwards.
theirs=$(closed_by_others)
[[ -n $theirs ]] && reason=() || reason=(--reason "$ticket")
fedctl drain "$cluster" "${reason[@]}" --timeout 30m

"$@"

fedctl wait clusters "$cluster" --for=ready --stable "${STABLE:-1m}" --timeout 30m
theirs=$(closed_by_others)
if [[ -n $theirs ]]; then
  echo "$cluster stays drained, because someone else has closed it too; see: fedctl get taints $cluster" >&2
  exit
fi
fedctl restore "$cluster" --reason "$ticket" --timeout 30m
