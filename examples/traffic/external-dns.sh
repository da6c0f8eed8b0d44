#!/usr/bin/env bash
# Switches a cluster off or on by its weighted Route 53 records in a DNSEndpoint of ExternalDNS:
#
#   fedctl drain bar --traffic 'examples/traffic/external-dns.sh shop --context edge --namespace web' --traffic-wait 3m
#
# Make --traffic-wait longer than the records' TTL, and a minute more for Route 53. The first argument names the
# DNSEndpoint, and the others go to kubectl. Keep it outside the fleet, where neither Karmada nor a GitOps tool sets its
# weights back. A cluster's records have its name as their setIdentifier:
#
#   endpoints:
#     - {dnsName: shop.example.com, recordType: CNAME, recordTTL: 60, targets: [bar.example.com],
#        setIdentifier: bar, providerSpecific: [{name: aws/weight, value: "30"}]}
#
# While the cluster is off, its weights are kept in an annotation.
#
# It needs jq. It has been run against a kube-apiserver with a minimal CRD, and against neither ExternalDNS nor Route 53.
set -euo pipefail
records=dnsendpoints.externaldns.k8s.io/${1:?give the name of the DNSEndpoint}
cluster=${FEDCTL_CLUSTER:?run this with --traffic}
shift

# Route 53 answers with all the records of a name if all have the weight 0, so the last one cannot be switched off.
switched=$(kubectl "$@" get "$records" --output json |
  jq --arg cluster "$cluster" --arg saved "weights.fedctl.io/$cluster" --arg position "$FEDCTL_TRAFFIC" '
    def fail($why): $why + "\n" | halt_error(1);
    def weight: .providerSpecific[]? | select(.name == "aws/weight") | .value;
    [path(.spec.endpoints[] | select(.setIdentifier == $cluster) | weight)] as $ours
    | (.metadata.annotations[$saved] // "[]" | fromjson) as $weights
    | if $ours == [] then
        fail("no weighted record has the setIdentifier \($cluster)")
      elif $position == "on" then
        reduce ($ours | keys[]) as $i (.; setpath($ours[$i]; $weights[$i] // getpath($ours[$i])))
        | del(.metadata.annotations[$saved])
      else
        .metadata.annotations[$saved] //= ([getpath($ours[])] | tojson)
        | reduce $ours[] as $weight (.; setpath($weight; "0"))
        | if any(.spec.endpoints | group_by(.dnsName, .recordType)[]; any(.setIdentifier == $cluster) and ([.[] | weight] | unique == ["0"]))
          then fail("a name would have no record but that of \($cluster)") else . end
      end')

# This fails if the records have changed since they were read, and fedctl then runs the script again.
generation=$(kubectl "$@" replace --filename - --output 'jsonpath={.metadata.generation}' <<<"$switched")

# ExternalDNS reads its sources once a minute by default.
kubectl "$@" wait "$records" --for "jsonpath={.status.observedGeneration}=$generation" --timeout "${PATIENCE_SECONDS:-150}s"
