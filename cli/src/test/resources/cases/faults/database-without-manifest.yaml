apiVersion: v1
kind: List
items:
- apiVersion: cluster.karmada.io/v1alpha1
  kind: Cluster
  metadata: {name: oak, uid: u-oak}
  spec: {syncMode: Push}
  status:
    apiEnablements:
    - groupVersion: postgresql.cnpg.io/v1
      resources:
      - {kind: Cluster, name: clusters}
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
    - groupVersion: postgresql.cnpg.io/v1
      resources:
      - {kind: Cluster, name: clusters}
    conditions:
    - {type: Ready, status: 'True', reason: x, lastTransitionTime: '2026-12-20T08:00:00Z'}
    nodeSummary: {readyNum: 3, totalNum: 3}
    resourceSummary:
      allocatable: {cpu: '32', memory: 128Gi, pods: '330'}
      allocated: {cpu: '4', memory: 8Gi, pods: '20'}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: pg-cluster
    generation: 2
    labels: {propagationpolicy.karmada.io/permanent-id: id-pg}
    annotations: {propagationpolicy.karmada.io/name: pg, policy.karmada.io/applied-placement: '{"clusterAffinities": [{"affinityName": "a0", "clusterNames": ["oak"]}, {"affinityName": "a1", "clusterNames":
        ["elm"]}]}'}
    namespace: apps
  spec:
    resource: {apiVersion: postgresql.cnpg.io/v1, kind: Cluster, name: pg, namespace: apps}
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
      status: {instances: 1, readyInstances: 1}
    schedulerObservedGeneration: 2
    conditions:
    - {type: Scheduled, status: 'True', reason: Success}
    schedulerObservingAffinityName: a0
