package io.fedctl.api.resource;

import io.fedctl.api.FedctlException;
import io.fedctl.api.taint.Taint;
import io.fedctl.api.text.Json;
import java.util.List;
import java.util.Map;

/** A Karmada member cluster: a typed view of a {@link Resource}, which keeps the fields that it does not know. */
public record Cluster(Resource resource) implements Taintable {
    public static final ResourceType TYPE =
            new ResourceType("cluster.karmada.io", "v1alpha1", "Cluster", "clusters", false);

    /** The fields that Karmada places by, and that a field selector can name. */
    static final List<String> FIELDS = List.of("provider", "region", "zone");

    public String name() {
        return resource.name();
    }

    @Override
    public List<Taint> taints() {
        return resource.taints();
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
