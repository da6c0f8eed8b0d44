# An RKE cluster.yml. fedctl reads its nodes and its cluster_name, and nothing else.
cluster_name: edge
nodes:
- address: 203.0.113.2
  internal_address: 10.0.0.2
  hostname_override: control-1
  user: rke
  role: [controlplane, etcd]
- address: 203.0.113.3
  internal_address: 10.0.0.3
  hostname_override: worker-1
  user: rke
  role: [worker]
  labels: {disk: ssd}
  taints:
  - {key: ingress, value: public, effect: PreferNoSchedule}
network:
  plugin: canal
