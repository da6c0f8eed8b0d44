# An RKE cluster.yml as a plan, named rke/CLUSTER_NAME, or rke/local. fedctl reads only nodes, cluster_name and the name of
# the cloud_provider. The other sections hold secrets, and are never printed or stored. The last of a repeated key wins.
#
# A node is found by hostname_override, or else address, in its label kubernetes.io/hostname (in any letter case) or its name.
# Under the cloud_provider external-aws it is also found by internal_address. For a node that is still joining, first run
# "fedctl wait nodes NAME --for=ready".
#
#   labels, taints                 are set; of two taints with one key and effect, the first
#   each role                      sets node-role.kubernetes.io/ROLE=true, and removes the other roles' labels unless labels has them
#   etcd without worker            sets node-role.kubernetes.io/etcd=true:NoExecute, which is otherwise removed
#   controlplane without worker    sets node-role.kubernetes.io/controlplane=true:NoSchedule, which is otherwise removed
#   address, internal_address      set the annotations rke.cattle.io/external-ip and rke.cattle.io/internal-ip
#
# --label-policy=rancher follows Rancher's rule for drift. See labelPolicy in docs/schemas/taintplan.schema.json.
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
