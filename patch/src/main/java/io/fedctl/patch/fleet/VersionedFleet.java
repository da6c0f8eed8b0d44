package io.fedctl.patch.fleet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.api.report.Origin;
import io.fedctl.api.resource.Answer;
import io.fedctl.api.resource.Query;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.ResourceType;
import io.fedctl.api.resource.Selector;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** A fleet whose Karmada version the user has stated. Everything else is the wrapped fleet's. */
public record VersionedFleet(Fleet fleet, String version) implements Fleet {
    @Override
    public Optional<String> statedVersion() {
        return Optional.of(version);
    }

    @Override
    public Origin origin() {
        return fleet.origin();
    }

    @Override
    public List<String> warnings() {
        return fleet.warnings();
    }

    @Override
    public String user() {
        return fleet.user();
    }

    @Override
    public String verifiedUser() {
        return fleet.verifiedUser();
    }

    @Override
    public String defaultNamespace() {
        return fleet.defaultNamespace();
    }

    @Override
    public Answer<JsonNode> openApi(ResourceType type) {
        return fleet.openApi(type);
    }

    @Override
    public Resource get(Ref ref) {
        return fleet.get(ref);
    }

    @Override
    public List<Resource> list(ResourceType type, Selector selector) {
        return fleet.list(type, selector);
    }

    @Override
    public List<Resource> list(ResourceType type) {
        return fleet.list(type);
    }

    @Override
    public List<Resource> listWhere(ResourceType type, String field, String value) {
        return fleet.listWhere(type, field, value);
    }

    @Override
    public Optional<List<Resource>> find(ResourceType type) {
        return fleet.find(type);
    }

    @Override
    public Resource patch(Ref ref, ObjectNode patch, boolean dryRun) {
        return fleet.patch(ref, patch, dryRun);
    }

    @Override
    public Resource update(Ref ref, Resource object, boolean dryRun) {
        return fleet.update(ref, object, dryRun);
    }

    @Override
    public void delete(Ref ref, String uid, boolean dryRun) {
        fleet.delete(ref, uid, dryRun);
    }

    @Override
    public void commit() {
        fleet.commit();
    }

    @Override
    public Watch watch(List<ResourceType> types) {
        return fleet.watch(types);
    }

    @Override
    public Optional<Instant> savedAt() {
        return fleet.savedAt();
    }

    @Override
    public void reconnect() {
        fleet.reconnect();
    }

    @Override
    public void close() {
        fleet.close();
    }

    @Override
    public Resource patchStatus(Ref ref, ObjectNode patch, boolean dryRun) {
        return fleet.patchStatus(ref, patch, dryRun);
    }

    @Override
    public List<Resource> listIn(ResourceType type, String namespace) {
        return fleet.listIn(type, namespace);
    }

    @Override
    public Answer<String> ping(String member) {
        return fleet.ping(member);
    }

    @Override
    public List<Resource> listIn(ResourceType type, String namespace, Selector selector) {
        return fleet.listIn(type, namespace, selector);
    }

    @Override
    public Resource create(Ref ref, Resource object) {
        return fleet.create(ref, object);
    }

    @Override
    public Optional<Instant> serverTime() {
        return fleet.serverTime();
    }

    @Override
    public Answer<List<Resource>> read(Query query) {
        return fleet.read(query);
    }

    @Override
    public List<Resource> listFirst(ResourceType type, int most) {
        return fleet.listFirst(type, most);
    }
}
