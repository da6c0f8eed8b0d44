# The least that fedctl needs on a Karmada control plane. Bind these to your own groups.
# An auditor can use get, snapshot, diff and every client dry run, with impact.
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
  verbs: [list]
---
# An operator can also taint, cordon, drain, wait, apply, undo and expire. For tolerate, add get and
# patch on the policies; for nodes, the same verbs as on clusters, and list on pods.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: fedctl-operator
rules:
- apiGroups: [cluster.karmada.io]
  resources: [clusters]
  verbs: [get, list, watch, patch]
- apiGroups: [work.karmada.io]
  resources: [resourcebindings, clusterresourcebindings]
  verbs: [list, watch]
- apiGroups: [policy.karmada.io]
  resources: [clustertaintpolicies, propagationpolicies, clusterpropagationpolicies]
  verbs: [list]
