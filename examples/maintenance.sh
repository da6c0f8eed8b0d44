#!/usr/bin/env bash
# A maintenance window for one Karmada cluster. Every step is idempotent, so after a failure or
# Ctrl-C the runbook is simply run again from the top.
#
#   examples/maintenance.sh CLUSTER TICKET [COMMAND...]
#
# COMMAND is the maintenance itself, which runs while the cluster is empty.
set -euo pipefail
usage="usage: $0 CLUSTER TICKET [COMMAND...]"
cluster=${1:?$usage}
ticket=${2:?$usage}
shift 2
PATH=$PATH:$(cd -- "$(dirname -- "$0")/.." && pwd)

# Show what will move, and stop here if anything would have nowhere to go.
fedctl drain "$cluster" --dry-run --impact

# Tell the team. Should this runbook be abandoned, fedctl expire removes the mark.
fedctl taint clusters "$cluster" maintenance:NoSchedule --idempotent --reason "$ticket" --ttl 4h
fedctl drain "$cluster" --reason "$ticket" --timeout 30m

"$@"

fedctl wait clusters "$cluster" --for=ready --timeout 30m
fedctl uncordon "$cluster" --reason "$ticket"
fedctl taint clusters "$cluster" maintenance:NoSchedule- --idempotent --reason "$ticket"
