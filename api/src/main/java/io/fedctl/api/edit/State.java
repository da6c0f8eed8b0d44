package io.fedctl.api.edit;

import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.Taintable;
import io.fedctl.api.taint.Taint;
import io.fedctl.api.taint.Toleration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One side of a change: an object's taints, and whatever else the change touches.
 *
 * @param labels the labels that change, each empty where the object lacks it; likewise {@code annotations}
 * @param unschedulable null if it does not change; likewise {@code tolerations}
 */
public record State(
        List<Taint> taints,
        Map<String, Optional<String>> labels,
        Map<String, Optional<String>> annotations,
        @Nullable Boolean unschedulable,
        @Nullable List<Toleration> tolerations) {
    public static final State EMPTY = new State(List.of(), Map.of(), Map.of(), null, null);

    public State {
        taints = List.copyOf(taints);
        labels = sorted(labels);
        annotations = sorted(annotations);
        tolerations = tolerations == null ? null : List.copyOf(tolerations);
    }

    /** The state of an object, in the parts where it differs from another. */
    static State of(Resource object, Resource other, List<String> tolerationPath) {
        boolean unschedulable = Taintable.of(object).unschedulable();
        List<Toleration> tolerations = object.tolerations(tolerationPath);
        return new State(
                object.taints(),
                differing(object.labels(), other.labels()),
                differing(object.annotations(), other.annotations()),
                unschedulable == Taintable.of(other).unschedulable() ? null : unschedulable,
                tolerations.equals(other.tolerations(tolerationPath)) ? null : tolerations);
    }

    /** The notes, if the change touches them. */
    public Notes notes() {
        return Notes.parse(
                annotations.getOrDefault(Notes.ANNOTATION, Optional.empty()).orElse(""));
    }

    private static Map<String, Optional<String>> differing(Map<String, String> mine, Map<String, String> theirs) {
        Map<String, Optional<String>> differing = new HashMap<>();
        Stream.concat(mine.keySet().stream(), theirs.keySet().stream())
                .filter(key -> !Objects.equals(mine.get(key), theirs.get(key)))
                .forEach(key -> differing.put(key, Optional.ofNullable(mine.get(key))));
        return differing;
    }

    private static Map<String, Optional<String>> sorted(Map<String, Optional<String>> entries) {
        return entries.isEmpty() ? Map.of() : Collections.unmodifiableMap(new TreeMap<>(entries));
    }
}
