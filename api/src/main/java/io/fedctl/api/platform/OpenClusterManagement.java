package io.fedctl.api.platform;

import io.fedctl.api.edit.Cordon;
import io.fedctl.api.edit.PolicyRules;
import io.fedctl.api.resource.ResourceType;
import io.fedctl.api.taint.Effect;
import io.fedctl.api.taint.Taint;
import io.fedctl.api.taint.TaintPattern;
import io.fedctl.api.taint.TaintRules;
import java.util.List;
import java.util.Optional;

/** Open Cluster Management's ManagedCluster. Its webhook finds a taint by key alone, so a key may stand only once. */
final class OpenClusterManagement {
    private static final String GROUP = "cluster.open-cluster-management.io";

    private OpenClusterManagement() {}

    static Platform platform() {
        TaintRules rules = new TaintRules(
                "Open Cluster Management",
                List.of(Effect.NO_SELECT, Effect.NO_SELECT_IF_NEW, Effect.PREFER_NO_SELECT),
                TaintRules.Syntax.FREE_VALUE,
                TaintRules.Uniqueness.KEY,
                Integer.MAX_VALUE,
                List.of(
                        new TaintPattern(GROUP + "/unavailable", null, Effect.NO_SELECT),
                        new TaintPattern(GROUP + "/unreachable", null, Effect.NO_SELECT)));
        return new Platform(
                new ResourceType(GROUP, "v1", "ManagedCluster", "managedclusters", false),
                "an Open Cluster Management hub",
                List.of("mcl", "mcls"),
                Optional.empty(),
                rules,
                new Cordon.ByTaint(rules, new Taint("fedctl.io/cordon", "", Effect.NO_SELECT_IF_NEW), null),
                new PolicyRules(
                        List.of(new ResourceType(GROUP, "v1beta1", "Placement", "placements", true)),
                        List.of("spec", "tolerations"),
                        List.of(Effect.NO_SELECT.name(), Effect.PREFER_NO_SELECT.name(), "")),
                (cluster, now) -> cluster.condition("ManagedClusterConditionAvailable"),
                List.of(Platform.Column.wideAt("VERSION", "status", "version", "kubernetes")));
    }
}
