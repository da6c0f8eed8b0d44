package io.fedctl.karmada.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.api.resource.Requirement;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.ResourceType;
import io.fedctl.api.text.Json;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** An OverridePolicy or a ClusterOverridePolicy, as far as it decides whether a copy runs any Pods. */
public record OverridePolicy(Resource resource, List<OverridePolicy.Setting> settings) {
    public static final ResourceType TYPE =
            new ResourceType("policy.karmada.io", "v1alpha1", "OverridePolicy", "overridepolicies", true);
    public static final ResourceType CLUSTER_TYPE = new ResourceType(
            "policy.karmada.io", "v1alpha1", "ClusterOverridePolicy", "clusteroverridepolicies", false);

    /** The annotation of the policy with which fedctl fences a workload while its data is copied. */
    public static final String FENCE = "fedctl.io/fence";

    private static final List<String> SWITCHES = List.of("replicas", "parallelism", "suspend");

    /**
     * A value that it gives to a field of the {@code spec}.
     *
     * @param value null if it removes the field
     */
    public record Setting(JsonNode targetCluster, String field, JsonNode value) {
        public boolean appliesTo(MemberCluster cluster) {
            return Affinity.fromJson(targetCluster).matches(cluster);
        }

        public boolean stopsPods() {
            return field.equals("suspend") ? value.asBoolean() : !value.isNull() && value.asInt(1) == 0;
        }
    }

    /** How a policy selects an object. Of two policies, the one that selects more closely is applied later, and wins. */
    public enum Match {
        KIND,
        LABELS,
        NAME
    }

    public static boolean describes(Resource object) {
        return TYPE.describes(object.apiVersion(), object.kind())
                || CLUSTER_TYPE.describes(object.apiVersion(), object.kind());
    }

    /** A fence sets nothing that lasts, since it opens wherever the move ends. */
    public static OverridePolicy of(Resource policy) {
        if (policy.annotations().containsKey(FENCE)) {
            return new OverridePolicy(policy, List.of());
        }
        JsonNode rules = policy.at("spec", "overrideRules");
        List<Setting> settings = new ArrayList<>();
        for (JsonNode rule : rules.isEmpty() ? List.of(policy.at("spec")) : rules) {
            for (JsonNode patch : rule.at("/overriders/plaintext")) {
                for (String field : SWITCHES) {
                    valueOf(patch, field)
                            .ifPresent(value -> settings.add(new Setting(rule.path("targetCluster"), field, value)));
                }
            }
        }
        return new OverridePolicy(policy, List.copyOf(settings));
    }

    private static Optional<JsonNode> valueOf(JsonNode patch, String field) {
        String path = Json.text(patch, "path");
        if (path.equals("/spec/" + field)) {
            return Optional.of(
                    Json.text(patch, "operator").equals("remove") ? NullNode.getInstance() : patch.path("value"));
        }
        return path.equals("/spec") ? patch.path("value").optional(field) : Optional.empty();
    }

    /** How it selects a binding's object; empty if it does not. The object's labels are asked for only if they decide. */
    public Optional<Match> match(Binding binding, Supplier<Map<String, String>> labels) {
        if (resource.at("spec", "resourceSelectors").isEmpty()) {
            return Optional.of(Match.KIND);
        }
        return selectorsFor(binding)
                .filter(selector -> matchOf(selector) != Match.LABELS
                        || Requirement.allMatch(
                                Requirement.ofLabelSelector(selector.path("labelSelector")), labels.get()))
                .map(OverridePolicy::matchOf)
                .max(Comparator.naturalOrder());
    }

    /** Whether it selects a binding's object, or would if that had the right labels. */
    public boolean maySelect(Binding binding) {
        return resource.at("spec", "resourceSelectors").isEmpty()
                || selectorsFor(binding).findAny().isPresent();
    }

    private Stream<JsonNode> selectorsFor(Binding binding) {
        return resource.at("spec", "resourceSelectors")
                .valueStream()
                .filter(selector -> Json.text(selector, "apiVersion").equals(binding.apiVersion())
                        && Json.text(selector, "kind").equals(binding.id().kind())
                        && isOpenOr(
                                Json.text(selector, "namespace"), binding.id().namespace())
                        && isOpenOr(Json.text(selector, "name"), binding.id().name()));
    }

    private static boolean isOpenOr(String selected, String actual) {
        return selected.isEmpty() || selected.equals(actual);
    }

    private static Match matchOf(JsonNode selector) {
        if (!Json.text(selector, "name").isEmpty()) {
            return Match.NAME;
        }
        return selector.hasNonNull("labelSelector") ? Match.LABELS : Match.KIND;
    }

    /** The policy with only its selectors and settings. Its other overrides may hold secrets. */
    public Resource essentials() {
        ObjectNode json = Kind.identityOf(resource);
        ObjectNode spec = json.putObject("spec");
        resource.at("spec")
                .optional("resourceSelectors")
                .ifPresent(selectors -> spec.set("resourceSelectors", selectors));
        ArrayNode rules = spec.putArray("overrideRules");
        for (Setting setting : settings) {
            ObjectNode rule = rules.addObject();
            if (setting.targetCluster().isObject()) {
                rule.set("targetCluster", setting.targetCluster());
            }
            rule.putObject("overriders")
                    .putArray("plaintext")
                    .addObject()
                    .put("path", "/spec/" + setting.field())
                    .put(
                            "operator",
                            setting.value().isValueNode() && !setting.value().isNull() ? "replace" : "remove")
                    .set("value", setting.value().isValueNode() ? setting.value() : NullNode.getInstance());
        }
        return Resource.of(json);
    }

    @Override
    public String toString() {
        return resource.kind() + " " + (resource.namespace().isEmpty() ? "" : resource.namespace() + "/")
                + resource.name();
    }
}
