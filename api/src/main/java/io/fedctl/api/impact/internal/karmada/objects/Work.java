package io.fedctl.api.impact.internal.karmada.objects;

import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.ResourceType;
import java.util.Map;
import java.util.Optional;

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
}
