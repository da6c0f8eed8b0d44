package io.fedctl.karmada.drain;

import io.fedctl.api.resource.Resource;
import io.fedctl.karmada.move.OperationRecord;
import io.fedctl.karmada.reconcile.Action;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Keeps an {@link OperationRecord} on some clusters while a run works there, so that colleagues see it, and a later run keeps
 * its clock. The record only informs, so a write that fails stops nothing.
 *
 * @param held by cluster
 */
record Heartbeat(Map<String, OperationRecord> held, Instant last) {
    /**
     * Begins a record, or goes on with an earlier run's.
     *
     * @param clusters as this run first read them
     */
    static Heartbeat begin(OperationRecord fresh, List<Resource> clusters, Consumer<Action> writes) {
        Map<String, OperationRecord> held = new TreeMap<>();
        for (Resource cluster : clusters) {
            OperationRecord record = OperationRecord.of(cluster)
                    .filter(earlier -> earlier.operation() == fresh.operation())
                    .map(fresh::continuing)
                    .orElse(fresh);
            held.put(cluster.name(), record);
            writes.accept(new Action.StoreRecord(
                    cluster.name(), each -> each.withAnnotation(OperationRecord.ANNOTATION, record.text()), false));
        }
        return new Heartbeat(held, fresh.since());
    }

    /** Removes whatever record a cluster has. */
    static void clear(Resource cluster, Consumer<Action> writes) {
        if (cluster.annotations().containsKey(OperationRecord.ANNOTATION)) {
            clear(cluster.name(), writes);
        }
    }

    static void clear(String cluster, Consumer<Action> writes) {
        writes.accept(
                new Action.StoreRecord(cluster, each -> each.withAnnotation(OperationRecord.ANNOTATION, null), false));
    }

    Heartbeat beat(Instant now, Consumer<Action> writes) {
        if (now.isBefore(last.plus(OperationRecord.RENEWED_EVERY))) {
            return this;
        }
        held.keySet()
                .forEach(cluster -> replace(cluster, own -> own.renewedAt(now).text(), writes));
        return new Heartbeat(held, now);
    }

    void finish(String cluster, boolean kept, Consumer<Action> writes) {
        replace(cluster, own -> kept ? own.finished().text() : null, writes);
    }

    void abandon(String cluster, Consumer<Action> writes) {
        replace(cluster, own -> own.abandoned().text(), writes);
    }

    /** Only while the record is still this run's. */
    private void replace(String name, Function<OperationRecord, @Nullable String> next, Consumer<Action> writes) {
        OperationRecord own = held.get(name);
        if (own != null) {
            writes.accept(new Action.StoreRecord(
                    name,
                    cluster -> OperationRecord.stored(cluster)
                                    .filter(own::isSameRun)
                                    .isPresent()
                            ? cluster.withAnnotation(OperationRecord.ANNOTATION, next.apply(own))
                            : cluster,
                    false));
        }
    }
}
