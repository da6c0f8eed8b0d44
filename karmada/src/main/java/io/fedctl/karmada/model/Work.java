package io.fedctl.karmada.model;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.ResourceType;
import io.fedctl.api.text.Json;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** A Karmada Work: a copy runs in a member for as long as its Work is there, whatever the binding says. */
public record Work(Resource resource) {
    public static final ResourceType TYPE = new ResourceType("work.karmada.io", "v1alpha1", "Work", "works", true);

    /** The namespace of the Works for a cluster. */
    public static String namespaceFor(String cluster) {
        return "karmada-es-" + cluster;
    }

    /** The key of its binding; empty for one that Karmada makes for itself, such as a namespace's. */
    public Optional<String> binding() {
        Map<String, String> notes = resource.annotations();
        return Optional.ofNullable(notes.get("resourcebinding.karmada.io/name"))
                .map(name -> Binding.key(notes.getOrDefault("resourcebinding.karmada.io/namespace", ""), name))
                .or(() -> Optional.ofNullable(notes.get("clusterresourcebinding.karmada.io/name"))
                        .map(name -> Binding.key("", name)));
    }

    /** The label that a binding has in common with its Works. The oldest bindings have none. */
    static Map<String, String> labelsOf(Binding binding) {
        String label = binding.ref().type().singular() + ".karmada.io/permanent-id";
        String id = binding.resource().text("metadata", "labels", label);
        return id.isEmpty() ? Map.of() : Map.of(label, id);
    }

    /** The object as it is sent to the member, with its overrides. */
    public Resource manifest() {
        JsonNode first = resource.at("spec", "workload", "manifests").path(0);
        return Resource.of(first.isObject() ? first : Json.object());
    }

    /** The replicas that Karmada asks of the member. A held copy keeps those that it was last sent. */
    public OptionalInt replicas() {
        JsonNode replicas = manifest().at("spec", "replicas");
        return replicas.isNumber() ? OptionalInt.of(replicas.asInt()) : OptionalInt.empty();
    }

    /** The replicas that an override gives the copy, whatever the binding says. */
    public OptionalInt overriddenReplicas() {
        boolean overridden = Stream.of("applied-overrides", "applied-cluster-overrides")
                .map(name -> Json.tryParse(resource.text("metadata", "annotations", "policy.karmada.io/" + name)))
                .anyMatch(overrides -> overrides.findValuesAsText("path").contains("/spec/replicas"));
        return overridden ? replicas() : OptionalInt.empty();
    }

    /** The labels that select the copy's Pods; empty if its manifest does not say. */
    public Map<String, String> podLabels() {
        return Json.stringMap(manifest().at("spec", "selector", "matchLabels"));
    }
}
