#!/bin/sh
# Copies a claim straight from one member to another, for volumes that are too large to pass through fedctl:
#
#   fedctl drain foo --copy-data --mover examples/mover/pv-migrate.sh
#
# THIS HAS NOT BEEN RUN. It follows pv-migrate's usage page, so try it on data that you can lose. It needs a kubeconfig context
# named after each member, and a LoadBalancer in the source that the target can reach.
set -eu

# fedctl does not verify this copy. Without checksums, rsync misses a write that keeps a file's size and second.
extra='--hard-links --sparse --numeric-ids'
[ "$FEDCTL_PASS" = warm ] || extra="$extra --checksum"

exec pv-migrate \
  --source-context "$FEDCTL_FROM" --source-namespace "$FEDCTL_NAMESPACE" --source "$FEDCTL_CLAIM" \
  --dest-context "$FEDCTL_TO" --dest-namespace "$FEDCTL_NAMESPACE" --dest "$FEDCTL_CLAIM" \
  --dest-delete-extraneous-files --ignore-mounted --no-progress-bar --helm-set "rsync.extraArgs=$extra"
