package io.fedctl.patch.controller;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toMap;

import io.fedctl.api.FedctlException;
import io.fedctl.api.impact.Placement;
import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.report.Report;
import io.fedctl.api.report.RollLog;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.roll.Driver;
import io.fedctl.karmada.roll.EvictedPlacements;
import io.fedctl.karmada.roll.Roll;
import io.fedctl.karmada.roll.RollReconciler;
import io.fedctl.karmada.roll.RollRecord;
import io.fedctl.karmada.roll.RollSteps;
import io.fedctl.karmada.roll.RollSummary;
import io.fedctl.karmada.roll.Shift;
import io.fedctl.patch.move.RollNotification;
import io.fedctl.patch.run.Journal;
import io.fedctl.patch.run.Outcome;
import io.fedctl.patch.run.RunContext;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** One process's time as a roll's driver: it takes the lease, has the {@link Controller} take the steps, and records how that ended. */
final class RollSession {
    private record End(RollLog.Ending ending, String why) {}

    private final RunContext context;
    private final RollPlan plan;
    private final RollReports reports;
    private final Roll judged;
    private final ProbeMonitor monitor;
    private final LeaseAcquirer leases;
    private final Journal journal;
    private final List<Report.Step> earlierSteps;
    private final Driver driver;
    private final NotificationQueue notifications;
    private final Instant began;

    /** Each renewal of the lease reads it, on a thread of its own. */
    private volatile End end = new End(RollLog.Ending.RUNNING, "");

    RollSession(RollPlan plan, RollReports reports, Roll judged, ProbeMonitor monitor) {
        int term = judged.header().map(RollRecord.Header::term).orElse(0);
        this.context = reports.context();
        this.plan = plan;
        this.reports = reports;
        this.judged = judged;
        this.monitor = monitor;
        this.leases = new LeaseAcquirer(context, judged.reason());
        // A driver shares the run twice at most: when it begins, and when it ends.
        this.journal = Journal.continuing(
                context,
                reports.options().oversight().archive(),
                judged.header().map(RollRecord.Header::run).orElse(""),
                2 * term);
        this.earlierSteps =
                term == 0 ? List.of() : journal.earlier().map(Report::steps).orElse(List.of());
        this.driver = LeaseAcquirer.driver(
                reports.user(),
                new RollRecord.Header(
                        judged.reason(), journal.id(), term + 1, reports.user(), plan.selector(), reports.flags()),
                plan.names(),
                judged);
        this.notifications = new NotificationQueue(
                context, plan.options().notifier(), judged.reason(), journal.id(), reports.user());
        this.began = thisSecond();
    }

    Outcome drive(RollSteps steps) {
        CommandRunner commands = new CommandRunner(context, plan.callbacks(context));
        LeaseKeeper lease = acquire(steps, commands);
        RollLedger ledger = new RollLedger(
                context, driver, lease.writer(), judged, plan.options().events(), notifications);
        RollReconciler phase = new Shift(driver, steps, Set.of()).idle();
        RollSummary summary;
        try (lease) {
            try {
                begin(steps, lease, ledger);
                phase = new Controller(context, lease.writer(), ledger, commands, monitor).run(phase);
            } catch (FedctlException e) {
                phase = phase.stop(e, action -> {});
            }
            summary = summarise((RollReconciler.Ended) phase, lease, ledger);
            monitor.close();
            end = new End(endingOf(summary, lease), summary.whyUnfinished().orElse(""));
        }
        Outcome outcome = record(summary, ledger, lease.whyLost().isEmpty());
        notifications.end(
                end.ending() == RollLog.Ending.LOST
                        ? RollNotification.Type.FAILED
                        : RollNotification.Type.valueOf(end.ending().name()),
                end.ending() + (end.why().isEmpty() ? "" : ": " + end.why()));
        return outcome;
    }

    private LeaseKeeper acquire(RollSteps steps, CommandRunner commands) {
        try {
            return leases.acquire(
                    driver,
                    judged,
                    Driver.toClaim(judged, steps.members().keySet()),
                    cluster -> driver.note(cluster, session()),
                    commands::interrupt);
        } catch (FedctlException e) {
            journal.discard();
            throw e;
        }
    }

    private void begin(RollSteps steps, LeaseKeeper lease, RollLedger ledger) {
        if (steps.request().moves().evicts()) {
            EvictedPlacements.unnoted(judged).forEach(name -> recallEvictions(name, lease, ledger));
        }
        Roll claimed = leases.read();
        RollSummary begun = RollSummary.of(claimed, steps);
        Report report = reports.report(
                journal.id(),
                journal.started(),
                begun,
                begun.whole(journal.id(), false),
                details(begun.warnings(false), List.of(), ledger));
        journal.record(() -> report);
        journal.share(() -> report);
        notifications.add(
                RollNotification.Type.STARTED, Optional.empty(), reports.user() + " drives it, " + claimed.progress());
        ledger.start(claimed, steps);
    }

    /** The first release kept only in its history where the workloads of a step were before Karmada evicted them. */
    private void recallEvictions(String cluster, LeaseKeeper lease, Ledger ledger) {
        earlierSteps.stream()
                .filter(step -> step.clusters().contains(cluster))
                .map(step -> EvictedPlacements.asPredicted(step.impact()))
                .filter(not(Map::isEmpty))
                .findFirst()
                .ifPresentOrElse(
                        homes -> lease.writer().storeRecord(cluster, each -> driver.noteEvictions(each, homes)),
                        () -> ledger.warn("no history here says what Karmada evicted from cluster " + cluster
                                + ", so replicas that it divided among other clusters stay there"));
    }

    private RollSummary summarise(RollReconciler.Ended ended, LeaseKeeper lease, RollLedger ledger) {
        ended.failure().filter(RollReconciler.Failure::overtaken).ifPresent(failure -> lease.lose(failure.message()));
        Roll roll = ledger.roll();
        try {
            roll = lease.whyLost().isEmpty() ? leases.read() : roll;
        } catch (FedctlException unreachable) {
            // What this process last wrote has to do.
        }
        String where = RollSummary.of(roll, ended.shift().steps()).whereItStopped();
        Optional<RollReconciler.Failure> failure = ended.failure()
                .map(cause -> new RollReconciler.Failure(
                        cause.cluster(),
                        lease.whyLost()
                                .map(why -> "this process has lost the roll's lease, and writes nothing more: " + why)
                                .orElse((context.cancellation().isCancelled() ? "interrupted" : cause.message())
                                        + where),
                        cause.overtaken()));
        return new RollSummary(roll, ended.shift().steps(), ended.shift().rolled(), failure, ended.pause());
    }

    private RollLog.Ending endingOf(RollSummary summary, LeaseKeeper lease) {
        if (summary.whyUnfinished().isEmpty()) {
            return RollLog.Ending.FINISHED;
        } else if (summary.pause().isPresent()) {
            return RollLog.Ending.PAUSED;
        } else if (lease.whyLost().isPresent()) {
            return RollLog.Ending.LOST;
        }
        return context.cancellation().isCancelled() ? RollLog.Ending.INTERRUPTED : RollLog.Ending.FAILED;
    }

    /** The history gets what all the drivers did, and the caller what this one did. Both have the whole timeline. */
    private Outcome record(RollSummary summary, RollLedger ledger, boolean keptLease) {
        RollReports.Details details = details(
                Stream.concat(ledger.warnings().stream(), summary.warnings(false).stream())
                        .toList(),
                keptLease ? unsettled(ledger.moves(), summary.steps()) : ledger.moves(),
                ledger);
        Report whole =
                reports.report(journal.id(), journal.started(), summary, summary.whole(journal.id(), true), details);
        journal.record(() -> whole);
        if (keptLease) {
            journal.share(() -> whole);
        }
        return new Outcome(
                reports.report(journal.id(), journal.started(), summary, summary.done(), details),
                summary.clusters(true),
                journal.isRecorded(),
                summary.steps().refusal());
    }

    private RollReports.Details details(List<String> warnings, List<Report.Move> moves, RollLedger ledger) {
        List<Report.Step> taken = earlierSteps.stream()
                .filter(step -> step.number() <= judged.lastStep())
                .toList();
        return new RollReports.Details(warnings, moves, ledger.copies(), taken, Optional.of(session()));
    }

    /**
     * What has ended at home is no move any more: a duplicated workload that the scheduler has brought back by itself, or one that
     * an earlier driver had moved away.
     */
    private List<Report.Move> unsettled(List<Report.Move> moves, RollSteps steps) {
        Map<Workload.Id, Placement> homes = steps.all().stream()
                .filter(step -> step.number() <= judged.lastStep())
                .flatMap(step -> step.restore().predictions().stream())
                .collect(toMap(Prediction::workload, Prediction::finalPlacement, (first, second) -> first));
        try {
            Map<Workload.Id, Placement> now = moves.isEmpty()
                    ? Map.of()
                    : Binding.all(context.fleet()).collect(toMap(Binding::id, Binding::placed));
            return moves.stream()
                    .filter(move -> move.outcome() != Report.Move.Outcome.MOVED
                            || !homes.getOrDefault(move.workload(), move.before())
                                    .equals(now.get(move.workload())))
                    .toList();
        } catch (FedctlException unreachable) {
            return moves;
        }
    }

    private RollLog.Session session() {
        End now = end;
        return new RollLog.Session(
                driver.header().term(),
                reports.user(),
                began,
                thisSecond(),
                now.ending(),
                RollRecord.brief(now.why()),
                monitor.results());
    }

    private Instant thisSecond() {
        return context.clock().instant().truncatedTo(ChronoUnit.SECONDS);
    }
}
