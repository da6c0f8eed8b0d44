# The least that fedctl needs on a Karmada control plane. Bind these to your own groups.
# An auditor can use get, status, why, resilience, snapshot, diff, verify and every client dry run, with impact.
# The roles for the team's history are in history.yaml.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: fedctl-auditor
rules:
- apiGroups: [cluster.karmada.io]
  resources: [clusters]
  verbs: [get, list]
- apiGroups: [work.karmada.io]
  resources: [resourcebindings, clusterresourcebindings]
  verbs: [list]
- apiGroups: [policy.karmada.io]
  resources: [clustertaintpolicies, propagationpolicies, clusterpropagationpolicies]
  verbs: [get, list]
# To see whether a move deletes a StatefulSet's volumes. Without this rule, the impact says that it cannot tell.
- apiGroups: [apps]
  resources: [statefulsets]
  verbs: [list]
---
# An operator can also taint, cordon, uncordon, drain, restore, roll, wait, tolerate, apply, undo and expire.
# For nodes, add the same verbs as on clusters, and list on pods.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: fedctl-operator
rules:
# A roll keeps its progress and its lease on the clusters, so it needs nothing more.
- apiGroups: [cluster.karmada.io]
  resources: [clusters]
  verbs: [get, list, watch, patch]
# Without patch, drain falls back to --method taint, and restore is refused.
- apiGroups: [work.karmada.io]
  resources: [resourcebindings, clusterresourcebindings]
  verbs: [get, list, watch, patch]
- apiGroups: [work.karmada.io]
  resources: [resourcebindings/status, clusterresourcebindings/status]
  verbs: [patch]
- apiGroups: [policy.karmada.io]
  resources: [clustertaintpolicies]
  verbs: [list]
- apiGroups: [policy.karmada.io]
  resources: [propagationpolicies, clusterpropagationpolicies]
  verbs: [get, list, patch]
- apiGroups: [apps]
  resources: [statefulsets]
  verbs: [list]
# Works hold whole manifests, Secrets too. Without this rule, drain warns that it cannot see old copies go.
- apiGroups: [work.karmada.io]
  resources: [works]
  verbs: [list]
# To ask a member whether it is alive before relying on it. Without this rule, its Ready condition must do.
# To see whether a Job's Pods are ready, the operator also needs get on jobs in the members.
- apiGroups: [cluster.karmada.io]
  resources: [clusters/proxy]
  verbs: [get]
