apiVersion: v1
kind: List
items:
- apiVersion: cluster.karmada.io/v1alpha1
  kind: Cluster
  metadata: {name: oak, uid: u-oak}
  spec: {syncMode: Push}
  status:
    apiEnablements:
    - groupVersion: helm.toolkit.fluxcd.io/v2
      resources:
      - {kind: HelmRelease, name: helmreleases}
    - groupVersion: source.toolkit.fluxcd.io/v1
      resources:
      - {kind: HelmRepository, name: helmrepositorys}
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
    - groupVersion: helm.toolkit.fluxcd.io/v2
      resources:
      - {kind: HelmRelease, name: helmreleases}
    - groupVersion: source.toolkit.fluxcd.io/v1
      resources:
      - {kind: HelmRepository, name: helmrepositorys}
    conditions:
    - {type: Ready, status: 'True', reason: x, lastTransitionTime: '2026-12-20T08:00:00Z'}
    nodeSummary: {readyNum: 3, totalNum: 3}
    resourceSummary:
      allocatable: {cpu: '32', memory: 128Gi, pods: '330'}
      allocated: {cpu: '4', memory: 8Gi, pods: '20'}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: wiki-helmrelease
    generation: 2
    labels: {propagationpolicy.karmada.io/permanent-id: id-wiki}
    annotations: {propagationpolicy.karmada.io/name: wiki, policy.karmada.io/applied-placement: '{"clusterAffinity": {"clusterNames": ["oak"]}}'}
    namespace: apps
  spec:
    resource: {apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, name: wiki, namespace: apps}
    placement:
      clusterAffinity:
        clusterNames: [oak]
    clusters:
    - {name: oak}
  status:
    aggregatedStatus:
    - clusterName: oak
      applied: true
      health: Healthy
      status:
        conditions:
        - {type: Ready, status: 'True'}
    schedulerObservedGeneration: 2
    conditions:
    - {type: Scheduled, status: 'True', reason: Success}
- apiVersion: helm.toolkit.fluxcd.io/v2
  kind: HelmRelease
  metadata: {name: wiki, namespace: apps}
  spec:
    chart:
      spec:
        sourceRef: {kind: HelmRepository, name: charts, namespace: flux-system}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: charts-helmrepository
    generation: 2
    labels: {propagationpolicy.karmada.io/permanent-id: id-charts}
    annotations: {propagationpolicy.karmada.io/name: charts, policy.karmada.io/applied-placement: '{"clusterAffinity": {"clusterNames": ["oak", "elm"]}}'}
    namespace: flux-system
  spec:
    resource: {apiVersion: source.toolkit.fluxcd.io/v1, kind: HelmRepository, name: charts, namespace: flux-system}
    placement:
      clusterAffinity:
        clusterNames: [oak, elm]
    clusters:
    - {name: oak}
    - {name: elm}
  status:
    aggregatedStatus:
    - {clusterName: oak, applied: true, health: Healthy}
    - {clusterName: elm, applied: true, health: Healthy}
    schedulerObservedGeneration: 2
    conditions:
    - {type: Scheduled, status: 'True', reason: Success}
