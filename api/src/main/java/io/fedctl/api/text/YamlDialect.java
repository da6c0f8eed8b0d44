package io.fedctl.api.text;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Set;

/** The ways in which the tools that own a file read its YAML. */
enum YamlDialect {
    /** fedctl's own plans. Plain scalars stay as they were typed, and no key may be repeated. */
    STRICT,
    /** sealer's and RKE's files, where every field that fedctl reads is a string. */
    FOREIGN,
    /** As {@link #FOREIGN}, except that kubectl even reads two kubeconfigs that were concatenated. */
    KUBECONFIG,
    /** Kubernetes objects, with YAML 1.1's booleans and numbers. */
    KUBERNETES,
    /** As {@link #KUBERNETES}, for a file that may be a bare list of objects, or dumps with no {@code ---} between them. */
    DUMP;

    /**
     * Fields that Kubernetes types as a string, or as a list or map of strings. kubectl refuses a cluster called {@code
     * no} or a label {@code 007} without quotes; reading them as false or 7 would be worse than either.
     */
    private static final Set<String> STRINGS = Set.of(
            "address",
            "affinityName",
            "clusterName",
            "clusterNames",
            "clusterSets",
            "exclude",
            "id",
            "key",
            "name",
            "namespace",
            "nodeName",
            "provider",
            "reason",
            "region",
            "resourceVersion",
            "status",
            "uid",
            "value",
            "values",
            "zone",
            "zones");

    private static final Set<String> STRING_MAPS = Set.of("annotations", "labels", "matchLabels", "nodeSelector");

    boolean isKubernetes() {
        return this == KUBERNETES || this == DUMP;
    }

    /** The part of a path that lies inside its document. In a dump, each element of a bare list is a document. */
    List<String> inDocument(List<String> path) {
        return this == DUMP && !path.isEmpty() && isIndex(path.get(0)) ? path.subList(1, path.size()) : path;
    }

    /** Whether a key at the top begins the next dump: this one is a whole object or list, and began with the same key. */
    boolean beginsNextDump(String key, JsonNode soFar) {
        return this == DUMP
                && List.of("apiVersion", "kind").contains(key)
                && soFar.has("kind")
                && (soFar.has("metadata") || soFar.has("items"))
                && soFar.fieldNames().next().equals(key);
    }

    /** Whether a plain scalar at this path may be one of YAML 1.1's other spellings of a boolean or a number. */
    boolean resolves(List<String> path) {
        if (!isKubernetes() || path.isEmpty()) {
            return false;
        }
        String field = path.get(path.size() - 1);
        String parent = path.size() < 2 ? "" : path.get(path.size() - 2);
        return !STRINGS.contains(isIndex(field) ? parent : field) && !STRING_MAPS.contains(parent);
    }

    /**
     * Whether the last of a repeated key wins. A second {@code kind} or {@code metadata} in one object means that a
     * {@code ---} or a dash is missing, and the earlier object would be lost.
     */
    boolean allowsRepeated(String key, List<String> path) {
        List<String> mapping = inDocument(path);
        boolean object =
                mapping.isEmpty() || (mapping.size() == 2 && mapping.get(0).equals("items"));
        return this == KUBECONFIG
                || (this != STRICT
                        && !(object && List.of("kind", "metadata", "items").contains(key)));
    }

    /** Unlike the specification, Go's YAML lets a {@code <<} override the keys that stand before it. */
    boolean mergeOverrides() {
        return this != STRICT;
    }

    private static boolean isIndex(String step) {
        return !step.isEmpty() && Character.isDigit(step.charAt(0));
    }
}
