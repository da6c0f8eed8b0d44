apiVersion: v1
kind: List
items:
- apiVersion: cluster.karmada.io/v1alpha1
  kind: Cluster
  metadata:
    name: a
    annotations:
      fedctl.io/turn: '{"version":1,"operation":"drain","operator":"ops","reason":"CHG-1234","since":"2026-12-25T10:15:00Z","permanent":false,"done":false,"minReadyMillis":0,"waitForJobsMillis":0,"hooks":["--copy-data"],"accept":[],"only":[],"skip":[]}'
      fedctl.io/traffic: '{"version":1,"position":"off","stage":"switched"}'
  spec: {taints: [{key: cluster.karmada.io/unschedulable, effect: NoSchedule}]}
- {apiVersion: cluster.karmada.io/v1alpha1, kind: Cluster, metadata: {name: b}}
- apiVersion: cluster.karmada.io/v1alpha1
  kind: Cluster
  metadata:
    name: c
    annotations:
      fedctl.io/traffic: '{"version":1,"position":"off","stage":"settled"}'
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: db-statefulset
    namespace: shop
    annotations:
      fedctl.io/copy: '{"version":1,"id":"412","step":2,"stage":"stopped","dataOn":"a","target":"b","bystanders":[],"claims":[{"name":"data-db-0","uid":"u1","otherUid":"u2","exclusive":false,"bytes":1048576,"sent":4096,"verified":false}],"pause":{"since":"2026-12-25T10:16:00Z","from":"a","to":"b"}}'
  spec:
    resource: {apiVersion: apps/v1, kind: StatefulSet, name: db}
    replicas: 1
    clusters: [{name: b, replicas: 1}]
    gracefulEvictionTasks: [{fromCluster: a, producer: fedctl, reason: Handover, purgeMode: Gracefully, suppressDeletion: true, replicas: 1}]
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: queue-statefulset
    namespace: shop
    annotations:
      fedctl.io/left-volumes: '{"version":1,"clusters":{"a":["data"]}}'
      fedctl.io/volumes: '{"version":1,"newestOn":"b","newest":["u4"],"superseded":[{"cluster":"a","claim":"data-queue-0","uid":"u3","untouchedAfter":"2026-12-25T10:15:30Z","partial":false},{"cluster":"c","claim":"data-queue-0","uid":"u5","untouchedAfter":"2026-12-24T09:00:00Z","partial":true}]}'
  spec:
    resource: {apiVersion: apps/v1, kind: StatefulSet, name: queue}
    replicas: 1
    clusters: [{name: b, replicas: 1}]
