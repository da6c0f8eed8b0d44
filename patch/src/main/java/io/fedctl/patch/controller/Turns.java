package io.fedctl.patch.controller;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.api.FedctlException;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Json;
import io.fedctl.karmada.move.Move;
import io.fedctl.karmada.move.OperationRecord;
import io.fedctl.kube.ApiException;
import io.fedctl.patch.run.RunContext;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/** Keeps a {@link OperationRecord} on some clusters while a run works there, so that colleagues see it, and a later run keeps its clock. */
final class Turns implements AutoCloseable {
    private final RunContext context;
    private final Map<Ref, OperationRecord> held = new ConcurrentHashMap<>();
    private final ScheduledExecutorService renewal = Executors.newSingleThreadScheduledExecutor(work -> {
        Thread thread = new Thread(work, "fedctl-turn");
        thread.setDaemon(true);
        return thread;
    });

    Turns(RunContext context) {
        this.context = context;
        long every = OperationRecord.RENEWED_EVERY.toMillis();
        var unused = renewal.scheduleWithFixedDelay(
                () -> held.keySet().forEach(ref -> replace(ref, turn -> Optional.of(turn.renewedAt(now())))),
                every,
                every,
                TimeUnit.MILLISECONDS);
    }

    /** Warns if a run that goes one way is about to reverse a live one that goes the other. */
    static void warnOfReversal(RunContext context, Resource cluster, Move.Direction direction) {
        OperationRecord.of(cluster)
                .filter(turn -> turn.operation() != direction
                        && turn.looksAlive(context.clock().instant()))
                .ifPresent(turn -> context.listener()
                        .warning(
                                "this reverses " + turn.describe(cluster.name()) + ", which was running a moment ago"));
    }

    /** Removes whatever turn a cluster has. */
    static void clear(RunContext context, Resource cluster) {
        if (cluster.annotations().containsKey(OperationRecord.ANNOTATION)) {
            write(context, Ref.of(Cluster.TYPE, cluster), Optional.empty(), "");
        }
    }

    /**
     * Begins a turn, or goes on with an earlier run's.
     *
     * @param earlier the turn that the cluster had when this run first read it
     */
    Optional<Resource> begin(Ref cluster, OperationRecord fresh, Optional<OperationRecord> earlier) {
        OperationRecord turn = earlier.filter(each -> each.operation() == fresh.operation())
                .map(fresh::continuing)
                .orElse(fresh);
        held.put(cluster, turn);
        return write(context, cluster, Optional.of(turn), "");
    }

    /**
     * Ends a turn that has succeeded.
     *
     * @param kept whether it stays as the only sign that the cluster is retired, or is drained although it has no such taint
     */
    void finish(Ref cluster, boolean kept) {
        replace(cluster, turn -> Optional.of(turn.finished()).filter(finished -> kept));
        held.remove(cluster);
    }

    @Override
    public void close() {
        renewal.shutdown();
        if (!context.cancellation().isCancelled()) {
            held.keySet().forEach(ref -> replace(ref, turn -> Optional.of(turn.abandoned())));
        }
        held.clear();
    }

    /** Only while the turn is still this run's. */
    private synchronized void replace(Ref ref, Function<OperationRecord, Optional<OperationRecord>> next) {
        OperationRecord own = held.get(ref);
        try {
            for (int attempt = 0; own != null && attempt < 3; attempt++) {
                Resource cluster = context.fleet().get(ref);
                if (OperationRecord.stored(cluster).filter(own::isSameRun).isEmpty()
                        || write(context, ref, next.apply(own), cluster.resourceVersion())
                                .isPresent()) {
                    return;
                }
            }
        } catch (FedctlException unreachable) {
            // The turn only informs. The run itself will find out about the server.
        }
    }

    private static Optional<Resource> write(
            RunContext context, Ref cluster, Optional<OperationRecord> turn, String lock) {
        ObjectNode patch = Json.object();
        ObjectNode metadata = patch.putObject("metadata");
        metadata.putObject("annotations")
                .put(OperationRecord.ANNOTATION, turn.map(OperationRecord::text).orElse(null));
        if (!lock.isEmpty()) {
            metadata.put("resourceVersion", lock);
        }
        try {
            return Optional.of(context.fleet().patch(cluster, patch, false));
        } catch (ApiException e) {
            return Optional.empty();
        }
    }

    private Instant now() {
        return context.clock().instant();
    }
}
