# Lets fedctl's users read in the members through Karmada's proxy. Put your own users and groups in place of "ops" and
# "fleet-admins". Then apply the first two objects to the control plane, and the others to each member:
#
#   kubectl --context karmada apply -f member-access.yaml -l fedctl.io/on=control-plane
#   kubectl --context MEMBER apply -f member-access.yaml -l fedctl.io/on=member
#
# The proxy acts in a member as the caller's user with ALL of the caller's groups. Karmada lets it act only as the subjects
# that are bound, by name, to some ClusterRole on clusters/proxy. So name each user here, and every group that any of them
# is in, or each read is a 403. A ServiceAccount is in system:serviceaccounts and system:serviceaccounts:NAMESPACE.
# This role's verb means nothing, so being named grants nothing.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: fedctl-known-to-proxy
  labels: {fedctl.io/on: control-plane}
rules:
- apiGroups: [cluster.karmada.io]
  resources: [clusters/proxy]
  verbs: [none]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: fedctl-known-to-proxy
  labels: {fedctl.io/on: control-plane}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: fedctl-known-to-proxy}
subjects:
- {apiGroup: rbac.authorization.k8s.io, kind: User, name: ops}
- {apiGroup: rbac.authorization.k8s.io, kind: Group, name: fleet-admins}
---
# What is read in a member: whether claims are there, and whether a copy's Pods are ready or gone. An operator's Pods are
# found through their owners, so add any kind that stands between your custom resources and their Pods.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: fedctl-member-reader
  labels: {fedctl.io/on: member}
rules:
- apiGroups: [""]
  resources: [pods, persistentvolumeclaims]
  verbs: [list]
- apiGroups: [apps]
  resources: [daemonsets, deployments, replicasets, statefulsets]
  verbs: [list]
- apiGroups: [batch]
  resources: [cronjobs, jobs]
  verbs: [get, list]
- apiGroups: [storage.k8s.io]
  resources: [storageclasses]
  verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: fedctl-member-reader
  labels: {fedctl.io/on: member}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: fedctl-member-reader}
subjects:
- {apiGroup: rbac.authorization.k8s.io, kind: Group, name: fleet-admins}
---
# For --copy-data. Whoever may create Pods in a namespace can read all of its volumes and Secrets, so nobody is bound to this here.
# Bind it in each namespace whose data is to move, in every member:
#
#   kubectl --context MEMBER -n NAMESPACE create rolebinding fedctl-copier --clusterrole fedctl-member-copier --group fleet-admins
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: fedctl-member-copier
  labels: {fedctl.io/on: member}
rules:
- apiGroups: [""]
  resources: [pods]
  verbs: [get, list, create, delete]
- apiGroups: [""]
  resources: [pods/exec]
  verbs: [get, create]
- apiGroups: [""]
  resources: [persistentvolumeclaims]
  verbs: [list, create]
- apiGroups: [apps]
  resources: [deployments, statefulsets]
  verbs: [get]
