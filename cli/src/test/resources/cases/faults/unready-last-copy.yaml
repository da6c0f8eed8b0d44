apiVersion: v1
kind: List
items:
- apiVersion: cluster.karmada.io/v1alpha1
  kind: Cluster
  metadata: {name: oak, uid: u-oak}
  spec: {syncMode: Push}
  status:
    apiEnablements:
    - groupVersion: example.com/v1
      resources:
      - {kind: App, name: apps}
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
    - groupVersion: example.com/v1
      resources:
      - {kind: App, name: apps}
    conditions:
    - {type: Ready, status: 'True', reason: x, lastTransitionTime: '2026-12-20T08:00:00Z'}
    nodeSummary: {readyNum: 3, totalNum: 3}
    resourceSummary:
      allocatable: {cpu: '32', memory: 128Gi, pods: '330'}
      allocated: {cpu: '4', memory: 8Gi, pods: '20'}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: u2-app
    generation: 2
    labels: {propagationpolicy.karmada.io/permanent-id: id-u2}
    annotations: {propagationpolicy.karmada.io/name: u2, policy.karmada.io/applied-placement: '{"clusterAffinity": {"clusterNames": ["oak", "elm"]}}'}
    namespace: apps
  spec:
    resource: {apiVersion: example.com/v1, kind: App, name: u2, namespace: apps}
    placement:
      clusterAffinity:
        clusterNames: [oak, elm]
    clusters:
    - {name: oak}
    - {name: elm}
  status:
    aggregatedStatus:
    - clusterName: oak
      applied: true
      health: Healthy
      status:
        conditions:
        - {type: Ready, status: 'True'}
    - clusterName: elm
      applied: true
      health: Healthy
      status:
        conditions:
        - {type: Ready, status: 'False'}
    schedulerObservedGeneration: 2
    conditions:
    - {type: Scheduled, status: 'True', reason: Success}
- apiVersion: example.com/v1
  kind: App
  metadata:
    name: u2
    namespace: apps
    annotations: {fedctl.io/data: none}
  spec: {}
