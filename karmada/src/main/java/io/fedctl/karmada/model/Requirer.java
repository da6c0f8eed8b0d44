package io.fedctl.karmada.model;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.text.Json;
import java.util.List;
import java.util.Set;

/** A workload that needs another binding's object, by its binding's {@link Binding#key}, and where it was last seen placed. */
public record Requirer(String key, Set<String> clusters) {
    /** The name of fedctl's own entry in {@code spec.requiredBy}, which has Karmada update the copies that it holds. */
    public static final String HOLD = "fedctl.io/hold";

    /** Those in a binding's {@code spec.requiredBy}, less fedctl's own entry. */
    static List<Requirer> in(JsonNode requiredBy) {
        return requiredBy.isEmpty()
                ? List.of()
                : requiredBy
                        .valueStream()
                        .filter(each -> !Json.text(each, "name").equals(HOLD))
                        .map(each -> new Requirer(
                                Binding.key(Json.text(each, "namespace"), Json.text(each, "name")),
                                Binding.targets(each.path("clusters")).clusters()))
                        .toList();
    }
}
