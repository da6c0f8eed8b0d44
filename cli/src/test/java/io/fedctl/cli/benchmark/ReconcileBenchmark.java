package io.fedctl.cli.benchmark;

import io.fedctl.api.edit.TaintAttribution;
import io.fedctl.api.impact.Accepted;
import io.fedctl.api.resource.Answer;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Resource;
import io.fedctl.cli.benchmark.Stopwatch.Timing;
import io.fedctl.cli.testkit.Fixtures;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.model.KarmadaVersion;
import io.fedctl.karmada.model.Probe;
import io.fedctl.karmada.model.Reader;
import io.fedctl.karmada.model.TaskDialect;
import io.fedctl.karmada.move.DrainOperation;
import io.fedctl.karmada.move.Handover;
import io.fedctl.karmada.move.MoveRequest;
import io.fedctl.karmada.move.Phase;
import io.fedctl.karmada.reconcile.Action;
import io.fedctl.karmada.reconcile.Observations;
import io.fedctl.karmada.reconcile.Plan;
import io.fedctl.karmada.reconcile.ReconcileContext;
import io.fedctl.patch.move.MoveOptions;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Times one pass of the reconciler, in this JVM, while a drain has ten moves running. */
final class ReconcileBenchmark {
    private static final int CLUSTERS = 100;
    private static final int MOVES = 10;
    private static final int ROUNDS = 11;
    private static final Instant NOW = Instant.parse("2026-01-01T00:00:00Z");
    private static final MoveRequest REQUEST =
            new MoveRequest(MoveOptions.DEFAULTS.withMaxMoving(MOVES), Accepted.NOTHING, TaintAttribution.NONE);
    private static final DrainOperation DRAIN = DrainOperation.of(Set.of("member-0"), NOW);

    private final Map<String, Binding> bindings = new TreeMap<>();
    private final List<Resource> clusters = IntStream.range(0, CLUSTERS)
            .mapToObj(i -> Resource.of(
                    i == 0 ? Fixtures.cluster("member-0", Cluster.CORDON.toString()) : Fixtures.cluster("member-" + i)))
            .toList();
    private final Map<Probe, Answer<List<Resource>>> answers = new HashMap<>();
    private final Observations observations = new Observations();

    /** Each workload is on two clusters, so a fiftieth of them is on the one that is drained. */
    private ReconcileBenchmark(int size) {
        for (int i = 0; i < size; i++) {
            store(Resource.of(Fixtures.binding(
                    "app-" + i,
                    2,
                    "{replicaScheduling: {replicaSchedulingType: Divided}}",
                    "{member-%d: 1, member-%d: 1}".formatted(i % CLUSTERS, (i + 1) % CLUSTERS))));
        }
        List<Action.WriteBinding> writes;
        do {
            writes = reconcile().actions(Action.WriteBinding.class);
            writes.forEach(write -> store(write.after()));
        } while (!writes.isEmpty());
        long moving = bindings.values().stream()
                .filter(binding -> Phase.of(binding) instanceof Phase.Moving)
                .count();
        if (moving != MOVES) {
            throw new IllegalStateException(
                    moving + " moves are running: " + reconcile().waitingFor());
        }
    }

    /** The median for each size of fleet. The sizes take turns, so that the compiler favours none. */
    static List<Timing> race(List<Integer> sizes) {
        List<ReconcileBenchmark> fleets =
                sizes.stream().map(ReconcileBenchmark::new).toList();
        return Stopwatch.medians(
                ROUNDS,
                fleets.stream().<Supplier<Timing>>map(fleet -> fleet::once).toList());
    }

    private Timing once() {
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        long start = System.nanoTime();
        long cpu = threads.getCurrentThreadCpuTime();
        reconcile();
        return new Timing((System.nanoTime() - start) / 1e9, (threads.getCurrentThreadCpuTime() - cpu) / 1e9, 0);
    }

    /** As in a real drain, each pass gets a new state of the bindings that it has seen before. */
    private Plan<Handover> reconcile() {
        FleetState state =
                new FleetState(bindings.values(), clusters, KarmadaVersion.ASSUMED, TaskDialect.CURRENT, NOW);
        return observations.plan(
                Handover.begin(DRAIN, REQUEST, Duration.ZERO, Duration.ZERO),
                state,
                Duration.ZERO,
                ReconcileContext.View.JUST_LISTED,
                Set.of(),
                probes -> {
                    probes.forEach(probe -> answers.put(
                            probe, probe instanceof Probe.Member ? Answer.absent() : Reader.NONE.read(probe)));
                    return answers;
                });
    }

    private void store(Resource resource) {
        Binding binding = new Binding(resource);
        bindings.put(binding.key(), binding);
    }
}
