# Minimal stand-ins for the platforms' APIs. They check taints as the real ones do and keep every
# other field. Only a binding's status is a subresource, so other fixtures can be created with
# theirs. Unlike Karmada's own server, the Cluster stand-in cannot fill in timeAdded.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: clusters.cluster.karmada.io}
spec:
  group: cluster.karmada.io
  scope: Cluster
  names: {kind: Cluster, plural: clusters}
  versions:
  - name: v1alpha1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        x-kubernetes-preserve-unknown-fields: true
        properties:
          spec:
            type: object
            x-kubernetes-preserve-unknown-fields: true
            properties:
              taints:
                type: array
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [key, effect]
                items:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                  required: [key, effect]
                  properties:
                    key: {type: string}
                    effect: {type: string, enum: [NoSchedule, NoExecute]}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: works.work.karmada.io}
spec:
  group: work.karmada.io
  scope: Namespaced
  names: {kind: Work, plural: works}
  versions:
  - name: v1alpha1
    served: true
    storage: true
    schema:
      openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: resourcebindings.work.karmada.io}
spec:
  group: work.karmada.io
  scope: Namespaced
  names: {kind: ResourceBinding, plural: resourcebindings}
  versions:
  - name: v1alpha2
    served: true
    storage: true
    subresources: {status: {}}
    schema:
      openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: clusterresourcebindings.work.karmada.io}
spec:
  group: work.karmada.io
  scope: Cluster
  names: {kind: ClusterResourceBinding, plural: clusterresourcebindings}
  versions:
  - name: v1alpha2
    served: true
    storage: true
    subresources: {status: {}}
    schema:
      openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: propagationpolicies.policy.karmada.io}
spec:
  group: policy.karmada.io
  scope: Namespaced
  names: {kind: PropagationPolicy, plural: propagationpolicies}
  versions:
  - name: v1alpha1
    served: true
    storage: true
    schema:
      openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: clusterpropagationpolicies.policy.karmada.io}
spec:
  group: policy.karmada.io
  scope: Cluster
  names: {kind: ClusterPropagationPolicy, plural: clusterpropagationpolicies}
  versions:
  - name: v1alpha1
    served: true
    storage: true
    schema:
      openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: clustertaintpolicies.policy.karmada.io}
spec:
  group: policy.karmada.io
  scope: Cluster
  names: {kind: ClusterTaintPolicy, plural: clustertaintpolicies}
  versions:
  - name: v1alpha1
    served: true
    storage: true
    schema:
      openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: managedclusters.cluster.open-cluster-management.io}
spec:
  group: cluster.open-cluster-management.io
  scope: Cluster
  names: {kind: ManagedCluster, plural: managedclusters}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        x-kubernetes-preserve-unknown-fields: true
        properties:
          spec:
            type: object
            x-kubernetes-preserve-unknown-fields: true
            properties:
              taints:
                type: array
                items:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                  required: [key, effect]
                  properties:
                    key: {type: string}
                    effect: {type: string, enum: [NoSelect, NoSelectIfNew, PreferNoSelect]}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: placements.cluster.open-cluster-management.io}
spec:
  group: cluster.open-cluster-management.io
  scope: Namespaced
  names: {kind: Placement, plural: placements}
  versions:
  - name: v1beta1
    served: true
    storage: true
    schema:
      openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: placementdecisions.cluster.open-cluster-management.io}
spec:
  group: cluster.open-cluster-management.io
  scope: Namespaced
  names: {kind: PlacementDecision, plural: placementdecisions}
  versions:
  - name: v1beta1
    served: true
    storage: true
    schema:
      openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: memberclusters.cluster.kubernetes-fleet.io}
spec:
  group: cluster.kubernetes-fleet.io
  scope: Cluster
  names: {kind: MemberCluster, plural: memberclusters}
  versions:
  - name: v1beta1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        x-kubernetes-preserve-unknown-fields: true
        properties:
          spec:
            type: object
            x-kubernetes-preserve-unknown-fields: true
            properties:
              taints:
                type: array
                maxItems: 100
                items:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                  required: [key, effect]
                  properties:
                    key: {type: string}
                    effect: {type: string, enum: [NoSchedule]}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: federatedclusters.core.kubeadmiral.io}
spec:
  group: core.kubeadmiral.io
  scope: Cluster
  names: {kind: FederatedCluster, plural: federatedclusters}
  versions:
  - name: v1alpha1
    served: true
    storage: true
    schema:
      openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}
