package io.fedctl.api.resource;

import io.fedctl.api.FedctlException;
import io.fedctl.api.taint.Effect;
import io.fedctl.api.taint.Taint;
import io.fedctl.api.taint.TaintPattern;
import io.fedctl.api.taint.TaintRules;
import io.fedctl.api.text.Json;
import java.util.List;
import java.util.Map;

/** A Karmada member cluster: a typed view of a {@link Resource}, which keeps the fields that it does not know. */
public record Cluster(Resource resource) implements Taintable {
    public static final ResourceType TYPE =
            new ResourceType("cluster.karmada.io", "v1alpha1", "Cluster", "clusters", false);

    public static final String NOT_READY = "cluster.karmada.io/not-ready";
    public static final Taint CORDON = new Taint("cluster.karmada.io/unschedulable", "", Effect.NO_SCHEDULE);
    public static final Taint DRAIN = new Taint("fedctl.io/drain", "", Effect.NO_EXECUTE);

    public static final TaintRules TAINT_RULES = new TaintRules(
            "Karmada",
            List.of(Effect.NO_SCHEDULE, Effect.NO_EXECUTE),
            TaintRules.Syntax.LABEL,
            TaintRules.Uniqueness.KEY_AND_EFFECT,
            Integer.MAX_VALUE,
            List.of(
                    new TaintPattern(NOT_READY, null, Effect.NO_SCHEDULE),
                    new TaintPattern("cluster.karmada.io/unreachable", null, Effect.NO_SCHEDULE)));

    /** The fields that Karmada places by, and that a field selector can name. */
    static final List<String> FIELDS = List.of("provider", "region", "zone");

    public String name() {
        return resource.name();
    }

    /** Refuses a field selector for any other type. */
    static void requireFieldsOn(ResourceType type) {
        if (!type.equals(TYPE)) {
            throw new FedctlException(
                    "only Karmada's clusters have a provider, region and zone; select " + type.plural() + " by label");
        }
    }

    /** The values of {@code provider}, {@code region} and {@code zone}. Only a zone can have several. */
    @Override
    public Map<String, List<String>> fields() {
        List<String> zones = Json.strings(resource.at("spec", "zones"));
        return Map.of(
                "provider",
                values("provider"),
                "region",
                values("region"),
                "zone",
                zones.isEmpty() ? values("zone") : zones);
    }

    private List<String> values(String field) {
        String value = resource.text("spec", field);
        return value.isEmpty() ? List.of() : List.of(value);
    }
}
