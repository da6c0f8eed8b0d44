package io.fedctl.patch.internal.migration;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.api.FedctlException;
import io.fedctl.api.internal.karmada.migration.Move;
import io.fedctl.api.internal.karmada.migration.Turn;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Json;
import io.fedctl.patch.connect.ApiException;
import io.fedctl.patch.run.RunContext;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/** Keeps a {@link Turn} on some clusters while a run works there, so that colleagues see it, and a later run keeps its clock. */
final class Turns implements AutoCloseable {
    private final RunContext context;
    private final Map<Ref, Turn> held = new ConcurrentHashMap<>();
    private final ScheduledExecutorService renewal = Executors.newSingleThreadScheduledExecutor(work -> {
        Thread thread = new Thread(work, "fedctl-turn");
        thread.setDaemon(true);
        return thread;
    });

    Turns(RunContext context) {
        this.context = context;
        long every = Turn.RENEWED_EVERY.toMillis();
        var unused = renewal.scheduleWithFixedDelay(
                () -> held.keySet().forEach(ref -> replace(ref, turn -> Optional.of(turn.renewedAt(now())))),
                every,
                every,
                TimeUnit.MILLISECONDS);
    }

    /** Warns if a run that goes one way is about to reverse a live one that goes the other. */
    static void warnOfReversal(RunContext context, Resource cluster, Move.Direction direction) {
        Turn.of(cluster)
                .filter(turn -> turn.operation() != direction
                        && turn.looksAlive(context.clock().instant()))
                .ifPresent(turn -> context.listener()
                        .warning(
                                "this reverses " + turn.describe(cluster.name()) + ", which was running a moment ago"));
    }

    /** Removes whatever turn a cluster has. */
    static void clear(RunContext context, Resource cluster) {
        if (cluster.annotations().containsKey(Turn.ANNOTATION)) {
            write(context, Ref.of(Cluster.TYPE, cluster), Optional.empty(), "");
        }
    }

    /**
     * Begins a turn, or goes on with an earlier run's.
     *
     * @param earlier the turn that the cluster had when this run first read it
     */
    Optional<Resource> begin(Ref cluster, Turn fresh, Optional<Turn> earlier) {
        Turn turn = earlier.filter(each -> each.operation() == fresh.operation())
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
    private synchronized void replace(Ref ref, Function<Turn, Optional<Turn>> next) {
        Turn own = held.get(ref);
        try {
            for (int attempt = 0; own != null && attempt < 3; attempt++) {
                Resource cluster = context.fleet().get(ref);
                if (Turn.stored(cluster).filter(own::isSameRun).isEmpty()
                        || write(context, ref, next.apply(own), cluster.resourceVersion())
                                .isPresent()) {
                    return;
                }
            }
        } catch (FedctlException unreachable) {
            // The turn only informs. The run itself will find out about the server.
        }
    }

    private static Optional<Resource> write(RunContext context, Ref cluster, Optional<Turn> turn, String lock) {
        ObjectNode patch = Json.object();
        ObjectNode metadata = patch.putObject("metadata");
        metadata.putObject("annotations")
                .put(Turn.ANNOTATION, turn.map(Turn::text).orElse(null));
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
