apiVersion: v1
kind: List
items:
- apiVersion: cluster.karmada.io/v1alpha1
  kind: Cluster
  metadata: {name: oak, uid: u-oak}
  spec: {syncMode: Push}
  status:
    apiEnablements:
    - groupVersion: apps/v1
      resources:
      - {kind: Deployment, name: deployments}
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
    - groupVersion: apps/v1
      resources:
      - {kind: Deployment, name: deployments}
    conditions:
    - {type: Ready, status: 'True', reason: x, lastTransitionTime: '2026-12-20T08:00:00Z'}
    nodeSummary: {readyNum: 3, totalNum: 3}
    resourceSummary:
      allocatable: {cpu: '32', memory: 128Gi, pods: '330'}
      allocated: {cpu: '4', memory: 8Gi, pods: '20'}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: db-deployment
    generation: 2
    labels: {propagationpolicy.karmada.io/permanent-id: id-db}
    annotations: {propagationpolicy.karmada.io/name: db, policy.karmada.io/applied-placement: '{"clusterAffinities": [{"affinityName": "a0", "clusterNames": ["oak"]}, {"affinityName": "a1", "clusterNames":
        ["elm"]}]}'}
    namespace: apps
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: db, namespace: apps}
    placement:
      clusterAffinities:
      - affinityName: a0
        clusterNames: [oak]
      - affinityName: a1
        clusterNames: [elm]
    clusters:
    - {name: oak, replicas: 2}
    replicas: 2
    replicaRequirements:
      resourceRequest: {cpu: 100m}
  status:
    aggregatedStatus:
    - clusterName: oak
      applied: true
      health: Healthy
      status: {replicas: 2, readyReplicas: 2, updatedReplicas: 2, availableReplicas: 2}
    schedulerObservedGeneration: 2
    conditions:
    - {type: Scheduled, status: 'True', reason: Success}
    schedulerObservingAffinityName: a0
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: db, namespace: apps}
  spec:
    template:
      spec:
        volumes:
        - name: d
          persistentVolumeClaim: {claimName: pgdata}
