# The team's history. Apply this to the control plane, bind the roles in this namespace to your own groups,
# and give everyone FEDCTL_HISTORY_NAMESPACE=fedctl-history.
apiVersion: v1
kind: Namespace
metadata:
  name: fedctl-history
  labels:
    # Karmada would otherwise create the namespace in every member.
    namespace.karmada.io/skip-auto-propagation: "true"
---
# For auditors: history and verify.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: fedctl-history-reader
  namespace: fedctl-history
rules:
- apiGroups: [""]
  resources: [configmaps]
  verbs: [get, list]
---
# For operators, who can add to the history but neither change nor delete it.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: fedctl-history-writer
  namespace: fedctl-history
rules:
- apiGroups: [""]
  resources: [configmaps]
  verbs: [get, list, create]
---
# For whoever runs: fedctl history --prune 365d
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: fedctl-history-pruner
  namespace: fedctl-history
rules:
- apiGroups: [""]
  resources: [configmaps]
  verbs: [list, delete]
