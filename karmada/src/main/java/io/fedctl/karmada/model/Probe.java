package io.fedctl.karmada.model;

import io.fedctl.api.resource.ResourceType;
import java.util.Map;

/** A read of something that the bindings do not show, made just before a prediction or a step relies on it. */
public sealed interface Probe {
    /** Whether a member is up right now. Its Ready condition lags an outage, and its last statuses stay Healthy. */
    record Member(String cluster) implements Probe {}

    /**
     * A binding's Work for a cluster.
     *
     * @param labels what the binding has in common with its Works
     */
    record WorkOf(String binding, Map<String, String> labels, String cluster) implements Probe {
        public WorkOf(Binding binding, String cluster) {
            this(binding.key(), Work.labelsOf(binding), cluster);
        }
    }

    /** One of Karmada's own objects. */
    record Named(ResourceType type, String namespace, String name) implements Probe {}

    /** Karmada's own objects of a type, in one namespace or in all. */
    record Listed(ResourceType type, String namespace) implements Probe {}

    /** An object on the control plane. */
    record Template(String apiVersion, String kind, String namespace, String name) implements Probe {
        public Template(Binding binding) {
            this(
                    binding.apiVersion(),
                    binding.id().kind(),
                    binding.id().namespace(),
                    binding.id().name());
        }
    }

    /** The metadata of a kind's objects on the control plane that have one of fedctl's annotations. A run keeps the answer for a while. */
    record Annotated(String apiVersion, String kind, boolean namespaced) implements Probe {}

    /** The CRD of a kind, if it has one of fedctl's annotations. A run keeps this answer too. */
    record AnnotatedDefinition(String apiVersion, String kind) implements Probe {}

    /** The CustomResourceDefinition of a kind, on the control plane. */
    record Definition(String apiVersion, String kind) implements Probe {}

    /**
     * Objects in a member.
     *
     * @param namespace empty for all
     * @param name empty for all that have the labels
     */
    record InMember(
            String cluster, String apiVersion, String kind, String namespace, String name, Map<String, String> labels)
            implements Probe {
        public static InMember all(String cluster, String apiVersion, String kind, String namespace) {
            return new InMember(cluster, apiVersion, kind, namespace, "", Map.of());
        }

        public static InMember claims(String cluster, String namespace) {
            return all(cluster, "v1", "PersistentVolumeClaim", namespace);
        }
    }
}
