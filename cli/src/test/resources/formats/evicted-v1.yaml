apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata:
  name: a
  annotations:
    fedctl.io/evicted: '{"version":1,"reason":"CHG-1","bindings":{"shop/web-deployment":{"affinity":"","replicas":4,"policy":"7fdf23eb-5fd6-388c-bf70-ccdf634a263d","clusters":{"a":3,"b":1}}}}'
    fedctl.io/taint-notes: '{"version":1,"notes":[{"key":"cluster.karmada.io/unschedulable","effect":"NoSchedule","value":"","by":"ops","at":"2026-12-25T10:29:00Z","reason":"CHG-1","plan":"fedctl roll"},{"key":"fedctl.io/drain","effect":"NoExecute","value":"","by":"ops","at":"2026-12-25T10:29:00Z","reason":"CHG-1","plan":"fedctl roll"}]}'
spec:
  taints: [{key: fedctl.io/drain, effect: NoExecute}, {key: cluster.karmada.io/unschedulable, effect: NoSchedule}]
status:
  conditions: [{type: Ready, status: "True"}]
  apiEnablements: [{groupVersion: apps/v1, resources: [{name: deployments, kind: Deployment}]}]
  resourceSummary: {allocatable: {cpu: "100", pods: "100"}}
---
apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata: {name: b}
status:
  conditions: [{type: Ready, status: "True"}]
  apiEnablements: [{groupVersion: apps/v1, resources: [{name: deployments, kind: Deployment}]}]
  resourceSummary: {allocatable: {cpu: "100", pods: "100"}}
---
apiVersion: work.karmada.io/v1alpha2
kind: ResourceBinding
metadata:
  name: web-deployment
  namespace: shop
  labels: {propagationpolicy.karmada.io/permanent-id: p}
  annotations:
    policy.karmada.io/applied-placement: '{"replicaScheduling":{"replicaSchedulingType":"Divided"}}'
spec:
  resource: {apiVersion: apps/v1, kind: Deployment, namespace: shop, name: web}
  replicas: 4
  placement: {replicaScheduling: {replicaSchedulingType: Divided}}
  clusters: [{name: b, replicas: 4}]
