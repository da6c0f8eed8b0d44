package io.fedctl.karmada.model;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.resource.Answer;
import io.fedctl.api.resource.Inventory;
import io.fedctl.api.resource.Query;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.ResourceType;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One reading of a fleet, from which an operation is planned and predicted. Each type is listed at most once. */
public final class CachedLister implements Inventory {
    private final Inventory fleet;
    private final Map<ResourceType, List<Resource>> lists = new HashMap<>();
    private final Map<Query, Answer<List<Resource>>> reads = new HashMap<>();
    private final Map<ResourceType, Answer<List<Resource>>> annotated = new HashMap<>();
    private final IdentityHashMap<Resource, Binding> bindings = new IdentityHashMap<>();

    public CachedLister(Inventory fleet) {
        this.fleet = fleet;
    }

    /** For a fleet whose bindings have been read already. */
    public CachedLister(Inventory fleet, Collection<Binding> known) {
        this(fleet);
        known.forEach(binding -> bindings.put(binding.resource(), binding));
    }

    /** A listed binding, which is read only once however many forecasts ask for it. */
    Binding binding(Resource listed) {
        return bindings.computeIfAbsent(listed, Binding::new);
    }

    @Override
    public List<Resource> list(ResourceType type) {
        return lists.computeIfAbsent(type, fleet::list);
    }

    @Override
    public List<Resource> listWhere(ResourceType type, String field, String value) {
        return fleet.listWhere(type, field, value);
    }

    @Override
    public Optional<List<Resource>> find(ResourceType type) {
        Optional<List<Resource>> found = Optional.ofNullable(lists.get(type)).or(() -> fleet.find(type));
        found.ifPresent(objects -> lists.put(type, objects));
        return found;
    }

    @Override
    public Optional<String> statedVersion() {
        return fleet.statedVersion();
    }

    @Override
    public Answer<List<Resource>> read(Query query) {
        return reads.computeIfAbsent(query, fleet::read);
    }

    @Override
    public Answer<List<Resource>> readAnnotated(ResourceType type) {
        return annotated.computeIfAbsent(
                type, reads.containsKey(Query.list(type, "")) ? Inventory.super::readAnnotated : fleet::readAnnotated);
    }

    @Override
    public Answer<JsonNode> openApi(ResourceType type) {
        return fleet.openApi(type);
    }
}
