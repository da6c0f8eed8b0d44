apiVersion: v1
kind: List
items:
- apiVersion: cluster.karmada.io/v1alpha1
  kind: Cluster
  metadata: {name: oak, uid: u-oak}
  spec: {syncMode: Push}
  status:
    apiEnablements:
    - groupVersion: kubevirt.io/v1
      resources:
      - {kind: VirtualMachine, name: virtualmachines}
    - groupVersion: cdi.kubevirt.io/v1beta1
      resources:
      - {kind: DataVolume, name: datavolumes}
    conditions:
    - {type: Ready, status: 'True', reason: x, lastTransitionTime: '2026-12-20T08:00:00Z'}
    nodeSummary: {readyNum: 3, totalNum: 3}
    resourceSummary:
      allocatable: {cpu: '32', memory: 128Gi, pods: '330'}
      allocated: {cpu: '4', memory: 8Gi, pods: '20'}
- apiVersion: cluster.karmada.io/v1alpha1
  kind: Cluster
  metadata: {name: elm, uid: u-elm}
  spec: {syncMode: Push}
  status:
    apiEnablements:
    - groupVersion: kubevirt.io/v1
      resources:
      - {kind: VirtualMachine, name: virtualmachines}
    - groupVersion: cdi.kubevirt.io/v1beta1
      resources:
      - {kind: DataVolume, name: datavolumes}
    conditions:
    - {type: Ready, status: 'True', reason: x, lastTransitionTime: '2026-12-20T08:00:00Z'}
    nodeSummary: {readyNum: 3, totalNum: 3}
    resourceSummary:
      allocatable: {cpu: '32', memory: 128Gi, pods: '330'}
      allocated: {cpu: '4', memory: 8Gi, pods: '20'}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: vm-virtualmachine
    generation: 2
    labels: {propagationpolicy.karmada.io/permanent-id: id-vm}
    annotations: {propagationpolicy.karmada.io/name: vm, policy.karmada.io/applied-placement: '{"clusterAffinities": [{"affinityName": "a0", "clusterNames": ["oak"]}, {"affinityName": "a1", "clusterNames":
        ["elm"]}]}'}
    namespace: apps
  spec:
    resource: {apiVersion: kubevirt.io/v1, kind: VirtualMachine, name: vm, namespace: apps}
    placement:
      clusterAffinities:
      - affinityName: a0
        clusterNames: [oak]
      - affinityName: a1
        clusterNames: [elm]
    clusters:
    - {name: oak}
  status:
    aggregatedStatus:
    - clusterName: oak
      applied: true
      health: Healthy
      status: {ready: true}
    schedulerObservedGeneration: 2
    conditions:
    - {type: Scheduled, status: 'True', reason: Success}
    schedulerObservingAffinityName: a0
- apiVersion: kubevirt.io/v1
  kind: VirtualMachine
  metadata: {name: vm, namespace: apps}
  spec:
    template:
      spec:
        volumes:
        - name: r
          dataVolume: {name: disk}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: disk-datavolume
    generation: 2
    labels: {propagationpolicy.karmada.io/permanent-id: id-disk}
    annotations: {propagationpolicy.karmada.io/name: disk, policy.karmada.io/applied-placement: '{"clusterAffinities": [{"affinityName": "a0", "clusterNames": ["oak"]}, {"affinityName": "a1", "clusterNames":
        ["elm"]}]}'}
    namespace: apps
  spec:
    resource: {apiVersion: cdi.kubevirt.io/v1beta1, kind: DataVolume, name: disk, namespace: apps}
    placement:
      clusterAffinities:
      - affinityName: a0
        clusterNames: [oak]
      - affinityName: a1
        clusterNames: [elm]
    clusters:
    - {name: oak}
  status:
    aggregatedStatus:
    - clusterName: oak
      applied: true
      health: Healthy
      status: {phase: Succeeded}
    schedulerObservedGeneration: 2
    conditions:
    - {type: Scheduled, status: 'True', reason: Success}
    schedulerObservingAffinityName: a0
- apiVersion: cdi.kubevirt.io/v1beta1
  kind: DataVolume
  metadata: {name: disk, namespace: apps}
  spec: {}
