package io.fedctl.patch.controller;

import static java.util.Comparator.comparing;
import static java.util.function.Predicate.not;

import io.fedctl.api.FedctlException;
import io.fedctl.api.report.ProbeResult;
import io.fedctl.api.resource.Resource;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.model.KarmadaVersion;
import io.fedctl.karmada.model.MemberCluster;
import io.fedctl.karmada.move.Handover;
import io.fedctl.karmada.move.Move;
import io.fedctl.karmada.move.OperationRecord;
import io.fedctl.karmada.reconcile.Action;
import io.fedctl.karmada.reconcile.Notice;
import io.fedctl.karmada.reconcile.Plan;
import io.fedctl.karmada.roll.Roll;
import io.fedctl.kube.CancelledException;
import io.fedctl.patch.Cancellation;
import io.fedctl.patch.concurrent.TaskScheduler;
import io.fedctl.patch.move.MoveOptions;
import io.fedctl.patch.move.TrafficProbe;
import io.fedctl.patch.run.RunContext;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Asks a run's probes five times a second, and raises the alarm when too many have failed in one cluster's turn. */
final class ProbeMonitor implements AutoCloseable {
    private static final Duration PERIOD = Duration.ofMillis(200);

    /** What a run finds, which says what a failure at its start means. */
    enum Start {
        /** The run does not begin. */
        FRESH,
        /** It goes on, since it may have a pause to end or moves to take back. */
        RESUMING,
        /** A cluster is down, or an unfinished run is reversed. Failures stop nothing until the probe has recovered. */
        REPAIRING;

        static Start of(List<Resource> clusters, Move.Direction direction) {
            List<Move.Direction> unfinished = clusters.stream()
                    .flatMap(cluster -> OperationRecord.of(cluster).stream())
                    .filter(not(OperationRecord::done))
                    .map(OperationRecord::operation)
                    .toList();
            if (isAnyDown(clusters) || !unfinished.stream().allMatch(direction::equals)) {
                return REPAIRING;
            }
            return unfinished.isEmpty() ? FRESH : RESUMING;
        }

        static Start of(Roll roll, Collection<String> members) {
            List<Resource> clusters = roll.clusters(members);
            return roll.header().isPresent() && !isAnyDown(clusters) ? RESUMING : of(clusters, Move.Direction.DRAIN);
        }

        private static boolean isAnyDown(List<Resource> clusters) {
            return !clusters.stream().allMatch(cluster -> new MemberCluster(cluster, KarmadaVersion.ASSUMED).isReady());
        }
    }

    private final RunContext context;
    private final List<ProbeSeries> series;
    private final int maxFailed;
    private final Cancellation closed = new Cancellation();
    private final PauseLog pauses = new PauseLog();
    private Optional<TaskScheduler.Job> ticker = Optional.empty();
    private Optional<Cause> alarm = Optional.empty();
    private Instant turnBegan = Instant.MIN;

    /** A run that finds a workload stopped hears of that only when it first looks at the moves. */
    private boolean knowsPauses;

    private ProbeMonitor(RunContext context, MoveOptions options, Start start) {
        this.context = context;
        this.series = options.probes().stream()
                .map(probe -> new ProbeSeries(probe, context, start == Start.REPAIRING))
                .toList();
        this.maxFailed = options.maxFailedProbes();
    }

    /** One without probes. */
    static ProbeMonitor none(RunContext context) {
        return new ProbeMonitor(context, MoveOptions.DEFAULTS, Start.FRESH);
    }

    /** Begins to ask. It throws if a fresh run's first request fails. */
    static ProbeMonitor start(RunContext context, MoveOptions options, Start start) {
        ProbeMonitor monitor = new ProbeMonitor(context, options, start);
        monitor.series.forEach(ProbeSeries::send);
        if (start == Start.FRESH) {
            monitor.series.forEach(ProbeSeries::awaitAnswers);
            monitor.failures().findFirst().ifPresent(failure -> {
                throw new FedctlException(new Cause.ProbeFailsAtStart(failure.probe(), failure.why()).text());
            });
        }
        if (!monitor.series.isEmpty()) {
            monitor.ticker = Optional.of(context.scheduler().start("probes", monitor::askUntilClosed));
        }
        return monitor;
    }

    /** Takes the turns and the data pauses from a plan. One that waits without a word of moves has none. */
    void observe(Plan<?> plan) {
        knowsPauses |= plan.pause() != Plan.Pause.NONE
                && plan.actions(Action.Relist.class).isEmpty();
        for (Notice notice : plan.notices()) {
            if (notice instanceof Notice.Paused paused) {
                pauses.add(paused.copy());
            } else if (notice instanceof Notice.TurnBegan) {
                turnBegan = context.clock().instant();
            } else if (notice instanceof Handover.Progress) {
                knowsPauses = true;
            }
        }
    }

    /** Why the run has to stop. Once there is a cause, it stays. */
    Optional<Cause> alarm() {
        if (alarm.isEmpty() && knowsPauses) {
            List<ProbeSeries.Failure> counted = failures()
                    .filter(failure ->
                            !failure.expected() && !failure.ended().isBefore(turnBegan) && !isInPause(failure))
                    .toList();
            alarm = counted.stream()
                    .max(comparing(ProbeSeries.Failure::ended))
                    .filter(last -> counted.size() > maxFailed)
                    .map(last -> new Cause.ProbesFailed(maxFailed, last.probe(), last.why()));
        }
        return alarm;
    }

    List<ProbeResult> results() {
        return series.stream()
                .map(each -> each.result(this::isInPause, maxFailed))
                .toList();
    }

    /** Waits for the last answers, since a request that hangs has failed too. */
    @Override
    public void close() {
        closed.cancel();
        if (ticker.filter(job -> job.await(TrafficProbe.TIMEOUT)).isPresent()) {
            series.forEach(ProbeSeries::awaitAnswers);
        }
    }

    private void askUntilClosed() {
        try {
            while (!context.cancellation().isCancelled()) {
                context.scheduler().sleep(PERIOD, closed);
                series.forEach(ProbeSeries::send);
            }
        } catch (CancelledException expected) {
            // The run has ended.
        }
    }

    private Stream<ProbeSeries.Failure> failures() {
        return series.stream().flatMap(each -> each.failures().stream());
    }

    private boolean isInPause(ProbeSeries.Failure failure) {
        return pauses.copies().stream()
                .anyMatch(pause -> !failure.ended().isBefore(pause.stopped())
                        && (pause.resumed() == null || !failure.sent().isAfter(pause.resumed())));
    }
}
