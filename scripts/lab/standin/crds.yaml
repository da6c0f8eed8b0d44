# Minimal CRDs for the stand-in. They give Karmada's defaults, check what fedctl writes as Karmada does, and keep every other field.
apiVersion: v1
kind: List
items:
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: storedclusters.standin.fedctl.io}
  spec:
    group: standin.fedctl.io
    scope: Cluster
    names: {kind: Cluster, plural: storedclusters, singular: storedcluster}
    versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources: {status: {}}
      additionalPrinterColumns:
      - {name: Mode, type: string, jsonPath: .spec.syncMode}
      - {name: Ready, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].status'}
      schema:
        openAPIV3Schema:
          type: object
          properties:
            status: &anything {type: object, x-kubernetes-preserve-unknown-fields: true}
            spec:
              <<: *anything
              properties:
                taints:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [key, effect]
                  items:
                    type: object
                    required: [key, effect]
                    properties:
                      key: {type: string}
                      value: {type: string}
                      effect: {type: string, enum: [NoSchedule, NoExecute]}
                      timeAdded: &time {type: string, format: date-time}

- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: propagationpolicies.policy.karmada.io}
  spec:
    group: policy.karmada.io
    scope: Namespaced
    names: {kind: PropagationPolicy, plural: propagationpolicies, shortNames: [pp]}
    versions: &policy
    - name: v1alpha1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          required: [spec]
          properties:
            spec:
              <<: *anything
              required: [resourceSelectors]
              properties:
                resourceSelectors: {type: array, minItems: 1, items: *anything}
                conflictResolution: &conflictResolution {type: string, enum: [Abort, Overwrite], default: Abort}
                preemption: {type: string, default: Never}
                priority: {type: integer, default: 0}
                schedulerName: {type: string, default: default-scheduler}
                failover: &failover
                  type: object
                  properties:
                    application: &purging
                      <<: *anything
                      properties:
                        purgeMode: {type: string, default: Gracefully}
                    cluster: *purging
                placement: &placement
                  <<: *anything
                  properties:
                    clusterAffinities:
                      type: array
                      items:
                        <<: *anything
                        required: [affinityName]
                        properties:
                          affinityName: {type: string}
                          overflowAffinities: &list {type: array, items: *anything}
                    replicaScheduling:
                      <<: *anything
                      properties:
                        replicaSchedulingType: {type: string, enum: [Duplicated, Divided], default: Divided}
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: clusterpropagationpolicies.policy.karmada.io}
  spec:
    group: policy.karmada.io
    scope: Cluster
    names: {kind: ClusterPropagationPolicy, plural: clusterpropagationpolicies, shortNames: [cpp]}
    versions: *policy

- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: overridepolicies.policy.karmada.io}
  spec:
    group: policy.karmada.io
    scope: Namespaced
    names: {kind: OverridePolicy, plural: overridepolicies, shortNames: [op]}
    versions: &unchecked
    - name: v1alpha1
      served: true
      storage: true
      schema:
        openAPIV3Schema: {type: object, required: [spec], properties: {spec: *anything}}
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: clusteroverridepolicies.policy.karmada.io}
  spec:
    group: policy.karmada.io
    scope: Cluster
    names: {kind: ClusterOverridePolicy, plural: clusteroverridepolicies, shortNames: [cop]}
    versions: *unchecked
# Only so that it can be listed. Nothing acts on it.
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: clustertaintpolicies.policy.karmada.io}
  spec:
    group: policy.karmada.io
    scope: Cluster
    names: {kind: ClusterTaintPolicy, plural: clustertaintpolicies}
    versions: *unchecked

- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: resourcebindings.work.karmada.io}
  spec:
    group: work.karmada.io
    scope: Namespaced
    names: {kind: ResourceBinding, plural: resourcebindings, shortNames: [rb]}
    versions: &binding
    - name: v1alpha2
      served: true
      storage: true
      subresources: {status: {}}
      additionalPrinterColumns:
      - {name: Scheduled, type: string, jsonPath: '.status.conditions[?(@.type=="Scheduled")].status'}
      - {name: FullyApplied, type: string, jsonPath: '.status.conditions[?(@.type=="FullyApplied")].status'}
      schema:
        openAPIV3Schema:
          type: object
          required: [spec]
          properties:
            status: *anything
            spec:
              <<: *anything
              required: [resource]
              properties:
                resource: *anything
                conflictResolution: *conflictResolution
                failover: *failover
                placement: *placement
                requiredBy: *list
                clusters:
                  type: array
                  items:
                    type: object
                    required: [name]
                    properties: {name: {type: string}, replicas: {type: integer}}
                gracefulEvictionTasks:
                  type: array
                  items:
                    type: object
                    required: [fromCluster, producer, reason]
                    properties:
                      fromCluster: {type: string}
                      producer: {type: string}
                      reason: {type: string, maxLength: 32, pattern: '^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$'}
                      message: {type: string, maxLength: 1024}
                      replicas: {type: integer}
                      purgeMode: {type: string, enum: [Directly, Gracefully, Never, Immediately, Graciously]}
                      gracePeriodSeconds: {type: integer}
                      suppressDeletion: {type: boolean}
                      creationTimestamp: *time
                      clustersBeforeFailover: {type: array, items: {type: string}}
                      preservedLabelState: {type: object, additionalProperties: {type: string}}
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: clusterresourcebindings.work.karmada.io}
  spec:
    group: work.karmada.io
    scope: Cluster
    names: {kind: ClusterResourceBinding, plural: clusterresourcebindings, shortNames: [crb]}
    versions: *binding

- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: works.work.karmada.io}
  spec:
    group: work.karmada.io
    scope: Namespaced
    names: {kind: Work, plural: works, shortNames: [wk]}
    versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources: {status: {}}
      additionalPrinterColumns:
      - {name: Workload-Kind, type: string, jsonPath: '.spec.workload.manifests[*].kind'}
      - {name: Applied, type: string, jsonPath: '.status.conditions[?(@.type=="Applied")].status'}
      schema:
        openAPIV3Schema: {type: object, required: [spec], properties: {spec: *anything, status: *anything}}
