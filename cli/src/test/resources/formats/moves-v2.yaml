apiVersion: v1
kind: List
items:
- apiVersion: cluster.karmada.io/v1alpha1
  kind: Cluster
  metadata:
    name: a
    annotations:
      fedctl.io/turn: '{"version":1,"operation":"drain","operator":"ops","reason":"CHG-1234","since":"2026-12-25T10:15:00Z","permanent":false,"done":false,"renewed":"2026-12-25T10:15:30Z","only":["shop"],"skip":[]}'
  spec: {taints: [{key: cluster.karmada.io/unschedulable, effect: NoSchedule}]}
- {apiVersion: cluster.karmada.io/v1alpha1, kind: Cluster, metadata: {name: b}}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: away-deployment
    namespace: shop
    labels: {propagationpolicy.karmada.io/permanent-id: p}
    annotations:
      policy.karmada.io/applied-placement: '{"replicaScheduling":{"replicaSchedulingType":"Divided"}}'
      fedctl.io/moved-from: '{"version":2,"affinity":"","replicas":4,"policy":"7fdf23eb-5fd6-388c-bf70-ccdf634a263d","clusters":{"a":3,"b":1},"run":"20261225T101500Z-3f9a","left":["a"]}'
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: away}
    replicas: 4
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters: [{name: b, replicas: 4}]
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: web-deployment
    namespace: shop
    labels: {propagationpolicy.karmada.io/permanent-id: p}
    annotations:
      policy.karmada.io/applied-placement: '{"replicaScheduling":{"replicaSchedulingType":"Divided"}}'
      fedctl.io/moving: '{"version":2,"id":"412","operation":"drain","back":false,"phase":"leaving","route":"scheduled","operator":"ops","since":"2026-12-25T10:15:00Z","clusters":["a"],"origin":{"affinity":"","replicas":4,"policy":"7fdf23eb-5fd6-388c-bf70-ccdf634a263d","clusters":{"a":3,"b":1}},"goal":{"affinity":"","replicas":4,"policy":"7fdf23eb-5fd6-388c-bf70-ccdf634a263d","clusters":{"b":4}},"ready":{"a":3,"b":1},"sizes":{"a":3,"b":1},"revisions":{"a":"g1","b":"g1"},"atGoal":{"version":2,"affinity":"","replicas":4,"policy":"7fdf23eb-5fd6-388c-bf70-ccdf634a263d","clusters":{"a":3,"b":1},"run":"20261225T101500Z-3f9a","left":["a"]}}'
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 4
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters: [{name: b, replicas: 4}]
    gracefulEvictionTasks: [{fromCluster: a, producer: fedctl, reason: Handover, purgeMode: Gracefully, suppressDeletion: true, replicas: 3}]
