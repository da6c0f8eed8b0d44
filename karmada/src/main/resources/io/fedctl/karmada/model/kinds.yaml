# What fedctl knows of each kind of object. A kind that is not here is taken for a workload that may own volumes.
#
# There is one document for each API group. Its first line must be `group:`, which is `core` for Pods and the like.
#
#   source    where its facts were read: a repository on GitHub, and the place in it
#   passive   the kinds that run nothing and whose deletion destroys no data, by name
#   observers passive kinds that only watch a workload, so that it serves just as well without them
#   routes    passive kinds that lead requests to a namespace's workloads, so that those need the controller behind them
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
#   running        a rule on that status: deleting it would cut work short. Without one, that holds for work that
#                  ends, unless it has ended or is suspended.
#   storage        none (the default): it makes no claims of its own
#                  declared: it makes those that `claims` finds
#                  always: it has volumes, or stands for data elsewhere, whatever its manifest says
#                  anywhere: it installs arbitrary objects, in any namespace
#                  unknown: its manifest does not tell
#   claims         paths in the manifest, each to a claim's template
#   kept           a rule on the manifest: deleting the object leaves its claims. Without one, they are deleted.
#   keptOnScaleIn  the same, for the claims of the replicas that go when it shrinks
#
# A rule is one line, or a list of lines of which one must hold. An empty list never holds. A line is tests joined by `and`:
#
#   PATH is A|B        the value is one of these. `unset` stands for a value that is missing, empty, 0 or false,
#                      and `set` for any other.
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
  running: active is set
---
group: apiextensions.k8s.io
source: the CRDs that Karmada installs
rows:
- kinds: [CustomResourceDefinition]
  category: container
---
group: admissionregistration.k8s.io
source: kubernetes/api
passive: [MutatingAdmissionPolicy, MutatingAdmissionPolicyBinding, MutatingWebhookConfiguration,
  ValidatingAdmissionPolicy, ValidatingAdmissionPolicyBinding, ValidatingWebhookConfiguration]
---
group: apiregistration.k8s.io
source: the APIServices that Karmada installs
passive: [APIService]
---
group: autoscaling
source: kubernetes/api
passive: [HorizontalPodAutoscaler]
---
group: certificates.k8s.io
source: kubernetes/api
passive: [CertificateSigningRequest, ClusterTrustBundle]
---
group: coordination.k8s.io
source: kubernetes/api
passive: [Lease]
---
group: discovery.k8s.io
source: kubernetes/api
passive: [EndpointSlice]
---
group: flowcontrol.apiserver.k8s.io
source: kubernetes/api
passive: [FlowSchema, PriorityLevelConfiguration]
---
group: networking.k8s.io
source: kubernetes/api
passive: [IPAddress, IngressClass, NetworkPolicy, ServiceCIDR]
routes: [Ingress]
---
group: node.k8s.io
source: kubernetes/api
passive: [RuntimeClass]
---
group: policy
source: kubernetes/api
passive: [PodDisruptionBudget]
---
group: rbac.authorization.k8s.io
source: kubernetes/api
passive: [ClusterRole, ClusterRoleBinding, Role, RoleBinding]
---
group: resource.k8s.io
source: kubernetes/api
passive: [DeviceClass, ResourceClaim, ResourceClaimTemplate]
---
group: scheduling.k8s.io
source: kubernetes/api
passive: [PriorityClass]
---
group: storage.k8s.io
source: kubernetes/api
passive: [CSIDriver, StorageClass, VolumeAttributesClass]
---
group: acid.zalan.do
source: zalando/postgres-operator, pkg/apis and pkg/util/config
passive: [OperatorConfiguration, PostgresTeam]
rows:
- kinds: [postgresql]
  ready: PostgresClusterStatus is Running
  storage: always
---
group: acme.cert-manager.io
source: cert-manager/cert-manager, deploy/crds
passive: [Challenge, Order]
---
group: apisix.apache.org
source: apache/apisix-ingress-controller, config/crd
passive: [ApisixConsumer, ApisixGlobalRule, ApisixPluginConfig, ApisixTls, ApisixUpstream, BackendTrafficPolicy,
  Consumer, GatewayProxy, HTTPRoutePolicy, L4RoutePolicy, PluginConfig]
routes: [ApisixRoute]
---
group: apm.k8s.elastic.co
source: elastic/cloud-on-k8s, pkg/apis/common
rows:
- kinds: [ApmServer]
  ready: health is green
---
group: apps.karmada.io
source: karmada-io/karmada, charts/karmada/_crds
passive: [WorkloadRebalancer]
---
group: apps.kruise.io
source: openkruise/kruise-api, apps
passive: [PersistentPodState, PodProbeMarker, SidecarSet, WorkloadSpread]
rows:
- kinds: [CloneSet]
  ready: readyReplicas reaches replicas
  storage: declared
  claims: [spec.volumeClaimTemplates.*]
- kinds: [StatefulSet]
  ready: readyReplicas reaches replicas
  storage: declared
  claims: [spec.volumeClaimTemplates.*]
  kept: spec.persistentVolumeClaimRetentionPolicy.whenDeleted is Retain|unset
  keptOnScaleIn: spec.persistentVolumeClaimRetentionPolicy.whenScaled is Retain|unset
- kinds: [UnitedDeployment]
  ready: readyReplicas reaches replicas
  storage: declared
  claims: [spec.template.*.spec.volumeClaimTemplates.*]
- kinds: [DaemonSet]
  category: daemon
  ready: numberReady reaches desiredNumberScheduled
- kinds: [BroadcastJob]
  ready: phase is running and active is set
  suspended: phase is paused
  succeeded: phase is completed
  failed: phase is failed
- kinds: [AdvancedCronJob]
  ready: healthy
  running: active is set
- kinds: [ResourceDistribution]
  ready: healthy
---
group: apps.openshift.io
source: openshift/api, apps/v1
rows:
- kinds: [DeploymentConfig]
---
group: argoproj.io
source: argoproj/argo-rollouts, pkg/apis/rollouts; argoproj/argo-workflows, pkg/apis/workflow; argoproj/argo-cd,
  pkg/apis/application
passive: [AnalysisTemplate, AppProject, ClusterAnalysisTemplate, ClusterWorkflowTemplate, WorkflowEventBinding,
  WorkflowTemplate]
rows:
- kinds: [Rollout]
  ready:
  - phase is Healthy
  - phase is Paused and availableReplicas reaches replicas
# A Workflow is Running before any Pod is. Its claims are scratch space, which it deletes itself when it is done.
- kinds: [Workflow]
  ready:
  - phase is Running and nodes.*.phase is Running|Succeeded|Skipped|Omitted|unset
  - phase is Running and conditions[PodRunning] is True
  succeeded: phase is Succeeded
  failed: phase is Failed|Error
- kinds: [CronWorkflow]
  ready: healthy
  running: active is set
- kinds: [AnalysisRun, Experiment]
  ready: phase is Running
  succeeded: phase is Successful
  failed: phase is Failed|Error|Inconclusive
- kinds: [Application]
  ready: health.status is Healthy|Suspended and sync.status is Synced|OutOfSync
  storage: anywhere
- kinds: [ApplicationSet]
  storage: anywhere
---
group: autoscaling.k8s.io
source: kubernetes/autoscaler, vertical-pod-autoscaler/examples
passive: [VerticalPodAutoscaler]
---
group: autoscaling.karmada.io
source: karmada-io/karmada, charts/karmada/_crds
passive: [CronFederatedHPA, FederatedHPA]
---
group: azmonitoring.coreos.com
source: Azure/prometheus-collector, otelcollector/deploy/addon-chart
observers: [PodMonitor, ServiceMonitor]
---
group: batch.volcano.sh
source: volcano-sh/apis, pkg/apis/batch
rows:
- kinds: [Job]
  ready: state.phase is Running|Completing
  suspended: state.phase is Aborted
  succeeded: state.phase is Completed
  failed: state.phase is Failed|Terminated
  storage: declared
  claims: [spec.volumes.*.volumeClaim]
- kinds: [CronJob]
  ready: healthy
  running: active is set
---
group: bitnami.com
source: bitnami-labs/sealed-secrets, helm
passive: [SealedSecret]
---
group: cassandra.datastax.com
source: k8ssandra/cass-operator, apis
rows:
- kinds: [CassandraDatacenter]
  ready: conditions[Ready] is True
  suspended: conditions[Stopped] is True
  storage: always
---
group: cdi.kubevirt.io
source: kubevirt/containerized-data-importer-api, pkg/apis/core
passive: [DataSource]
rows:
- kinds: [DataVolume]
  ready: phase is Succeeded|WaitForFirstConsumer|PendingPopulation
  storage: always
---
group: cert-manager.io
source: cert-manager/cert-manager, deploy/crds
passive: [Certificate, CertificateRequest, ClusterIssuer, Issuer]
---
group: cilium.io
source: cilium/cilium, the names of the CRDs in pkg/k8s/apis
passive: [CiliumCIDRGroup, CiliumClusterwideEnvoyConfig, CiliumClusterwideNetworkPolicy, CiliumEgressGatewayPolicy,
  CiliumEnvoyConfig, CiliumLoadBalancerIPPool, CiliumLocalRedirectPolicy, CiliumNetworkPolicy]
---
group: clickhouse-keeper.altinity.com
source: Altinity/clickhouse-operator, deploy
rows:
- kinds: [ClickHouseKeeperInstallation]
  storage: always
---
group: clickhouse.altinity.com
source: Altinity/clickhouse-operator, pkg/apis
passive: [ClickHouseInstallationTemplate, ClickHouseOperatorConfiguration]
rows:
- kinds: [ClickHouseInstallation]
  ready: status is Completed
  storage: always
---
group: cloud.google.com
source: kubernetes/ingress-gce, pkg/apis/backendconfig
passive: [BackendConfig]
---
group: config.karmada.io
source: karmada-io/karmada, charts/karmada/_crds
passive: [ResourceInterpreterCustomization, ResourceInterpreterWebhookConfiguration]
---
group: configuration.konghq.com
source: Kong/kubernetes-configuration, api/configuration and config/crd; Kong/kubernetes-ingress-controller, PROJECT
passive: [IngressClassParameters, KongClusterPlugin, KongConsumer, KongConsumerGroup, KongCustomEntity, KongIngress,
  KongLicense, KongPlugin, KongUpstreamPolicy, KongVault, TCPIngress, UDPIngress]
---
group: consul.hashicorp.com
source: hashicorp/consul-k8s, control-plane/config/crd
passive: [ExportedServices, GatewayClassConfig, GatewayPolicy, IngressGateway, JWTProvider, Mesh, MeshService,
  ProxyDefaults, RouteAuthFilter, RouteRetryFilter, RouteTimeoutFilter, SamenessGroup, ServiceDefaults,
  ServiceIntentions, ServiceResolver, ServiceRouter, ServiceSplitter, TerminatingGateway]
---
group: core.pingcap.com
source: pingcap/tidb-operator, manifests/crd
rows:
- kinds: [Cluster, PDGroup, TiFlashGroup, TiKVGroup]
  storage: always
---
group: crd.projectcalico.org
source: projectcalico/api, pkg/apis
passive: [GlobalNetworkPolicy, GlobalNetworkSet, NetworkPolicy, NetworkSet]
---
group: databases.spotahome.com
source: spotahome/redis-operator, api
rows:
- kinds: [RedisFailover]
  storage: declared
  claims: [spec.redis.storage.persistentVolumeClaim]
  kept: spec.redis.storage.keepAfterDeletion is true
---
group: datadoghq.com
source: DataDog/datadog-operator, config/crd
passive: [DatadogMetric, DatadogPodAutoscaler]
---
group: elasticsearch.k8s.elastic.co
source: elastic/cloud-on-k8s, pkg/apis/elasticsearch
rows:
- kinds: [Elasticsearch]
  ready: health is green|yellow and phase is Ready
  storage: always
  claims: [spec.nodeSets.*.volumeClaimTemplates.*]
  kept: spec.volumeClaimDeletePolicy is DeleteOnScaledownOnly
---
group: elbv2.k8s.aws
source: kubernetes-sigs/aws-load-balancer-controller, helm
passive: [IngressClassParams, TargetGroupBinding]
---
group: extensions.istio.io
source: istio/api, kubernetes
passive: [TrafficExtension, WasmPlugin]
---
group: external-secrets.io
source: external-secrets/external-secrets, deploy/crds
passive: [ClusterExternalSecret, ClusterSecretStore, ExternalSecret, SecretStore]
---
group: externaldns.k8s.io
source: kubernetes-sigs/external-dns, apis/v1alpha1
passive: [DNSEndpoint]
---
group: flink.apache.org
source: apache/flink-kubernetes-operator, flink-kubernetes-operator-api; Karmada's interpreter
rows:
# A streaming job resumes from its checkpoint, and a failed one is deployed again, so only a finished job has ended.
# One that was stopped with a savepoint is FINISHED too.
- kinds: [FlinkDeployment]
  ready:
  - jobStatus.state is RUNNING and jobManagerDeploymentStatus is READY|unset
  - jobStatus.state is unset and jobManagerDeploymentStatus is READY and lifecycleState is STABLE
  suspended: lifecycleState is SUSPENDED
  succeeded: jobStatus.state is FINISHED and lifecycleState is STABLE|unset
  running: []
- kinds: [FlinkSessionJob]
  ready: jobStatus.state is RUNNING
  suspended: lifecycleState is SUSPENDED
  succeeded: jobStatus.state is FINISHED and lifecycleState is STABLE|unset
  running: []
---
group: gateway.envoyproxy.io
source: envoyproxy/gateway, the names of the CRDs in charts/gateway-helm
passive: [Backend, BackendTrafficPolicy, ClientTrafficPolicy, EnvoyExtensionPolicy, EnvoyPatchPolicy, EnvoyProxy,
  HTTPRouteFilter, SecurityPolicy]
---
group: gateway.k8s.aws
source: kubernetes-sigs/aws-load-balancer-controller, config/crd/gateway
passive: [ListenerRuleConfiguration, LoadBalancerConfiguration, TargetGroupConfiguration]
---
group: gateway.networking.k8s.io
source: kubernetes-sigs/gateway-api, config/crd
passive: [BackendTLSPolicy, Gateway, GatewayClass, ListenerSet, ReferenceGrant]
routes: [GRPCRoute, HTTPRoute, TCPRoute, TLSRoute, UDPRoute]
---
group: gateway.networking.x-k8s.io
source: kubernetes-sigs/gateway-api, config/crd; projectcontour/contour, examples/gateway
passive: [XBackend, XBackendTrafficPolicy, XListenerSet, XMesh]
---
group: gateway.nginx.org
source: nginx/nginx-gateway-fabric, config/crd
passive: [AuthenticationFilter, ClientSettingsPolicy, NginxGateway, NginxProxy, ObservabilityPolicy,
  ProxySettingsPolicy, RateLimitPolicy, SnippetsFilter, SnippetsPolicy, UpstreamSettingsPolicy, WAFPolicy]
---
group: generators.external-secrets.io
source: external-secrets/external-secrets, deploy/crds
passive: [ACRAccessToken, ClusterGenerator, ECRAuthorizationToken, GCRAccessToken, GithubAccessToken, Password,
  QuayAccessToken, STSSessionToken, UUID, VaultDynamicSecret, Webhook]
---
group: getambassador.io
source: emissary-ingress/emissary, the CRDs
passive: [AuthService, ConsulResolver, DevPortal, Host, KubernetesEndpointResolver, KubernetesServiceResolver, Listener,
  LogService, Mapping, Module, RateLimitService, TCPMapping, TLSContext, TracingService]
---
group: grafana.integreatly.org
source: grafana/grafana-operator, config/crd
observers: [GrafanaAlertRuleGroup, GrafanaContactPoint, GrafanaDashboard, GrafanaDatasource, GrafanaNotificationPolicy]
---
group: helm.toolkit.fluxcd.io
source: fluxcd/helm-controller, config/crd
rows:
- kinds: [HelmRelease]
  ready: conditions[Ready] is True
  storage: anywhere
---
group: jobset.x-k8s.io
source: kubernetes-sigs/jobset, api/jobset
rows:
- kinds: [JobSet]
  suspended: conditions[Suspended] is True
  succeeded: conditions[Completed] is True
  failed: conditions[Failed] is True
  storage: declared
  claims: [spec.volumeClaimPolicies.*.templates.*]
  kept: spec.volumeClaimPolicies.*.retentionPolicy.whenDeleted is Retain
  keptOnScaleIn: spec.volumeClaimPolicies.*.retentionPolicy.whenDeleted is Retain
---
group: k8s.cni.cncf.io
source: k8snetworkplumbingwg/network-attachment-definition-client, artifacts
passive: [NetworkAttachmentDefinition]
---
group: k8s.mariadb.com
source: mariadb-operator/mariadb-operator, api/v1alpha1
passive: [Connection, Grant, User]
rows:
- kinds: [Database, MariaDB]
  ready: conditions[Ready] is True
  storage: always
---
group: k8s.nginx.org
source: nginx/kubernetes-ingress, pkg/apis/configuration
passive: [GlobalConfiguration, Policy, TransportServer, VirtualServer]
routes: [VirtualServerRoute]
---
group: kafka.strimzi.io
source: strimzi/strimzi-kafka-operator, install/cluster-operator
passive: [KafkaRebalance, KafkaUser]
rows:
- kinds: [Kafka, KafkaTopic]
  ready: conditions[Ready] is True
  storage: always
# Its status has no readiness, which is its Kafka's.
- kinds: [KafkaNodePool]
  ready: healthy
  storage: always
  kept:
  - spec.storage.type is persistent-claim and spec.storage.deleteClaim is unset
  - spec.storage.volumes.*.type is persistent-claim and spec.storage.volumes.*.deleteClaim is unset
  keptOnScaleIn:
  - spec.storage.type is persistent-claim and spec.storage.deleteClaim is unset
  - spec.storage.volumes.*.type is persistent-claim and spec.storage.volumes.*.deleteClaim is unset
- kinds: [KafkaBridge, KafkaConnect, KafkaConnector, KafkaMirrorMaker2]
  ready: conditions[Ready] is True
---
group: keda.sh
source: kedacore/keda, apis/keda
passive: [ClusterTriggerAuthentication, ScaledObject, TriggerAuthentication]
rows:
- kinds: [ScaledJob]
  ready: conditions[Ready] is True
  suspended: conditions[Paused] is True
  running: conditions[Active] is True
---
group: kibana.k8s.elastic.co
source: elastic/cloud-on-k8s, pkg/apis/common
rows:
- kinds: [Kibana]
  ready: health is green
---
group: kubeflow.org
source: kubeflow/trainer at release-1.9, pkg/apis/kubeflow.org; Karmada's interpreter of Notebooks
rows:
- kinds: [JAXJob, MPIJob, MXJob, PaddleJob, PyTorchJob, TFJob, XGBoostJob]
  ready: conditions[Running] is True
  suspended: conditions[Suspended] is True
  succeeded: conditions[Succeeded] is True
  failed: conditions[Failed] is True
- kinds: [Notebook]
---
group: kubevirt.io
source: kubevirt/api, core/v1
rows:
# A machine that has yet to start is Stopped too, so its run strategy must say that this is meant.
- kinds: [VirtualMachine]
  ready: ready is true
  suspended: printableStatus is Stopped and runStrategy is Halted|Manual
  storage: declared
  claims: [spec.dataVolumeTemplates.*]
- kinds: [VirtualMachineInstance]
  ready: conditions[Ready] is True
- kinds: [VirtualMachineInstanceReplicaSet]
---
group: kueue.x-k8s.io
source: kubernetes-sigs/kueue, config/components/crd
passive: [AdmissionCheck, ClusterQueue, Cohort, LocalQueue, ProvisioningRequestConfig, ResourceFlavor, Topology,
  WorkloadPriorityClass]
---
group: kuma.io
source: kumahq/kuma, deployments/charts/kuma/crds
passive: [ContainerPatch, HostnameGenerator, MeshCircuitBreaker, MeshExternalService, MeshFaultInjection,
  MeshHealthCheck, MeshLoadBalancingStrategy, MeshMultiZoneService, MeshPassthrough, MeshProxyPatch, MeshRateLimit,
  MeshRetry, MeshService, MeshTLS, MeshTimeout, MeshTrafficPermission]
routes: [MeshHTTPRoute, MeshTCPRoute]
observers: [MeshAccessLog, MeshMetric, MeshTrace]
---
group: kustomize.toolkit.fluxcd.io
source: fluxcd/kustomize-controller, config/crd
rows:
- kinds: [Kustomization]
  ready: conditions[Ready] is True
  storage: anywhere
---
group: kyverno.io
source: kyverno/kyverno, the names of the CRDs in config/crds
passive: [CleanupPolicy, ClusterCleanupPolicy, ClusterPolicy, GlobalContextEntry, Policy, PolicyException]
---
group: leaderworkerset.x-k8s.io
source: kubernetes-sigs/lws, api/leaderworkerset and pkg/controllers
rows:
- kinds: [LeaderWorkerSet]
  ready: conditions[Available] is True
  storage: declared
  claims: [spec.leaderWorkerTemplate.volumeClaimTemplates.*]
  kept: spec.leaderWorkerTemplate.persistentVolumeClaimRetentionPolicy.whenDeleted is Retain|unset
  keptOnScaleIn: spec.leaderWorkerTemplate.persistentVolumeClaimRetentionPolicy.whenScaled is Retain|unset
---
group: linkerd.io
source: linkerd/linkerd2, charts/linkerd-crds
passive: [ServiceProfile]
---
group: logstash.k8s.elastic.co
source: elastic/cloud-on-k8s, the CRDs
rows:
- kinds: [Logstash]
  storage: always
---
group: metallb.io
source: metallb/metallb, config/crd
passive: [BFDProfile, BGPAdvertisement, BGPPeer, Community, IPAddressPool, L2Advertisement]
---
group: mongodbcommunity.mongodb.com
source: mongodb/mongodb-kubernetes-operator, api/v1
rows:
- kinds: [MongoDBCommunity]
  ready: phase is Running
  storage: always
---
group: monitoring.coreos.com
source: prometheus-operator/prometheus-operator, pkg/apis/monitoring
observers: [AlertmanagerConfig, PodMonitor, Probe, PrometheusRule, ScrapeConfig, ServiceMonitor]
rows:
- kinds: [Alertmanager, Prometheus, PrometheusAgent, ThanosRuler]
  ready: conditions[Available] is True
  storage: declared
  claims: [spec.storage.volumeClaimTemplate]
  kept: spec.persistentVolumeClaimRetentionPolicy.whenDeleted is Retain|unset
  keptOnScaleIn: spec.persistentVolumeClaimRetentionPolicy.whenScaled is Retain|unset
---
group: monitoring.googleapis.com
source: GoogleCloudPlatform/prometheus-engine, pkg/operator/apis/monitoring
observers: [ClusterNodeMonitoring, ClusterPodMonitoring, ClusterRules, GlobalRules, PodMonitoring, Rules]
---
group: multicluster.x-k8s.io
source: kubernetes-sigs/mcs-api, config/crd
passive: [ServiceExport, ServiceImport]
---
group: mysql.oracle.com
source: mysql/mysql-operator, deploy and mysqloperator/controller
rows:
- kinds: [InnoDBCluster]
  ready: cluster.status is ONLINE
  storage: always
---
group: networking.gke.io
source: GoogleCloudPlatform/gke-managed-certs, deploy; GoogleCloudPlatform/gke-gateway-api, config/crd;
  kubernetes/ingress-gce, pkg/apis/frontendconfig
passive: [FrontendConfig, GCPAuthzPolicy, GCPBackendPolicy, GCPClientTLSPolicy, GCPGatewayPolicy, GCPRoutingExtension,
  GCPServerTLSPolicy, GCPSessionAffinityFilter, GCPSessionAffinityPolicy, GCPTrafficDistributionPolicy,
  GCPTrafficExtension, HealthCheckPolicy, ManagedCertificate]
---
group: networking.istio.io
source: istio/api, kubernetes
passive: [DestinationRule, EnvoyFilter, Gateway, ProxyConfig, ServiceEntry, Sidecar, WorkloadEntry, WorkloadGroup]
routes: [VirtualService]
---
group: networking.karmada.io
source: karmada-io/karmada, charts/karmada/_crds
passive: [MultiClusterIngress, MultiClusterService]
---
group: onepassword.com
source: 1Password/onepassword-operator, config/crd
passive: [OnePasswordItem]
---
group: opentelemetry.io
source: open-telemetry/opentelemetry-operator, apis/v1alpha1
observers: [Instrumentation]
---
group: operator.victoriametrics.com
source: VictoriaMetrics/operator, api/operator/v1beta1
passive: [VMUser]
observers: [VMAlertmanagerConfig, VMNodeScrape, VMPodScrape, VMProbe, VMRule, VMScrapeConfig, VMServiceScrape,
  VMStaticScrape]
---
group: pgv2.percona.com
source: percona/percona-helm-charts, the CRDs
rows:
- kinds: [PerconaPGCluster]
  storage: always
---
group: pingcap.com
source: pingcap/tidb-operator at release-1.6, pkg/apis/pingcap
rows:
- kinds: [TidbCluster]
  ready: conditions[Ready] is True
  storage: always
---
group: policy.karmada.io
source: karmada-io/karmada, charts/karmada/_crds
passive: [ClusterOverridePolicy, ClusterPropagationPolicy, ClusterTaintPolicy, FederatedResourceQuota, OverridePolicy,
  PropagationPolicy]
---
group: policy.kruise.io
source: openkruise/kruise-api, policy
passive: [PodUnavailableBudget]
---
group: policy.linkerd.io
source: linkerd/linkerd2, charts/linkerd-crds
passive: [AuthorizationPolicy, EgressNetwork, HTTPLocalRateLimitPolicy, MeshTLSAuthentication, NetworkAuthentication,
  Server, ServerAuthorization]
routes: [HTTPRoute]
---
group: postgres-operator.crunchydata.com
source: CrunchyData/postgres-operator, pkg/apis
rows:
- kinds: [PGAdmin, PostgresCluster]
  storage: always
---
group: postgresql.cnpg.io
source: cloudnative-pg/cloudnative-pg, api/v1 and pkg/reconciler
passive: [ClusterImageCatalog, ImageCatalog]
rows:
- kinds: [Cluster]
  ready: readyInstances is set and readyInstances reaches instances
  suspended: conditions[cnpg.io/hibernation] is True
  storage: always
- kinds: [Database]
  ready: applied is true
  storage: always
- kinds: [Pooler]
---
group: project.openshift.io
source: openshift/api, project/v1
rows:
- kinds: [Project]
  category: container
---
group: projectcalico.org
source: projectcalico/api, pkg/apis
passive: [GlobalNetworkPolicy, GlobalNetworkSet, NetworkPolicy, NetworkSet]
---
group: projectcontour.io
source: projectcontour/contour, examples/contour
passive: [ContourConfiguration, ExtensionService, TLSCertificateDelegation]
routes: [HTTPProxy]
---
group: ps.percona.com
source: percona/percona-helm-charts, the CRDs
rows:
- kinds: [PerconaServerMySQL]
  storage: always
---
group: psmdb.percona.com
source: percona/percona-server-mongodb-operator, pkg/apis/psmdb
rows:
- kinds: [PerconaServerMongoDB]
  ready: state is ready
  suspended: state is paused
  storage: always
---
group: pxc.percona.com
source: percona/percona-helm-charts, the CRDs; argoproj/argo-cd's health check of this kind
rows:
- kinds: [PerconaXtraDBCluster]
  ready: state is ready
  suspended: state is paused
  storage: always
---
group: rabbitmq.com
source: rabbitmq/cluster-operator, internal; rabbitmq/messaging-topology-operator, config/crd
passive: [Binding, Exchange, Permission, Policy, TopicPermission, User]
rows:
- kinds: [RabbitmqCluster]
  ready: conditions[AllReplicasReady] is True
  storage: always
- kinds: [Queue, SuperStream, Vhost]
  ready: healthy
  storage: always
---
group: ray.io
source: ray-project/kuberay, ray-operator/apis/ray/v1
rows:
- kinds: [RayCluster]
  ready:
  - conditions[HeadPodReady] is True and conditions[RayClusterProvisioned] is True
  - conditions is unset and state is ready
  suspended: ['conditions[RayClusterSuspended] is True', state is suspended]
- kinds: [RayService]
  ready:
  - conditions[Ready] is True
  - conditions is unset and serviceStatus is Running
  suspended: conditions[Suspended] is True
- kinds: [RayJob]
  ready: jobDeploymentStatus is Running|Waiting
  suspended: jobDeploymentStatus is Suspended
  succeeded: jobDeploymentStatus is Complete
  failed: [jobDeploymentStatus is Failed|ValidationFailed, jobStatus is FAILED and jobDeploymentStatus is Complete]
- kinds: [RayCronJob]
  ready: healthy
---
group: rds.aws.upbound.io
source: crossplane-contrib/provider-upjet-aws, examples/rds
rows:
- kinds: [Cluster]
  ready: healthy
  storage: always
---
group: rds.services.k8s.aws
source: aws-controllers-k8s/rds-controller, config/crd
passive: [DBClusterParameterGroup, DBParameterGroup, DBSubnetGroup]
rows:
- kinds: [DBCluster, DBClusterSnapshot, DBInstance, DBSnapshot, GlobalCluster]
  ready: healthy
  storage: always
---
group: redis.redis.opstreelabs.in
source: OT-CONTAINER-KIT/redis-operator, api
rows:
- kinds: [Redis, RedisReplication]
  storage: declared
  claims: [spec.storage]
  kept: spec.storage.keepAfterDelete is true
- kinds: [RedisCluster]
  ready: state is Ready
  storage: declared
  claims: [spec.storage]
  kept: spec.storage.keepAfterDelete is true
- kinds: [RedisSentinel]
---
group: remedy.karmada.io
source: karmada-io/karmada, charts/karmada/_crds
passive: [Remedy]
---
group: route.openshift.io
source: openshift/api, route/v1
routes: [Route]
---
group: s3.services.k8s.aws
source: aws-controllers-k8s/s3-controller, config/crd
rows:
- kinds: [Bucket]
  ready: healthy
  storage: always
---
group: scheduling.volcano.sh
source: volcano-sh/apis, pkg/apis/scheduling
passive: [PodGroup, Queue]
---
group: secrets-store.csi.x-k8s.io
source: kubernetes-sigs/secrets-store-csi-driver, the CRDs
passive: [SecretProviderClass]
---
group: secrets.doppler.com
source: DopplerHQ/kubernetes-operator, config/crd
passive: [DopplerSecret]
---
group: secrets.hashicorp.com
source: hashicorp/vault-secrets-operator, config/crd
passive: [HCPAuth, HCPVaultSecretsApp, SecretTransformation, VaultAuth, VaultAuthGlobal, VaultConnection,
  VaultDynamicSecret, VaultPKISecret, VaultStaticSecret]
---
group: security.istio.io
source: istio/api, kubernetes
passive: [AuthorizationPolicy, PeerAuthentication, RequestAuthentication]
---
group: security.openshift.io
source: openshift/api, security/v1
passive: [SecurityContextConstraints]
---
group: serving.knative.dev
source: knative/serving, pkg/apis/serving
passive: [DomainMapping]
routes: [Route]
rows:
- kinds: [Configuration, Revision, Service]
  ready: conditions[Ready] is True
---
group: sloth.slok.dev
source: slok/sloth, pkg/kubernetes/api
observers: [PrometheusServiceLevel]
---
group: snapshot.storage.k8s.io
source: kubernetes-csi/external-snapshotter, client
passive: [VolumeSnapshotClass]
rows:
- kinds: [VolumeSnapshot, VolumeSnapshotContent]
  ready: readyToUse is true
  storage: always
---
group: source.toolkit.fluxcd.io
source: fluxcd/source-controller, config/crd
passive: [Bucket, ExternalArtifact, GitRepository, HelmChart, HelmRepository, OCIRepository]
---
group: sparkoperator.k8s.io
source: kubeflow/spark-operator, api/v1beta2
rows:
- kinds: [SparkApplication]
  ready: applicationState.state is RUNNING|SUCCEEDING
  suspended: applicationState.state is SUSPENDED
  succeeded: applicationState.state is COMPLETED
  failed: applicationState.state is FAILED
- kinds: [ScheduledSparkApplication]
  ready: healthy
- kinds: [SparkConnect]
---
group: tekton.dev
source: tektoncd/pipeline, pkg/apis/pipeline
passive: [ClusterTask, Pipeline, StepAction, Task]
rows:
- kinds: [PipelineRun, TaskRun]
  ready: conditions[Succeeded].reason is Running
  suspended: conditions[Succeeded].reason is PipelineRunPending
  succeeded: conditions[Succeeded] is True
  failed: conditions[Succeeded] is False
  storage: declared
  claims: [spec.workspaces.*.volumeClaimTemplate]
---
group: telemetry.istio.io
source: istio/api, kubernetes
passive: [Telemetry]
---
group: traefik.containo.us
source: traefik/traefik-helm-chart, the names of its earlier CRDs
passive: [IngressRouteTCP, IngressRouteUDP, Middleware, MiddlewareTCP, ServersTransport, TLSOption, TLSStore,
  TraefikService]
routes: [IngressRoute]
---
group: traefik.io
source: traefik/traefik-helm-chart, traefik/crds
passive: [IngressRouteTCP, IngressRouteUDP, Middleware, MiddlewareTCP, ServersTransport, ServersTransportTCP, TLSOption,
  TLSStore, TraefikService]
routes: [IngressRoute]
---
group: trainer.kubeflow.org
source: kubeflow/trainer, pkg/apis/trainer
passive: [ClusterTrainingRuntime, TrainingRuntime]
rows:
- kinds: [TrainJob]
  suspended: conditions[Suspended] is True
  succeeded: conditions[Complete] is True
  failed: conditions[Failed] is True
---
group: trust-manager.io
source: cert-manager/trust-manager, deploy/crds
passive: [ClusterBundle]
---
group: trust.cert-manager.io
source: cert-manager/trust-manager, deploy/crds
passive: [Bundle]
