#!/usr/bin/env bash
# Switches a cluster off or on by its weights in a Gateway API HTTPRoute:
#
#   fedctl drain bar --traffic 'examples/traffic/httproute.sh shop --context edge --namespace web'
#
# The first argument names the route, and the others go to kubectl. Keep the route outside the fleet, where neither Karmada
# nor a GitOps tool sets its weights back. A cluster's backendRefs are called BACKEND_PREFIX and then the cluster's name:
#
#   rules:
#     - backendRefs: [{name: foo, port: 443, weight: 70}, {name: bar, port: 443, weight: 30}]
#
# While the cluster is off, its weights are kept in an annotation. Weights know nothing of health, so every cluster that
# has one must serve the rule's paths.
#
# It needs jq. It has been run against a kube-apiserver with a minimal CRD, and against no Gateway controller.
set -euo pipefail
route=httproutes.gateway.networking.k8s.io/${1:?give the name of the HTTPRoute}
cluster=${FEDCTL_CLUSTER:?run this with --traffic}
shift

switched=$(kubectl "$@" get "$route" --output json |
  jq --arg backend "${BACKEND_PREFIX:-}$cluster" --arg saved "weights.fedctl.io/$cluster" --arg position "$FEDCTL_TRAFFIC" '
    def fail($why): $why + "\n" | halt_error(1);
    [path(.spec.rules[].backendRefs[]? | select(.name == $backend) | .weight)] as $ours
    | (.metadata.annotations[$saved] // "[]" | fromjson) as $weights
    | if $ours == [] then
        fail("the route has no backendRef called \($backend)")
      elif $position == "on" then
        reduce ($ours | keys[]) as $i (.; setpath($ours[$i]; $weights[$i] // getpath($ours[$i]) // 1))
        | del(.metadata.annotations[$saved])
      else
        .metadata.annotations[$saved] //= ([getpath($ours[]) | . // 1] | tojson)
        | reduce $ours[] as $weight (.; setpath($weight; 0))
        | if any(.spec.rules[$ours[][2]]; all(.backendRefs[]; .weight == 0))
          then fail("a rule of the route would have no backend but \($backend)") else . end
      end')

# This fails if the route has changed since it was read, and fedctl then runs the script again.
generation=$(kubectl "$@" replace --filename - --output 'jsonpath={.metadata.generation}' <<<"$switched")

until kubectl "$@" get "$route" --output json | jq --exit-status --argjson generation "$generation" '
  [.status.parents[]?.conditions[] | select(.type == "Accepted")]
  | length > 0 and all(.status == "True" and .observedGeneration >= $generation)' >/dev/null; do
  ((SECONDS < ${PATIENCE_SECONDS:-60})) || { echo "a Gateway has not accepted the new weights of $route" >&2; exit 1; }
  sleep 0.5
done
