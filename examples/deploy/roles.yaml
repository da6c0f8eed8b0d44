# The least that fedctl needs on a Karmada control plane. Bind these to your own groups, and see member-access.yaml for
# what it reads in the members. The roles for the team's history are in history.yaml.
#
# An auditor can use get, status, why, resilience, snapshot, diff, verify and every client dry run, with impact.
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
# To see whether an override, a quota or a MultiClusterService keeps a moved workload from serving.
- apiGroups: [policy.karmada.io]
  resources: [overridepolicies, clusteroverridepolicies, federatedresourcequotas]
  verbs: [list]
- apiGroups: [networking.karmada.io]
  resources: [multiclusterservices]
  verbs: [list]
- apiGroups: [""]
  resources: [services]
  verbs: [list]
# To see which workloads have volumes, and what their owners say of them. Add your operators' kinds. A workload that may
# have volumes and whose manifest cannot be read is refused as unverified.
- apiGroups: [apps, batch]
  resources: [statefulsets, deployments, daemonsets, jobs, cronjobs]
  verbs: [list]
- apiGroups: [""]
  resources: [persistentvolumeclaims, namespaces]
  verbs: [list]
- apiGroups: [apiextensions.k8s.io]
  resources: [customresourcedefinitions]
  verbs: [get]
- apiGroups: [cluster.karmada.io]
  resources: [clusters/proxy]
  verbs: [get]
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
- apiGroups: [policy.karmada.io]
  resources: [overridepolicies, clusteroverridepolicies, federatedresourcequotas]
  verbs: [list]
- apiGroups: [networking.karmada.io]
  resources: [multiclusterservices]
  verbs: [list]
- apiGroups: [""]
  resources: [services]
  verbs: [list]
- apiGroups: [apps, batch]
  resources: [statefulsets, deployments, daemonsets, jobs, cronjobs]
  verbs: [list]
- apiGroups: [""]
  resources: [persistentvolumeclaims, namespaces]
  verbs: [list]
- apiGroups: [apiextensions.k8s.io]
  resources: [customresourcedefinitions]
  verbs: [get]
# Works show each copy as it was sent, with its overrides. They hold whole manifests, Secrets too.
- apiGroups: [work.karmada.io]
  resources: [works]
  verbs: [list]
# To ask a member whether it is alive before relying on it, and to read its Pods and claims.
- apiGroups: [cluster.karmada.io]
  resources: [clusters/proxy]
  verbs: [get]
---
# For --copy-data, bind this beside fedctl-operator, and fedctl-member-copier of member-access.yaml in the members.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: fedctl-copier
rules:
# An OverridePolicy keeps a workload from starting where its data is not.
- apiGroups: [policy.karmada.io]
  resources: [overridepolicies]
  verbs: [get, list, create, update, delete]
- apiGroups: [work.karmada.io]
  resources: [works]
  verbs: [get, list]
- apiGroups: [cluster.karmada.io]
  resources: [clusters/proxy]
  verbs: [get, create, delete]
