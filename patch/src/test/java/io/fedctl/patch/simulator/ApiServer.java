package io.fedctl.patch.simulator;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** The control plane's Clusters and bindings, with versions, generations, and the log that watches replay. */
final class ApiServer {
    /** One write. An object that is not there is a missing node. */
    record Change(long time, String path, JsonNode before, JsonNode after, Author author) {
        boolean isOfCluster() {
            return path.startsWith(CLUSTERS);
        }

        boolean changesSpec() {
            return !before.path("spec").equals(after.path("spec"));
        }
    }

    private static final String CLUSTERS = "clusters/";

    /** By a path such as {@code clusters/a} or {@code resourcebindings/shop/web-deployment}. */
    final SortedMap<String, JsonNode> objects = new TreeMap<>();

    final List<Change> log = new ArrayList<>();
    final List<Consumer<Change>> listeners = new ArrayList<>();
    private final Timeline time;

    ApiServer(Timeline time) {
        this.time = time;
    }

    static String pathOf(String cluster) {
        return CLUSTERS + cluster;
    }

    JsonNode get(String path) {
        return objects.getOrDefault(path, MissingNode.getInstance());
    }

    /** Applies a merge patch, or creates the object from it. */
    JsonNode patch(String path, JsonNode patch, Author author) {
        JsonNode before = get(path);
        JsonNode merged = Raw.merge(before, patch);
        if (merged.equals(before)) {
            return before;
        }
        ObjectNode stamp = Raw.object();
        ObjectNode metadata = stamp.putObject("metadata").put("resourceVersion", Integer.toString(log.size() + 1));
        if (before.isMissingNode()) {
            metadata.put("uid", "uid-" + log.size());
        }
        if (!before.path("spec").equals(merged.path("spec"))) {
            metadata.put(
                    "generation", before.path("metadata").path("generation").asInt() + 1);
        }
        JsonNode after = Raw.merge(merged, stamp);
        objects.put(path, after);
        announce(new Change(time.now(), path, before, after, author));
        return after;
    }

    void delete(String path, Author author) {
        announce(new Change(time.now(), path, objects.remove(path), MissingNode.getInstance(), author));
    }

    /** Whether the objects have met a condition at some moment since a time. */
    boolean hasHeldSince(long since, Predicate<Map<String, JsonNode>> condition) {
        Map<String, JsonNode> then = new HashMap<>(objects);
        for (int index = log.size() - 1; !condition.test(then); index--) {
            if (index < 0 || log.get(index).time() <= since) {
                return false;
            }
            then.put(log.get(index).path(), log.get(index).before());
        }
        return true;
    }

    private void announce(Change change) {
        log.add(change);
        listeners.forEach(listener -> listener.accept(change));
    }
}
