apiVersion: v1
kind: List
items:
- apiVersion: cluster.karmada.io/v1alpha1
  kind: Cluster
  metadata:
    name: a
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
      fedctl.io/moved-from: '{"version":1,"run":"20261225T101500Z-3f9a","affinity":"","replicas":4,"policy":"7fdf23eb-5fd6-388c-bf70-ccdf634a263d","clusters":{"a":3,"b":1},"left":["a"]}'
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
      fedctl.io/moved-from: '{"version":1,"run":"20261225T101500Z-3f9a","affinity":"","replicas":4,"policy":"7fdf23eb-5fd6-388c-bf70-ccdf634a263d","clusters":{"a":3,"b":1},"left":["a"]}'
      fedctl.io/moving: '{"version":1,"homeward":false,"affinity":"","clusters":["a"],"before":{"a":3,"b":1},"statuses":{"a":"c0deb4d3","b":"1b0e77a2"},"ifReleased":"{\"version\":1,\"run\":\"20261225T101500Z-3f9a\",\"affinity\":\"\",\"replicas\":4,\"policy\":\"7fdf23eb-5fd6-388c-bf70-ccdf634a263d\",\"clusters\":{\"a\":3,\"b\":1},\"left\":[\"a\"]}","ifTakenBack":""}'
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web}
    replicas: 4
    placement: {replicaScheduling: {replicaSchedulingType: Divided}}
    clusters: [{name: b, replicas: 4}]
    gracefulEvictionTasks: [{fromCluster: a, producer: fedctl, reason: Handover, purgeMode: Gracefully, suppressDeletion: true, replicas: 3}]
