package io.fedctl.api.platform;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.edit.Cordon;
import io.fedctl.api.edit.PolicyRules;
import io.fedctl.api.impact.PlacementModel;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.ResourceType;
import io.fedctl.api.taint.Effect;
import io.fedctl.api.taint.Taint;
import io.fedctl.api.taint.TaintRules;
import io.fedctl.api.text.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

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
                Set.of());
        return new Platform(
                new ResourceType("cluster.kubernetes-fleet.io", "v1beta1", "MemberCluster", "memberclusters", false),
                new Platform.Names("a KubeFleet hub", List.of(), null),
                rules,
                new Cordon.ByTaint(rules, new Taint("cordon-key", "cordon-value", Effect.NO_SCHEDULE), null),
                PolicyRules.NONE,
                PlacementModel.unmodelled(rules.platform()),
                new Platform.Status(KubeFleet::readiness, List.of()));
    }

    /** The scheduler's test: the member agent has joined, was heard from lately, and has not been unhealthy for long. */
    private static String readiness(Resource cluster, Instant now) {
        Predicate<JsonNode> longAgo = time ->
                Json.time(time).filter(at -> at.plus(GRACE).isBefore(now)).isPresent();
        for (JsonNode agent : cluster.at("status", "agentStatus")) {
            if (Json.text(agent, "type").equals("MemberAgent")) {
                boolean ailing = Json.list(agent.path("conditions"), condition -> condition).stream()
                        .filter(condition -> Json.text(condition, "type").equals("Healthy"))
                        .anyMatch(condition -> !Json.text(condition, "status").equals("True")
                                && longAgo.test(condition.path("lastTransitionTime")));
                boolean joined =
                        Resource.conditionIn(agent.path("conditions"), "Joined").equals("True");
                return joined && !ailing && !longAgo.test(agent.path("lastReceivedHeartbeat")) ? "True" : "False";
            }
        }
        return cluster.condition("Joined");
    }
}
