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
    - groupVersion: networking.k8s.io/v1
      resources:
      - {kind: Ingress, name: ingresss}
      - {kind: IngressClass, name: ingressclasss}
    - groupVersion: v1
      resources:
      - {kind: Service, name: services}
    - groupVersion: networking.istio.io/v1
      resources:
      - {kind: Gateway, name: gateways}
    - groupVersion: gateway.networking.k8s.io/v1
      resources:
      - {kind: Gateway, name: gateways}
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
    - groupVersion: networking.k8s.io/v1
      resources:
      - {kind: Ingress, name: ingresss}
      - {kind: IngressClass, name: ingressclasss}
    - groupVersion: v1
      resources:
      - {kind: Service, name: services}
    - groupVersion: networking.istio.io/v1
      resources:
      - {kind: Gateway, name: gateways}
    - groupVersion: gateway.networking.k8s.io/v1
      resources:
      - {kind: Gateway, name: gateways}
    conditions:
    - {type: Ready, status: 'True', reason: x, lastTransitionTime: '2026-12-20T08:00:00Z'}
    nodeSummary: {readyNum: 3, totalNum: 3}
    resourceSummary:
      allocatable: {cpu: '32', memory: 128Gi, pods: '330'}
      allocated: {cpu: '4', memory: 8Gi, pods: '20'}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: web-deployment
    generation: 2
    labels: {propagationpolicy.karmada.io/permanent-id: id-web}
    annotations: {propagationpolicy.karmada.io/name: web, policy.karmada.io/applied-placement: '{"clusterAffinities": [{"affinityName": "a0", "clusterNames": ["oak"]}, {"affinityName": "a1", "clusterNames":
        ["elm"]}], "clusterTolerations": [{"operator": "Exists"}]}'}
    namespace: apps
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: web, namespace: apps}
    placement:
      clusterAffinities:
      - affinityName: a0
        clusterNames: [oak]
      - affinityName: a1
        clusterNames: [elm]
      clusterTolerations:
      - {operator: Exists}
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
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: web-ingress
    generation: 2
    labels: {propagationpolicy.karmada.io/permanent-id: id-web}
    annotations: {propagationpolicy.karmada.io/name: web, policy.karmada.io/applied-placement: '{"clusterAffinities": [{"affinityName": "a0", "clusterNames": ["oak"]}, {"affinityName": "a1", "clusterNames":
        ["elm"]}]}'}
    namespace: apps
  spec:
    resource: {apiVersion: networking.k8s.io/v1, kind: Ingress, name: web, namespace: apps}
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
    - {clusterName: oak, applied: true, health: Healthy}
    schedulerObservedGeneration: 2
    conditions:
    - {type: Scheduled, status: 'True', reason: Success}
    schedulerObservingAffinityName: a0
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: ingress-nginx-controller-deployment
    generation: 2
    labels: {propagationpolicy.karmada.io/permanent-id: id-ingress-nginx-controller}
    annotations: {propagationpolicy.karmada.io/name: ingress-nginx-controller, policy.karmada.io/applied-placement: '{"clusterAffinity": {"clusterNames": ["oak", "elm"]}}'}
    namespace: ingress-nginx
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: ingress-nginx-controller, namespace: ingress-nginx}
    placement:
      clusterAffinity:
        clusterNames: [oak, elm]
    clusters:
    - {name: oak, replicas: 2}
    - {name: elm, replicas: 2}
    replicas: 2
    replicaRequirements:
      resourceRequest: {cpu: 100m}
  status:
    aggregatedStatus:
    - clusterName: oak
      applied: true
      health: Healthy
      status: {replicas: 2, readyReplicas: 2, updatedReplicas: 2, availableReplicas: 2}
    - clusterName: elm
      applied: true
      health: Healthy
      status: {replicas: 2, readyReplicas: 2, updatedReplicas: 2, availableReplicas: 2}
    schedulerObservedGeneration: 2
    conditions:
    - {type: Scheduled, status: 'True', reason: Success}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: ingress-nginx-controller-service
    generation: 2
    labels: {propagationpolicy.karmada.io/permanent-id: id-ingress-nginx-controller}
    annotations: {propagationpolicy.karmada.io/name: ingress-nginx-controller, policy.karmada.io/applied-placement: '{"clusterAffinity": {"clusterNames": ["oak", "elm"]}}'}
    namespace: ingress-nginx
  spec:
    resource: {apiVersion: v1, kind: Service, name: ingress-nginx-controller, namespace: ingress-nginx}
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
- apiVersion: work.karmada.io/v1alpha2
  kind: ClusterResourceBinding
  metadata:
    name: nginx-ingressclass
    generation: 2
    labels: {clusterpropagationpolicy.karmada.io/permanent-id: id-nginx}
    annotations: {clusterpropagationpolicy.karmada.io/name: nginx, policy.karmada.io/applied-placement: '{"clusterAffinity": {"clusterNames": ["oak", "elm"]}}'}
  spec:
    resource: {apiVersion: networking.k8s.io/v1, kind: IngressClass, name: nginx}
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
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: istio-ingressgateway-deployment
    generation: 2
    labels: {propagationpolicy.karmada.io/permanent-id: id-istio-ingressgateway}
    annotations: {propagationpolicy.karmada.io/name: istio-ingressgateway, policy.karmada.io/applied-placement: '{"clusterAffinity": {"clusterNames": ["oak", "elm"]}}'}
    namespace: istio-system
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: istio-ingressgateway, namespace: istio-system}
    placement:
      clusterAffinity:
        clusterNames: [oak, elm]
    clusters:
    - {name: oak, replicas: 2}
    - {name: elm, replicas: 2}
    replicas: 2
    replicaRequirements:
      resourceRequest: {cpu: 100m}
  status:
    aggregatedStatus:
    - clusterName: oak
      applied: true
      health: Healthy
      status: {replicas: 2, readyReplicas: 2, updatedReplicas: 2, availableReplicas: 2}
    - clusterName: elm
      applied: true
      health: Healthy
      status: {replicas: 2, readyReplicas: 2, updatedReplicas: 2, availableReplicas: 2}
    schedulerObservedGeneration: 2
    conditions:
    - {type: Scheduled, status: 'True', reason: Success}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: gw-gateway
    generation: 2
    labels: {propagationpolicy.karmada.io/permanent-id: id-gw}
    annotations: {propagationpolicy.karmada.io/name: gw, policy.karmada.io/applied-placement: '{"clusterAffinity": {"clusterNames": ["oak", "elm"]}}'}
    namespace: istio-system
  spec:
    resource: {apiVersion: networking.istio.io/v1, kind: Gateway, name: gw, namespace: istio-system}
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
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: envoy-deployment
    generation: 2
    labels: {propagationpolicy.karmada.io/permanent-id: id-envoy}
    annotations: {propagationpolicy.karmada.io/name: envoy, policy.karmada.io/applied-placement: '{"clusterAffinity": {"clusterNames": ["oak", "elm"]}}'}
    namespace: edge
  spec:
    resource: {apiVersion: apps/v1, kind: Deployment, name: envoy, namespace: edge}
    placement:
      clusterAffinity:
        clusterNames: [oak, elm]
    clusters:
    - {name: oak, replicas: 2}
    - {name: elm, replicas: 2}
    replicas: 2
    replicaRequirements:
      resourceRequest: {cpu: 100m}
  status:
    aggregatedStatus:
    - clusterName: oak
      applied: true
      health: Healthy
      status: {replicas: 2, readyReplicas: 2, updatedReplicas: 2, availableReplicas: 2}
    - clusterName: elm
      applied: true
      health: Healthy
      status: {replicas: 2, readyReplicas: 2, updatedReplicas: 2, availableReplicas: 2}
    schedulerObservedGeneration: 2
    conditions:
    - {type: Scheduled, status: 'True', reason: Success}
- apiVersion: work.karmada.io/v1alpha2
  kind: ResourceBinding
  metadata:
    name: gw-gateway
    generation: 2
    labels: {propagationpolicy.karmada.io/permanent-id: id-gw}
    annotations: {propagationpolicy.karmada.io/name: gw, policy.karmada.io/applied-placement: '{"clusterAffinity": {"clusterNames": ["oak", "elm"]}}'}
    namespace: edge
  spec:
    resource: {apiVersion: gateway.networking.k8s.io/v1, kind: Gateway, name: gw, namespace: edge}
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
