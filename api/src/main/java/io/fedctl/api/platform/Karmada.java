package io.fedctl.api.platform;

import io.fedctl.api.edit.Cordon;
import io.fedctl.api.edit.PolicyRules;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.ResourceType;
import io.fedctl.api.taint.Effect;
import java.util.List;
import java.util.Optional;

/** Karmada's Cluster, and the policies that tolerate its taints. */
public final class Karmada {
    public static final Cordon.ByTaint CORDON = new Cordon.ByTaint(Cluster.TAINT_RULES, Cluster.CORDON, Cluster.DRAIN);

    public static final List<ResourceType> POLICY_TYPES = List.of(
            new ResourceType("policy.karmada.io", "v1alpha1", "PropagationPolicy", "propagationpolicies", true),
            new ResourceType(
                    "policy.karmada.io", "v1alpha1", "ClusterPropagationPolicy", "clusterpropagationpolicies", false));

    /** Where a policy, and a binding too, keeps its tolerations. */
    public static final List<String> TOLERATIONS = List.of("spec", "placement", "clusterTolerations");

    private Karmada() {}

    static Platform platform() {
        return new Platform(
                Cluster.TYPE,
                "a Karmada control plane",
                List.of(),
                Optional.empty(),
                Cluster.TAINT_RULES,
                CORDON,
                new PolicyRules(POLICY_TYPES, TOLERATIONS, List.of(Effect.NO_EXECUTE.name())),
                (cluster, now) -> cluster.condition("Ready"),
                List.of(
                        field("REGION", false, "region"),
                        field("PROVIDER", true, "provider"),
                        field("ZONES", true, "zone"),
                        Platform.Column.wideAt("VERSION", "status", "kubernetesVersion"),
                        Platform.Column.wideAt("MODE", "spec", "syncMode")));
    }

    private static Platform.Column field(String heading, boolean wide, String field) {
        return new Platform.Column(
                heading,
                wide,
                cluster -> String.join(",", new Cluster(cluster).fields().getOrDefault(field, List.of())));
    }
}
