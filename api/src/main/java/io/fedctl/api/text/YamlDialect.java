package io.fedctl.api.text;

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
    KUBERNETES;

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

    /** Whether a plain scalar at this path may be one of YAML 1.1's other spellings of a boolean or a number. */
    boolean resolves(List<String> path) {
        if (this != KUBERNETES || path.isEmpty()) {
            return false;
        }
        String field = path.get(path.size() - 1);
        String parent = path.size() < 2 ? "" : path.get(path.size() - 2);
        boolean element = !field.isEmpty() && Character.isDigit(field.charAt(0));
        return !STRINGS.contains(element ? parent : field) && !STRING_MAPS.contains(parent);
    }

    /**
     * Whether the last of a repeated key wins. A second {@code kind} or {@code metadata} in one object means that a
     * {@code ---} or a dash is missing, and the earlier object would be lost.
     */
    boolean allowsRepeated(String key, List<String> mapping) {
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
}
