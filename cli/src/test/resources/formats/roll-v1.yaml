apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata:
  name: a
  labels: {env: prod}
  annotations:
    fedctl.io/roll: '{"version":1,"reason":"CHG-1","run":"20261225T101500Z-3f9a","term":1,"operator":"alice","selector":"env=prod","driver":"5f0c","flags":["--soak","10m"],"since":"2026-12-25T10:30:00Z","phase":"done","step":1,"steps":3,"earlier":["CHG-0"],"lease":{"holder":"alice (process 7 on jump)","renewals":540,"renewed":"2026-12-25T11:00:00Z"}}'
---
apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata:
  name: b
  labels: {env: prod}
  annotations:
    fedctl.io/roll: '{"version":1,"reason":"CHG-1","run":"20261225T101500Z-3f9a","term":1,"operator":"alice","selector":"env=prod","driver":"5f0c","flags":["--soak","10m"],"since":"2026-12-25T10:30:00Z","phase":"checking","step":2,"steps":3,"unhealthy":["shop/old-deployment"]}'
    fedctl.io/taint-notes: '{"version":1,"notes":[{"key":"cluster.karmada.io/unschedulable","effect":"NoSchedule","value":"","by":"alice","at":"2026-12-25T10:29:00Z","reason":"CHG-1","plan":"fedctl roll","also":[{"by":"bob","at":"2026-12-25T10:40:00Z"}]},{"key":"fedctl.io/drain","effect":"NoExecute","value":"","by":"alice","at":"2026-12-25T10:29:00Z","reason":"CHG-1","plan":"fedctl roll"}]}'
spec:
  taints: [{key: fedctl.io/drain, effect: NoExecute}, {key: cluster.karmada.io/unschedulable, effect: NoSchedule}]
---
apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata:
  name: c
  labels: {env: prod}
  annotations:
    fedctl.io/roll: '{"version":1,"reason":"CHG-1","run":"20261225T101500Z-3f9a","term":1,"operator":"alice","selector":"env=prod","driver":"5f0c","flags":["--soak","10m"],"since":"2026-12-25T10:30:00Z","phase":"pending"}'
---
apiVersion: work.karmada.io/v1alpha2
kind: ResourceBinding
metadata: {name: web-deployment, namespace: shop}
spec:
  resource: {apiVersion: apps/v1, kind: Deployment, namespace: shop, name: web}
  clusters: [{name: a}]
