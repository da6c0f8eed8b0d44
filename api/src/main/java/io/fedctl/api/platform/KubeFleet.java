package io.fedctl.api.platform;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.edit.Cordon;
import io.fedctl.api.edit.PolicyRules;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.ResourceType;
import io.fedctl.api.taint.Effect;
import io.fedctl.api.taint.Taint;
import io.fedctl.api.taint.TaintRules;
import io.fedctl.api.text.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** KubeFleet's MemberCluster. The cordon is the taint that KubeFleet's own drain tool sets. */
final class KubeFleet {
    private static final int MAX_TAINTS = 100;
    private static final Duration GRACE = Duration.ofMinutes(5);

    private KubeFleet() {}

    static Platform platform() {
        TaintRules rules = new TaintRules(
                "KubeFleet",
                List.of(Effect.NO_SCHEDULE),
                TaintRules.Syntax.LABEL,
                TaintRules.Uniqueness.KEY_VALUE_AND_EFFECT,
                MAX_TAINTS,
                List.of());
        return new Platform(
                new ResourceType("cluster.kubernetes-fleet.io", "v1beta1", "MemberCluster", "memberclusters", false),
                "a KubeFleet hub",
                List.of(),
                Optional.empty(),
                rules,
                new Cordon.ByTaint(rules, new Taint("cordon-key", "cordon-value", Effect.NO_SCHEDULE), null),
                PolicyRules.NONE,
                KubeFleet::readiness,
                List.of());
    }

    /** The scheduler's test: the member agent has joined, was heard from lately, and has not been unhealthy for long. */
    private static String readiness(Resource cluster, Instant now) {
        if (cluster.isTerminating()) {
            return "False";
        }
        return ofType(cluster.at("status", "agentStatus"), "MemberAgent")
                .map(agent -> isWell(agent, now) ? "True" : "False")
                .orElseGet(() -> cluster.condition("Joined").equals("False") ? "False" : "Unknown");
    }

    private static boolean isWell(JsonNode agent, Instant now) {
        return Resource.conditionIn(agent.path("conditions"), "Joined").equals("True")
                && isRecent(agent.path("lastReceivedHeartbeat"), now)
                && ofType(agent.path("conditions"), "Healthy")
                        .filter(healthy -> Json.text(healthy, "status").equals("True")
                                || isRecent(healthy.path("lastTransitionTime"), now))
                        .isPresent();
    }

    private static boolean isRecent(JsonNode time, Instant now) {
        return Json.time(time).filter(at -> !at.plus(GRACE).isBefore(now)).isPresent();
    }

    private static Optional<JsonNode> ofType(JsonNode list, String type) {
        return list.valueStream()
                .filter(each -> Json.text(each, "type").equals(type))
                .findFirst();
    }
}
