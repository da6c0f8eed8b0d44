package io.fedctl.patch.controller.roll;

import static java.util.Objects.requireNonNull;

import io.fedctl.api.text.Durations;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.model.MemberCluster;
import io.fedctl.karmada.roll.Observation;
import io.fedctl.karmada.roll.ReadyWait;
import io.fedctl.karmada.roll.Roll;
import io.fedctl.karmada.roll.Soak;
import io.fedctl.patch.Deadline;
import io.fedctl.patch.controller.FleetCache;
import io.fedctl.patch.run.RunContext;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** The two waits of a step, for Ready and through the soak, on a watch of the fleet. */
record ClusterWaits(RunContext context, RollProgress progress, Duration timeout) {
    /** One cluster's wait, and how to start it again. */
    private record Wait(Function<FleetState, Observation> look, Runnable interrupt) {}

    private static final Duration LONGEST_BETWEEN_LOOKS = Duration.ofMillis(500);
    private static final Duration SHORTEST_BETWEEN_LOOKS = Duration.ofMillis(200);

    void awaitReady(List<String> clusters) {
        await(clusters, ReadyWait.LAG, "Ready to hold until ", name -> {
            ReadyWait wait = new ReadyWait(name);
            return new Wait(
                    state -> wait.look(state, () -> answers(state.cluster(name).orElseThrow())), wait::interrupt);
        });
    }

    /** Nothing but its version proves that a member is up. A refusal may come from the control plane alone. */
    private boolean answers(MemberCluster member) {
        return member.proxy()
                .ask(() -> context.fleet().ping(member.name()))
                .match(version -> true, () -> false, failure -> false);
    }

    void soak(List<String> clusters, Duration length, Roll roll) {
        await(clusters, length, "the soak to end at ", name -> {
            Soak soak = new Soak(
                    name, length, requireNonNull(roll.records().get(name)).unhealthy());
            return new Wait(soak::look, soak::interrupt);
        });
    }

    /** Returns once every wait has passed on a fresh reading. Time in which the fleet was not seen does not count. */
    private void await(List<String> clusters, Duration hold, String holding, Function<String, Wait> waits) {
        Map<String, Wait> all = new LinkedHashMap<>();
        clusters.forEach(name -> all.put(name, waits.apply(name)));
        Instant start = context.clock().instant();
        Set<String> held = new HashSet<>();
        try (FleetCache live = new FleetCache(context)) {
            boolean fresh = true;
            while (true) {
                boolean seen =
                        live.check(() -> clusters.stream().map(RollStore::ref).toList());
                FleetState state = live.now();
                boolean passed = true;
                for (Map.Entry<String, Wait> each : all.entrySet()) {
                    Observation observation = look(each.getValue(), state, seen, live);
                    if (observation instanceof Observation.Holding) {
                        held.add(each.getKey());
                    }
                    Instant limit = start.plus(timeout).plus(held.contains(each.getKey()) ? hold : Duration.ZERO);
                    passed &= judge(each.getKey(), observation, state.now(), limit, holding);
                }
                if (passed && fresh) {
                    return;
                }
                fresh = passed && live.resync();
                if (!fresh) {
                    live.awaitChange(Deadline.after(LONGEST_BETWEEN_LOOKS));
                    context.cancellation().sleep(SHORTEST_BETWEEN_LOOKS);
                }
            }
        }
    }

    private static Observation look(Wait wait, FleetState state, boolean seen, FleetCache live) {
        if (seen) {
            return wait.look().apply(state);
        }
        wait.interrupt().run();
        return new Observation.Lacking("the fleet cannot be watched"
                + live.whyStale().map(why -> ": " + why).orElse(""));
    }

    private boolean judge(String cluster, Observation observation, Instant now, Instant limit, String holding) {
        if (observation instanceof Observation.Failed failed) {
            throw new StepFailure(cluster, "cluster " + cluster + " did not stay healthy: " + failed.why());
        }
        if (observation instanceof Observation.Lacking lacking) {
            if (!timeout.isZero() && !now.isBefore(limit)) {
                throw new StepFailure(
                        cluster,
                        "timed out after " + Durations.format(timeout) + " on cluster " + cluster + ": "
                                + lacking.what());
            }
            progress.waits(cluster, "recovery: " + lacking.what());
        } else if (observation instanceof Observation.Holding hold) {
            progress.waits(cluster, holding + now.plus(hold.left()).truncatedTo(ChronoUnit.SECONDS));
        }
        return observation instanceof Observation.Passed;
    }
}
