# Every member has a gateway, and every Service that a gateway names.
apiVersion: policy.karmada.io/v1alpha1
kind: PropagationPolicy
metadata:
  name: gateway
spec:
  resourceSelectors:
    - {apiVersion: apps/v1, kind: Deployment, name: gateway}
    - {apiVersion: v1, kind: Service}
  propagateDeps: true
  placement:
    clusterAffinity: {clusterNames: [member1, member2, member3]}
    replicaScheduling: {replicaSchedulingType: Duplicated}
---
apiVersion: policy.karmada.io/v1alpha1
kind: PropagationPolicy
metadata:
  name: catalogue
spec:
  resourceSelectors:
    - {apiVersion: apps/v1, kind: Deployment, name: catalogue}
  propagateDeps: true
  placement:
    clusterAffinity: {clusterNames: [member1, member2, member3]}
    replicaScheduling:
      replicaSchedulingType: Divided
      replicaDivisionPreference: Weighted
      weightPreference:
        staticWeightList:
          - {targetCluster: {clusterNames: [member1, member2, member3]}, weight: 1}
---
# What has data, and what needs the database beside it, runs in one member at a time.
apiVersion: policy.karmada.io/v1alpha1
kind: PropagationPolicy
metadata:
  name: data
spec:
  resourceSelectors:
    - {apiVersion: apps/v1, kind: StatefulSet, name: postgres}
    - {apiVersion: apps/v1, kind: Deployment, name: orders}
    - {apiVersion: apps/v1, kind: Deployment, name: uploads}
    - {apiVersion: batch/v1, kind: CronJob, name: sales}
  propagateDeps: true
  placement:
    clusterAffinities:
      - {affinityName: first, clusterNames: [member1]}
      - {affinityName: second, clusterNames: [member2]}
      - {affinityName: third, clusterNames: [member3]}
    replicaScheduling: {replicaSchedulingType: Duplicated}
