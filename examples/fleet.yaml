# A small Karmada fleet: four member clusters, and workloads that show each verdict of --impact.
apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata:
  name: foo
  uid: b84ed8ed-a7b1-402f-83f6-90132e68adef
  labels: {env: prod, pool: payments}
spec:
  syncMode: Push
  apiEndpoint: https://foo.clusters.example:6443
  provider: aws
  region: eu-west
  zones: [eu-west-a, eu-west-b]
  taints:
  - key: dedicated
    value: payments
    effect: NoSchedule
status:
  kubernetesVersion: v1.34.3
  conditions:
  - {type: Ready, status: "True", reason: ClusterReady, lastTransitionTime: "2026-11-02T08:14:00Z"}
  apiEnablements:
  - {groupVersion: v1, resources: [{name: configmaps, kind: ConfigMap}, {name: services, kind: Service}]}
  - {groupVersion: networking.k8s.io/v1, resources: [{name: ingresses, kind: Ingress}]}
  - {groupVersion: policy/v1, resources: [{name: poddisruptionbudgets, kind: PodDisruptionBudget}]}
  - {groupVersion: apps/v1, resources: [{name: deployments, kind: Deployment}, {name: statefulsets, kind: StatefulSet}]}
  resourceSummary:
    allocatable: {cpu: "96", memory: 384Gi, pods: "660"}
    allocated: {cpu: "61", memory: 244Gi, pods: "183"}
---
apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata:
  name: bar
  uid: e8d5cf6d-de0f-4e77-9aa3-91093cdfbf62
  labels: {env: prod, pool: general}
spec:
  syncMode: Push
  apiEndpoint: https://bar.clusters.example:6443
  provider: aws
  region: eu-west
  zones: [eu-west-a, eu-west-b]
status:
  kubernetesVersion: v1.34.3
  conditions:
  - {type: Ready, status: "True", reason: ClusterReady, lastTransitionTime: "2026-11-02T08:14:00Z"}
  apiEnablements:
  - {groupVersion: v1, resources: [{name: configmaps, kind: ConfigMap}, {name: services, kind: Service}]}
  - {groupVersion: networking.k8s.io/v1, resources: [{name: ingresses, kind: Ingress}]}
  - {groupVersion: policy/v1, resources: [{name: poddisruptionbudgets, kind: PodDisruptionBudget}]}
  - {groupVersion: apps/v1, resources: [{name: deployments, kind: Deployment}, {name: statefulsets, kind: StatefulSet}]}
  resourceSummary:
    allocatable: {cpu: "64", memory: 256Gi, pods: "660"}
    allocated: {cpu: "40", memory: 160Gi, pods: "120"}
---
apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata:
  name: baz
  uid: 579a3b1c-d1db-4bdc-b6b9-e2c1b28d5b8a
  labels: {env: prod, pool: gpu}
spec:
  syncMode: Push
  apiEndpoint: https://baz.clusters.example:6443
  provider: gcp
  region: us-east
  zones: [us-east-a, us-east-b]
status:
  kubernetesVersion: v1.34.3
  conditions:
  - {type: Ready, status: "True", reason: ClusterReady, lastTransitionTime: "2026-11-02T08:14:00Z"}
  apiEnablements:
  - {groupVersion: v1, resources: [{name: configmaps, kind: ConfigMap}, {name: services, kind: Service}]}
  - {groupVersion: networking.k8s.io/v1, resources: [{name: ingresses, kind: Ingress}]}
  - {groupVersion: policy/v1, resources: [{name: poddisruptionbudgets, kind: PodDisruptionBudget}]}
  - {groupVersion: apps/v1, resources: [{name: deployments, kind: Deployment}, {name: statefulsets, kind: StatefulSet}]}
  resourceSummary:
    allocatable: {cpu: "128", memory: 512Gi, pods: "660"}
    allocated: {cpu: "80", memory: 320Gi, pods: "240"}
---
apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata:
  name: qux
  uid: 5952a5aa-b472-4cc0-a9ff-0c7d3f5f7488
  labels: {env: staging, pool: general}
spec:
  syncMode: Push
  apiEndpoint: https://qux.clusters.example:6443
  provider: gcp
  region: us-east
  zones: [us-east-a, us-east-b]
  taints:
  - key: cluster.karmada.io/unreachable
    effect: NoSchedule
    timeAdded: "2026-11-02T08:14:00Z"
status:
  kubernetesVersion: v1.34.3
  conditions:
  - {type: Ready, status: "Unknown", reason: ClusterNotReachable, lastTransitionTime: "2026-11-02T08:14:00Z"}
  apiEnablements:
  - {groupVersion: v1, resources: [{name: configmaps, kind: ConfigMap}, {name: services, kind: Service}]}
  - {groupVersion: networking.k8s.io/v1, resources: [{name: ingresses, kind: Ingress}]}
  - {groupVersion: policy/v1, resources: [{name: poddisruptionbudgets, kind: PodDisruptionBudget}]}
  - {groupVersion: apps/v1, resources: [{name: deployments, kind: Deployment}, {name: statefulsets, kind: StatefulSet}]}
  resourceSummary:
    allocatable: {cpu: "32", memory: 128Gi, pods: "660"}
    allocated: {cpu: "6", memory: 24Gi, pods: "18"}
---
# Divided by free capacity: its replicas go elsewhere.
apiVersion: work.karmada.io/v1alpha2
kind: ResourceBinding
metadata:
  name: web-deployment
  namespace: shop
  labels: {propagationpolicy.karmada.io/permanent-id: e398c8e5-036c-437d-896a-e72f90756a79}
  annotations:
    propagationpolicy.karmada.io/name: web
    policy.karmada.io/applied-placement: '{"clusterAffinity":{"labelSelector":{"matchLabels":{"env":"prod"}}},"clusterTolerations":[{"key":"dedicated","operator":"Exists"}],"replicaScheduling":{"replicaSchedulingType":"Divided","weightPreference":{"dynamicWeight":"AvailableReplicas"}}}'
spec:
  resource: {apiVersion: apps/v1, kind: Deployment, namespace: shop, name: web, uid: 4678f48e-9e6e-43d3-9c13-dbd66056a5d1}
  replicas: 6
  replicaRequirements: {resourceRequest: {cpu: 500m, memory: 1Gi}}
  clusters: [{name: foo, replicas: 3}, {name: bar, replicas: 3}]
  placement:
    clusterAffinity: {labelSelector: {matchLabels: {env: prod}}}
    clusterTolerations:
    - {key: dedicated, operator: Exists}
    replicaScheduling: {replicaSchedulingType: Divided, weightPreference: {dynamicWeight: AvailableReplicas}}
---
# A copy on every production cluster: one cluster fewer is one copy fewer.
apiVersion: work.karmada.io/v1alpha2
kind: ResourceBinding
metadata:
  name: cache-deployment
  namespace: shop
  labels: {propagationpolicy.karmada.io/permanent-id: 31da8e53-cf83-404a-9479-999575b5c2c7}
  annotations:
    propagationpolicy.karmada.io/name: cache
    policy.karmada.io/applied-placement: '{"clusterAffinity":{"labelSelector":{"matchLabels":{"env":"prod"}}},"clusterTolerations":[{"key":"dedicated","operator":"Exists"}]}'
spec:
  resource: {apiVersion: apps/v1, kind: Deployment, namespace: shop, name: cache, uid: 4049194c-6522-4f96-8b96-90ce6087f5a9}
  replicas: 2
  replicaRequirements: {resourceRequest: {cpu: 500m, memory: 1Gi}}
  clusters: [{name: foo, replicas: 2}, {name: bar, replicas: 2}, {name: baz, replicas: 2}]
  placement:
    clusterAffinity: {labelSelector: {matchLabels: {env: prod}}}
    clusterTolerations:
    - {key: dedicated, operator: Exists}
---
# Kept off foo only by the dedicated taint: removing that moves it.
apiVersion: work.karmada.io/v1alpha2
kind: ResourceBinding
metadata:
  name: flags-configmap
  namespace: shop
  labels: {propagationpolicy.karmada.io/permanent-id: 20a8d2db-9368-4363-8e62-83a21a6759ec}
  annotations:
    propagationpolicy.karmada.io/name: flags
    policy.karmada.io/applied-placement: '{"clusterAffinity":{"labelSelector":{"matchLabels":{"env":"prod"}}}}'
spec:
  resource: {apiVersion: v1, kind: ConfigMap, namespace: shop, name: flags, uid: 161a077a-08dd-4c9e-a48c-c4709c1c3cf8}
  clusters: [{name: bar}, {name: baz}]
  placement:
    clusterAffinity: {labelSelector: {matchLabels: {env: prod}}}
---
# A whole application under one policy. Its Service, Ingress and budget reach baz before its Pods, and leave bar after them.
apiVersion: work.karmada.io/v1alpha2
kind: ResourceBinding
metadata:
  name: checkout-deployment
  namespace: shop
  labels: {propagationpolicy.karmada.io/permanent-id: 11d6d72f-3398-4898-acd9-9dd0bbb35a87}
  annotations:
    propagationpolicy.karmada.io/name: checkout
    policy.karmada.io/applied-placement: '{"clusterAffinities":[{"affinityName":"primary","clusterNames":["bar"]},{"affinityName":"standby","clusterNames":["baz"]}]}'
spec:
  resource: {apiVersion: apps/v1, kind: Deployment, namespace: shop, name: checkout, uid: 704329e7-282e-4547-8e82-dd0c6bc3250a}
  replicas: 2
  replicaRequirements: {resourceRequest: {cpu: 500m, memory: 1Gi}}
  clusters: [{name: bar, replicas: 2}]
  placement:
    clusterAffinities:
    - {affinityName: primary, clusterNames: [bar]}
    - {affinityName: standby, clusterNames: [baz]}
status: {schedulerObservingAffinityName: primary}
---
apiVersion: work.karmada.io/v1alpha2
kind: ResourceBinding
metadata:
  name: checkout-service
  namespace: shop
  labels: {propagationpolicy.karmada.io/permanent-id: 11d6d72f-3398-4898-acd9-9dd0bbb35a87}
  annotations:
    propagationpolicy.karmada.io/name: checkout
    policy.karmada.io/applied-placement: '{"clusterAffinities":[{"affinityName":"primary","clusterNames":["bar"]},{"affinityName":"standby","clusterNames":["baz"]}]}'
spec:
  resource: {apiVersion: v1, kind: Service, namespace: shop, name: checkout, uid: b2ce58ae-f500-466f-ac84-8f97a5122a20}
  clusters: [{name: bar}]
  placement:
    clusterAffinities:
    - {affinityName: primary, clusterNames: [bar]}
    - {affinityName: standby, clusterNames: [baz]}
status: {schedulerObservingAffinityName: primary}
---
apiVersion: work.karmada.io/v1alpha2
kind: ResourceBinding
metadata:
  name: checkout-ingress
  namespace: shop
  labels: {propagationpolicy.karmada.io/permanent-id: 11d6d72f-3398-4898-acd9-9dd0bbb35a87}
  annotations:
    propagationpolicy.karmada.io/name: checkout
    policy.karmada.io/applied-placement: '{"clusterAffinities":[{"affinityName":"primary","clusterNames":["bar"]},{"affinityName":"standby","clusterNames":["baz"]}]}'
spec:
  resource: {apiVersion: networking.k8s.io/v1, kind: Ingress, namespace: shop, name: checkout, uid: 95a3b43f-b20a-4203-9f0f-63d3aedfb9bb}
  clusters: [{name: bar}]
  placement:
    clusterAffinities:
    - {affinityName: primary, clusterNames: [bar]}
    - {affinityName: standby, clusterNames: [baz]}
status: {schedulerObservingAffinityName: primary}
---
apiVersion: work.karmada.io/v1alpha2
kind: ResourceBinding
metadata:
  name: checkout-poddisruptionbudget
  namespace: shop
  labels: {propagationpolicy.karmada.io/permanent-id: 11d6d72f-3398-4898-acd9-9dd0bbb35a87}
  annotations:
    propagationpolicy.karmada.io/name: checkout
    policy.karmada.io/applied-placement: '{"clusterAffinities":[{"affinityName":"primary","clusterNames":["bar"]},{"affinityName":"standby","clusterNames":["baz"]}]}'
spec:
  resource: {apiVersion: policy/v1, kind: PodDisruptionBudget, namespace: shop, name: checkout, uid: 1e2e78db-05be-490f-8436-28a34fb3e9e3}
  clusters: [{name: bar}]
  placement:
    clusterAffinities:
    - {affinityName: primary, clusterNames: [bar]}
    - {affinityName: standby, clusterNames: [baz]}
status: {schedulerObservingAffinityName: primary}
---
# Pinned to foo: an eviction strands it.
apiVersion: work.karmada.io/v1alpha2
kind: ResourceBinding
metadata:
  name: ledger-statefulset
  namespace: payments
  labels: {propagationpolicy.karmada.io/permanent-id: 24c6cafb-b540-4b4e-936c-e6b7ed9942e4}
  annotations:
    propagationpolicy.karmada.io/name: ledger
    policy.karmada.io/applied-placement: '{"clusterAffinity":{"clusterNames":["foo"]},"clusterTolerations":[{"key":"dedicated","operator":"Exists"}]}'
spec:
  resource: {apiVersion: apps/v1, kind: StatefulSet, namespace: payments, name: ledger, uid: f22979ba-d5d3-4280-a150-d1ac14cb80d4}
  replicas: 3
  replicaRequirements: {resourceRequest: {cpu: 500m, memory: 1Gi}}
  clusters: [{name: foo, replicas: 3}]
  placement:
    clusterAffinity: {clusterNames: [foo]}
    clusterTolerations:
    - {key: dedicated, operator: Exists}
---
# Sits out an hour of maintenance, then falls back to bar.
apiVersion: work.karmada.io/v1alpha2
kind: ResourceBinding
metadata:
  name: payouts-deployment
  namespace: payments
  labels: {propagationpolicy.karmada.io/permanent-id: 3bfb49cb-6035-41cf-afb8-7c75ef4dd96a}
  annotations:
    propagationpolicy.karmada.io/name: payouts
    policy.karmada.io/applied-placement: '{"clusterAffinities":[{"affinityName":"primary","clusterNames":["foo"]},{"affinityName":"standby","clusterNames":["bar"]}],"clusterTolerations":[{"key":"dedicated","operator":"Exists"},{"key":"maintenance","operator":"Exists","effect":"NoExecute","tolerationSeconds":3600}]}'
spec:
  resource: {apiVersion: apps/v1, kind: Deployment, namespace: payments, name: payouts, uid: 99d79fcd-c534-40cb-9ae5-eccb516d2806}
  replicas: 2
  replicaRequirements: {resourceRequest: {cpu: 500m, memory: 1Gi}}
  clusters: [{name: foo, replicas: 2}]
  placement:
    clusterAffinities:
    - {affinityName: primary, clusterNames: [foo]}
    - {affinityName: standby, clusterNames: [bar]}
    clusterTolerations:
    - {key: dedicated, operator: Exists}
    - {key: maintenance, operator: Exists, effect: NoExecute, tolerationSeconds: 3600}
status: {schedulerObservingAffinityName: primary}
---
# Placed by another scheduler, which fedctl cannot predict.
apiVersion: work.karmada.io/v1alpha2
kind: ResourceBinding
metadata:
  name: fraud-deployment
  namespace: payments
  labels: {propagationpolicy.karmada.io/permanent-id: 8507ba1d-b16a-4f54-bbbd-c64b1fbb0365}
  annotations:
    propagationpolicy.karmada.io/name: fraud
    policy.karmada.io/applied-placement: '{"clusterTolerations":[{"key":"dedicated","operator":"Exists"}]}'
spec:
  resource: {apiVersion: apps/v1, kind: Deployment, namespace: payments, name: fraud, uid: 69414276-7a9b-4225-b468-58ccefe2b2f9}
  schedulerName: volcano
  replicas: 4
  replicaRequirements: {resourceRequest: {cpu: 500m, memory: 1Gi}}
  clusters: [{name: foo, replicas: 4}]
  placement:
    clusterTolerations:
    - {key: dedicated, operator: Exists}
---
# Tolerates everything: it stays.
apiVersion: work.karmada.io/v1alpha2
kind: ResourceBinding
metadata:
  name: probe-deployment
  namespace: monitoring
  labels: {propagationpolicy.karmada.io/permanent-id: 10a5081d-4e21-46ab-939f-9ede6c8b24b1}
  annotations:
    propagationpolicy.karmada.io/name: probe
    policy.karmada.io/applied-placement: '{"clusterTolerations":[{"operator":"Exists"}]}'
spec:
  resource: {apiVersion: apps/v1, kind: Deployment, namespace: monitoring, name: probe, uid: 8dc492bc-f7db-4273-9c82-b670d2459737}
  replicas: 1
  replicaRequirements: {resourceRequest: {cpu: 500m, memory: 1Gi}}
  clusters: [{name: foo, replicas: 1}, {name: bar, replicas: 1}, {name: baz, replicas: 1}, {name: qux, replicas: 1}]
  placement:
    clusterTolerations:
    - {operator: Exists}
---
# Not a workload, and not on foo: nothing that happens to foo reaches it.
apiVersion: work.karmada.io/v1alpha2
kind: ClusterResourceBinding
metadata:
  name: staging-deployer-clusterrole
  labels: {clusterpropagationpolicy.karmada.io/permanent-id: 0b7f6c1e-52d4-4f0a-9a63-7d2c8e41b5f9}
  annotations:
    clusterpropagationpolicy.karmada.io/name: staging
    policy.karmada.io/applied-placement: '{"clusterAffinity":{"clusterNames":["qux"]},"clusterTolerations":[{"operator":"Exists"}]}'
spec:
  resource: {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, name: staging-deployer}
  clusters: [{name: qux}]
  placement:
    clusterAffinity: {clusterNames: [qux]}
    clusterTolerations:
    - {operator: Exists}
---
apiVersion: policy.karmada.io/v1alpha1
kind: PropagationPolicy
metadata: {name: web, namespace: shop}
spec:
  resourceSelectors:
  - {apiVersion: apps/v1, kind: Deployment, name: web}
  placement:
    clusterAffinity: {labelSelector: {matchLabels: {env: prod}}}
    clusterTolerations:
    - {key: dedicated, operator: Exists}
    replicaScheduling: {replicaSchedulingType: Divided, weightPreference: {dynamicWeight: AvailableReplicas}}
