package io.fedctl.api.platform;

import io.fedctl.api.edit.Cordon;
import io.fedctl.api.edit.PolicyRules;
import io.fedctl.api.resource.Node;
import io.fedctl.api.taint.Effect;
import io.fedctl.api.taint.TaintPattern;
import io.fedctl.api.taint.TaintRules;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Kubernetes' own Node. */
final class Kubernetes {
    static final List<Effect> EFFECTS = List.of(Effect.NO_SCHEDULE, Effect.PREFER_NO_SCHEDULE, Effect.NO_EXECUTE);

    private Kubernetes() {}

    static Platform platform() {
        List<TaintPattern> controllerTaints = Stream.concat(
                        system(
                                Effect.NO_SCHEDULE,
                                "not-ready",
                                "unreachable",
                                "unschedulable",
                                "memory-pressure",
                                "disk-pressure",
                                "pid-pressure",
                                "network-unavailable"),
                        system(Effect.NO_EXECUTE, "not-ready", "unreachable"))
                .toList();
        return new Platform(
                Node.TYPE,
                "a Kubernetes cluster",
                List.of("no"),
                Optional.of(Node.HOSTNAME_LABEL),
                new TaintRules(
                        "Kubernetes",
                        EFFECTS,
                        TaintRules.Syntax.LABEL,
                        TaintRules.Uniqueness.KEY_AND_EFFECT,
                        Integer.MAX_VALUE,
                        controllerTaints),
                new Cordon.ByField(),
                PolicyRules.NONE,
                (node, now) -> node.condition("Ready"),
                List.of(
                        new Platform.Column("ROLES", false, node -> String.join(",", Node.roles(node.labels()))),
                        Platform.Column.wideAt("VERSION", "status", "nodeInfo", "kubeletVersion"),
                        new Platform.Column("ADDRESSES", true, node -> String.join(",", new Node(node).addresses()))));
    }

    private static Stream<TaintPattern> system(Effect effect, String... names) {
        return Stream.of(names).map(name -> new TaintPattern("node.kubernetes.io/" + name, null, effect));
    }
}
