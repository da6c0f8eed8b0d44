package io.fedctl.api.edit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.taint.Taint;
import io.fedctl.api.taint.TaintChanges;
import io.fedctl.api.taint.TaintPattern;
import io.fedctl.api.text.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * What one plan wants of one object. It overwrites and is idempotent, and it leaves alone what it does not name.
 *
 * @param labels an empty value removes the label; likewise {@code annotations}
 * @param attribution names the plan, which owns the taints that it adds
 * @param prune which of the taints that the plan added earlier are to go
 */
public record EndState(
        TaintChanges taints,
        Map<String, Optional<String>> labels,
        Map<String, Optional<String>> annotations,
        TaintAttribution attribution,
        Predicate<Taint> prune)
        implements Edit {
    @Override
    public Change apply(Resource before) {
        return together(List.of(this)).apply(before);
    }

    /** Several plans that agree, in one pass. A taint that two of them add belongs to the first. */
    public static Edit together(List<EndState> states) {
        if (states.isEmpty()) {
            return object -> Change.of(object, object, Result.CONFIGURED);
        }
        Map<String, Predicate<Taint>> pruning = new HashMap<>();
        Map<Taint, TaintAttribution> owners = new HashMap<>();
        List<Taint> additions = new ArrayList<>();
        Set<TaintPattern> removals = new LinkedHashSet<>();
        Map<String, Optional<String>> labels = new LinkedHashMap<>();
        Map<String, Optional<String>> annotations = new LinkedHashMap<>();
        for (EndState state : states) {
            pruning.put(state.attribution.plan(), state.prune);
            additions.addAll(
                    0,
                    state.taints.additions().stream()
                            .filter(taint -> owners.putIfAbsent(taint.untimed(), state.attribution) == null)
                            .toList());
            removals.addAll(state.taints.removals());
            labels.putAll(state.labels);
            annotations.putAll(state.annotations);
        }
        TaintChanges taints = new TaintChanges(states.get(0).taints.rules(), additions, List.copyOf(removals));
        return before -> {
            Notes notes = Notes.of(before);
            List<Taint> kept = before.taints().stream()
                    .filter(taint -> notes.on(taint)
                            .map(note -> pruning.get(note.plan()))
                            .filter(prune -> prune.test(taint))
                            .isEmpty())
                    .toList();
            Resource object = before.withTaints(
                    taints.reorganizeTaints(before.toString(), kept, true, true).taints());
            object = withEntries(withEntries(object, "labels", labels), "annotations", annotations);
            return Notes.track(
                    Change.of(before, object, Result.CONFIGURED),
                    taint -> owners.getOrDefault(taint, TaintAttribution.NONE),
                    List.of());
        };
    }

    /** Sets and removes many labels or annotations at once. */
    static Resource withEntries(Resource object, String map, Map<String, Optional<String>> wanted) {
        JsonNode stored = object.at("metadata", map);
        ObjectNode entries = stored instanceof ObjectNode fields ? fields : Json.object();
        boolean changed = false;
        for (Map.Entry<String, Optional<String>> entry : wanted.entrySet()) {
            String key = entry.getKey();
            if (!entry.getValue().equals(Optional.ofNullable(entries.get(key)).map(value -> value.asText("")))) {
                entry.getValue().ifPresentOrElse(value -> entries.put(key, value), () -> entries.remove(key));
                changed = true;
            }
        }
        return changed ? object.with(entries.isEmpty() ? null : entries, "metadata", map) : object;
    }
}
