package io.fedctl.patch.simulator;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;

/** The OverridePolicies that fedctl writes, and what Karmada makes of them. */
final class Fences {
    /**
     * What the policies change in one cluster's manifest.
     *
     * @param replicas empty if they leave the count alone
     */
    record Overrides(JsonNode annotations, Optional<Integer> replicas, boolean retainsClaims) {
        static final Overrides NONE = new Overrides(Raw.object(), Optional.empty(), false);
    }

    final ApiServer server;

    Fences(World world) {
        server = new ApiServer(world.time);
        server.listeners.add(change -> {
            JsonNode policy = change.after().isMissingNode() ? change.before() : change.after();
            world.log(
                    () -> change.author().name() + ": fence: " + change.after().at("/metadata/annotations") + " "
                            + change.after().findValues("exclude"));
            world.templates.stream()
                    .filter(template -> selects(policy, template))
                    .forEach(template -> {
                        world.oracle.data.fenceChanged(template, change.author());
                        world.karmada.overridesChanged(template);
                    });
        });
    }

    Overrides on(Template template, String cluster) {
        Overrides all = Overrides.NONE;
        List<JsonNode> rules = server.objects.values().stream()
                .filter(policy -> selects(policy, template))
                .flatMap(policy -> policy.at("/spec/overrideRules").valueStream())
                .filter(rule -> rule.at("/targetCluster/exclude")
                        .valueStream()
                        .noneMatch(name -> name.asText().equals(cluster)))
                .toList();
        for (JsonNode rule : rules) {
            JsonNode added = rule.at("/overriders/annotationsOverrider/0/value");
            all = new Overrides(
                    added.isMissingNode() ? all.annotations() : Raw.merge(all.annotations(), added),
                    valueOf(rule, "/spec/replicas").map(JsonNode::asInt).or(all::replicas),
                    valueOf(rule, "/spec/persistentVolumeClaimRetentionPolicy")
                            .map(retention ->
                                    retention.path("whenDeleted").asText().equals("Retain"))
                            .orElse(all.retainsClaims()));
        }
        return all;
    }

    private static Optional<JsonNode> valueOf(JsonNode rule, String path) {
        return rule.at("/overriders/plaintext")
                .valueStream()
                .filter(each -> each.path("path").asText().equals(path))
                .map(each -> each.path("value"))
                .findFirst();
    }

    private static boolean selects(JsonNode policy, Template template) {
        JsonNode selector = policy.at("/spec/resourceSelectors/0");
        return selector.path("kind").asText().equals(template.kind.word)
                && selector.path("name").asText().equals(template.name)
                && policy.at("/metadata/namespace").asText().equals(template.namespace);
    }
}
