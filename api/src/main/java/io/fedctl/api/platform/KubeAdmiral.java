package io.fedctl.api.platform;

import io.fedctl.api.edit.Cordon;
import io.fedctl.api.edit.PolicyRules;
import io.fedctl.api.resource.ResourceType;
import io.fedctl.api.taint.Effect;
import io.fedctl.api.taint.Taint;
import io.fedctl.api.taint.TaintRules;
import java.util.List;
import java.util.Optional;

/** KubeAdmiral's FederatedCluster. Its server checks nothing, so fedctl holds it to a node's rules. */
final class KubeAdmiral {
    private KubeAdmiral() {}

    static Platform platform() {
        TaintRules rules = new TaintRules(
                "KubeAdmiral",
                Kubernetes.EFFECTS,
                TaintRules.Syntax.LABEL,
                TaintRules.Uniqueness.KEY_AND_EFFECT,
                Integer.MAX_VALUE,
                List.of());
        return new Platform(
                new ResourceType("core.kubeadmiral.io", "v1alpha1", "FederatedCluster", "federatedclusters", false),
                "a KubeAdmiral control plane",
                List.of("fcluster"),
                Optional.empty(),
                rules,
                new Cordon.ByTaint(rules, new Taint("fedctl.io/cordon", "", Effect.NO_SCHEDULE), null),
                PolicyRules.NONE,
                (cluster, now) -> cluster.condition("Joined").equals("False") ? "False" : cluster.condition("Ready"),
                List.of());
    }
}
