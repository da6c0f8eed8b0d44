# What fedctl knows of each kind of object. A kind that is not here is taken for a workload that may own volumes.
#
# There is one document for each API group. Its first line must be `group:`, which is `core` for Pods and the like.
#
#   source    where its facts were read
#   passive   the kinds that run nothing and hold no data, by name
#   rows      the other kinds, with these columns:
#
#   kinds          the names that share the row
#   category       workload (the default), daemon, volume or container
#   ready          a rule on the status that reaches a binding's aggregatedStatus: the copy does its work.
#                  The word `healthy` says that Karmada's verdict and its count of ready replicas are enough.
#                  Leave it out if the status does not tell; the copy's Pods are then read in the member.
#   suspended      a rule on that status: it is idle on purpose. That counts as ready.
#   succeeded      a rule on that status, for work that ends: it has completed. That counts as ready.
#   failed         the same: it has failed for good.
#   storage        none (the default): it makes no claims of its own
#                  declared: it makes those that `claims` finds
#                  always: it has volumes, whatever its manifest says
#                  anywhere: it installs arbitrary objects, in any namespace
#                  unknown: its manifest does not tell
#   claims         paths in the manifest, each to a claim's template
#   kept           a rule on the manifest: deleting the object leaves its claims. Without one, they are deleted.
#   keptOnScaleIn  the same, for the claims of the replicas that go when it shrinks
#
# A rule is one line, or a list of lines of which one must hold. A line is `always`, or tests joined by `and`:
#
#   PATH is A|B        the value is one of these. `_` stands for a space, `unset` for a value that is missing, empty,
#                      0 or false, and `set` for any other.
#   PATH reaches PATH  the first number is at least the second, which must be there
#
# A path is field names joined by dots. `*` is every element of a list or map. `conditions[Ready]` is the status of
# the condition of that type, and `conditions[Ready].reason` is its reason.
---
group: core
source: kubernetes/api, core/v1
passive: [ConfigMap, Endpoints, Event, LimitRange, PodTemplate, ResourceQuota, Secret, Service, ServiceAccount]
rows:
- kinds: [PersistentVolume, PersistentVolumeClaim]
  category: volume
- kinds: [Namespace]
  category: container
- kinds: [Pod]
  ready: healthy
  succeeded: phase is Succeeded
  failed: phase is Failed
- kinds: [ReplicationController]
  ready: observedGeneration is set and readyReplicas reaches replicas
---
group: apps
source: kubernetes/api, apps/v1
passive: [ControllerRevision]
rows:
- kinds: [Deployment, ReplicaSet]
  ready: healthy
- kinds: [DaemonSet]
  category: daemon
  ready: healthy
- kinds: [StatefulSet]
  ready: healthy
  storage: declared
  claims: [spec.volumeClaimTemplates.*]
  kept: spec.persistentVolumeClaimRetentionPolicy.whenDeleted is Retain|unset
  keptOnScaleIn: spec.persistentVolumeClaimRetentionPolicy.whenScaled is Retain|unset
---
group: batch
source: kubernetes/api, batch/v1
rows:
- kinds: [Job]
  ready: active is set
  suspended: conditions[Suspended] is True
  succeeded: conditions[Complete] is True
  failed: conditions[Failed] is True
- kinds: [CronJob]
  ready: healthy
---
group: apiextensions.k8s.io
source: Kubernetes' API reference
rows:
- kinds: [CustomResourceDefinition]
  category: container
---
group: admissionregistration.k8s.io
source: Kubernetes' API reference
passive: [MutatingAdmissionPolicy, MutatingAdmissionPolicyBinding, MutatingWebhookConfiguration,
  ValidatingAdmissionPolicy, ValidatingAdmissionPolicyBinding, ValidatingWebhookConfiguration]
---
group: apiregistration.k8s.io
source: Kubernetes' API reference
passive: [APIService]
---
group: autoscaling
source: Kubernetes' API reference
passive: [HorizontalPodAutoscaler]
---
group: certificates.k8s.io
source: Kubernetes' API reference
passive: [CertificateSigningRequest, ClusterTrustBundle]
---
group: coordination.k8s.io
source: Kubernetes' API reference
passive: [Lease]
---
group: discovery.k8s.io
source: Kubernetes' API reference
passive: [EndpointSlice]
---
group: flowcontrol.apiserver.k8s.io
source: Kubernetes' API reference
passive: [FlowSchema, PriorityLevelConfiguration]
---
group: networking.k8s.io
source: Kubernetes' API reference
passive: [IPAddress, Ingress, IngressClass, NetworkPolicy, ServiceCIDR]
---
group: node.k8s.io
source: Kubernetes' API reference
passive: [RuntimeClass]
---
group: policy
source: Kubernetes' API reference
passive: [PodDisruptionBudget, PodSecurityPolicy]
---
group: rbac.authorization.k8s.io
source: Kubernetes' API reference
passive: [ClusterRole, ClusterRoleBinding, Role, RoleBinding]
---
group: resource.k8s.io
source: Kubernetes' API reference
passive: [DeviceClass, ResourceClaim, ResourceClaimTemplate]
---
group: scheduling.k8s.io
source: Kubernetes' API reference
passive: [PriorityClass]
---
group: storage.k8s.io
source: Kubernetes' API reference
passive: [CSIDriver, StorageClass, VolumeAttributesClass]
---
group: apps.kruise.io
source: Karmada's bundled interpreters
rows:
- kinds: [CloneSet]
  ready: healthy
  storage: declared
  claims: [spec.volumeClaimTemplates.*]
- kinds: [StatefulSet]
  ready: healthy
  storage: declared
  claims: [spec.volumeClaimTemplates.*]
  kept: spec.persistentVolumeClaimRetentionPolicy.whenDeleted is Retain|unset
  keptOnScaleIn: spec.persistentVolumeClaimRetentionPolicy.whenScaled is Retain|unset
---
group: argoproj.io
source: Karmada's bundled interpreters
rows:
- kinds: [Workflow]
  ready: phase is Running
  succeeded: phase is Succeeded
  failed: phase is Failed|Error
---
group: batch.volcano.sh
source: Karmada's bundled interpreters
rows:
- kinds: [Job]
  ready: state.phase is Running|Completing
  succeeded: state.phase is Completed
  failed: state.phase is Failed|Terminated
---
group: flink.apache.org
source: Karmada's bundled interpreters
rows:
- kinds: [FlinkDeployment]
  ready:
  - jobStatus.state is RUNNING|FINISHED
  - jobStatus.state is unset and jobManagerDeploymentStatus is READY
  suspended: lifecycleState is SUSPENDED
---
group: helm.toolkit.fluxcd.io
source: Karmada's bundled interpreters
rows:
- kinds: [HelmRelease]
  ready: conditions[Ready] is True
  storage: anywhere
---
group: kubeflow.org
source: Karmada's bundled interpreters
rows:
- kinds: [JAXJob, MPIJob, MXJob, PaddleJob, PyTorchJob, TFJob, XGBoostJob]
  ready: conditions[Running] is True
  suspended: conditions[Suspended] is True
  succeeded: conditions[Succeeded] is True
  failed: conditions[Failed] is True
---
group: networking.karmada.io
source: karmada-io/karmada, pkg/apis/networking
passive: [MultiClusterIngress, MultiClusterService]
---
group: postgresql.cnpg.io
source: the status of a running Cluster
rows:
- kinds: [Cluster]
  ready: readyInstances is set and readyInstances reaches instances
  storage: always
---
group: ray.io
source: Karmada's bundled interpreters
rows:
- kinds: [RayJob]
  ready: jobDeploymentStatus is Running
  suspended: jobDeploymentStatus is Suspended
  succeeded: jobDeploymentStatus is Complete
  failed: jobDeploymentStatus is Failed
---
group: source.toolkit.fluxcd.io
source: Karmada's bundled interpreters
passive: [Bucket, GitRepository, HelmChart, HelmRepository, OCIRepository]
---
group: sparkoperator.k8s.io
source: Karmada's bundled interpreters
rows:
- kinds: [SparkApplication]
  ready: applicationState.state is RUNNING|SUCCEEDING
  succeeded: applicationState.state is COMPLETED
  failed: applicationState.state is FAILED
---
group: trainer.kubeflow.org
source: the status of a finished TrainJob
rows:
- kinds: [TrainJob]
  suspended: conditions[Suspended] is True
  succeeded: conditions[Complete] is True
  failed: conditions[Failed] is True
