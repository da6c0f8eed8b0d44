package io.fedctl.api.platform;

import io.fedctl.api.edit.Cordon;
import io.fedctl.api.edit.PolicyRules;
import io.fedctl.api.impact.PlacementModel;
import io.fedctl.api.internal.karmada.model.MemberCluster;
import io.fedctl.api.internal.karmada.model.PolicyRef;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.taint.Effect;
import io.fedctl.api.taint.TaintPattern;
import io.fedctl.api.taint.TaintRules;
import java.util.List;

/** Karmada's Cluster. */
final class Karmada {

    private Karmada() {}

    static Platform platform() {
        TaintRules rules = new TaintRules(
                "Karmada",
                List.of(Effect.NO_SCHEDULE, Effect.NO_EXECUTE),
                TaintRules.Syntax.LABEL,
                TaintRules.Uniqueness.KEY_AND_EFFECT,
                Integer.MAX_VALUE,
                List.of(
                        new TaintPattern("cluster.karmada.io/not-ready", null, Effect.NO_SCHEDULE),
                        new TaintPattern("cluster.karmada.io/unreachable", null, Effect.NO_SCHEDULE)));
        return new Platform(
                Cluster.TYPE,
                new Platform.Names("a Karmada control plane", List.of(), null),
                rules,
                new Cordon.ByTaint(rules, MemberCluster.CORDON, MemberCluster.DRAIN),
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
