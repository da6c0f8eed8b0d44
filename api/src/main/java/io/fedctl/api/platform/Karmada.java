package io.fedctl.api.platform;

import io.fedctl.api.edit.Cordon;
import io.fedctl.api.edit.PolicyRules;
import io.fedctl.api.impact.PlacementModel;
import io.fedctl.api.internal.karmada.model.MemberCluster;
import io.fedctl.api.internal.karmada.model.PolicyRef;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.taint.Effect;
import java.util.List;

/** Karmada's Cluster. */
final class Karmada {

    private Karmada() {}

    static Platform platform() {
        return new Platform(
                Cluster.TYPE,
                new Platform.Names("a Karmada control plane", List.of(), null),
                MemberCluster.TAINT_RULES,
                new Cordon.ByTaint(MemberCluster.TAINT_RULES, MemberCluster.CORDON, MemberCluster.DRAIN),
                new PolicyRules(PolicyRef.TYPES, PolicyRef.TOLERATIONS, List.of(Effect.NO_EXECUTE.name())),
                PlacementModel.karmada(),
                new Platform.Status(
                        (cluster, now) -> cluster.condition("Ready"),
                        List.of(
                                field("REGION", false, "region"),
                                field("PROVIDER", true, "provider"),
                                field("ZONES", true, "zone"),
                                new Platform.Column(
                                        "VERSION", true, cluster -> cluster.text("status", "kubernetesVersion")),
                                new Platform.Column("MODE", true, cluster -> cluster.text("spec", "syncMode")))));
    }

    private static Platform.Column field(String heading, boolean wide, String field) {
        return new Platform.Column(
                heading,
                wide,
                cluster -> String.join(",", new Cluster(cluster).fields().getOrDefault(field, List.of())));
    }
}
