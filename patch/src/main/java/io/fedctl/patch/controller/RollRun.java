package io.fedctl.patch.controller;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toMap;

import io.fedctl.api.FedctlException;
import io.fedctl.api.edit.Change;
import io.fedctl.api.gate.Refusal;
import io.fedctl.api.impact.Placement;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.platform.Karmada;
import io.fedctl.api.report.DryRun;
import io.fedctl.api.report.Report;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.text.Words;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.CachedLister;
import io.fedctl.karmada.move.Move;
import io.fedctl.karmada.move.Position;
import io.fedctl.karmada.roll.Driver;
import io.fedctl.karmada.roll.EvictedPlacements;
import io.fedctl.karmada.roll.Roll;
import io.fedctl.karmada.roll.RollPhase;
import io.fedctl.karmada.roll.RollReconciler;
import io.fedctl.karmada.roll.RollRecord;
import io.fedctl.karmada.roll.RollSteps;
import io.fedctl.karmada.roll.RollSummary;
import io.fedctl.karmada.roll.Shift;
import io.fedctl.patch.history.History;
import io.fedctl.patch.run.Found;
import io.fedctl.patch.run.Journal;
import io.fedctl.patch.run.MoveRules;
import io.fedctl.patch.run.Outcome;
import io.fedctl.patch.run.RunContext;
import io.fedctl.patch.run.RunOptions;
import io.fedctl.patch.write.PlannedWrite;
import io.fedctl.patch.write.WriteResult;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** One process's part in a roll: it judges every step, becomes the driver, and has the {@link Controller} take the steps. */
public final class RollRun {
    private final RunContext context;
    private final RunOptions options;
    private final RollPlan plan;
    private final LeaseAcquirer leases;
    private final String user;
    private final Instant started;

    private RollRun(RunContext context, RunOptions options, RollPlan plan) {
        this.context = context;
        this.options = options;
        this.plan = plan;
        this.leases = new LeaseAcquirer(context, options.reason());
        this.user = options.oversight().userOn(context.fleet());
        this.started = context.clock().instant();
    }

    /**
     * Rolls the selected clusters, and those that the same selector chose when the roll began. A roll that is unfinished goes on
     * with the options that it has stored.
     */
    public static Outcome execute(RunContext context, RunOptions options, RollPlan plan, List<Found> selected) {
        LeaseAcquirer leases = new LeaseAcquirer(context, options.reason());
        boolean live = options.dryRun() == DryRun.NONE;
        if (live && context.fleet().origin().offline()) {
            throw new FedctlException("a roll needs a server; on a saved fleet, add --dry-run to see its steps");
        }
        selected.stream().filter(found -> found.object() == null).findFirst().ifPresent(found -> {
            throw new FedctlException(found.error());
        });
        List<String> names = selected.stream().map(found -> found.ref().name()).toList();
        Roll first = leases.read();
        boolean unfinished = first.members(names, plan.selector()).stream().anyMatch(name -> first.phase(name) != RollPhase.DONE);
        Roll roll = live && unfinished && plan.lackOfCommands(first, options).isEmpty() ? leases.awaitNoDriver(first) : first;
        Optional<Refusal> lacking = plan.lackOfCommands(roll, options);
        StoredFlags inherited = StoredFlags.of(roll).notIn(plan.settings(options)).withoutIdleSkips(context.fleet());
        if (lacking.isEmpty() && !inherited.words().isEmpty()) {
            context.listener().status("going on with the flags that the roll has stored: " + Words.shell(inherited.words()));
        }
        StoredFlags.Settings settings = inherited.applyTo(plan.settings(options));
        MoveRules.check(settings.move());
        if (lacking.isEmpty()) {
            MoveRules.requireComplete(settings.move(), live);
        }
        return new RollRun(context, MoveRules.ofRoll(settings.run(), settings.move()), plan.with(settings))
                .execute(roll, roll.members(names, plan.selector()), lacking, StoredFlags.wordsOf(settings));
    }

    private Outcome execute(Roll roll, Collection<String> members, Optional<Refusal> lacking, List<String> flags) {
        boolean live = options.dryRun() == DryRun.NONE;
        RollSteps unjudged = RollSteps.of(plan.request(options), roll, members);
        if (unjudged.isFinished(roll)) {
            return outcome(RollSummary.of(roll, unjudged), false);
        }
        CachedLister fleet = new CachedLister(context.fleet());
        RollSteps steps = lacking.map(unjudged::refused).orElseGet(() -> unjudged.judgedAhead(context.fleet(), roll, live, started));
        if (steps.refusal().isPresent()) {
            return outcome(RollSummary.of(roll, steps), false);
        }
        Outcome planned = outcome(RollSummary.of(roll, steps), true);
        if (!live) {
            if (options.dryRun() == DryRun.SERVER) {
                askServer(roll, steps);
            }
            return planned;
        }
        Predicate<Report> confirmation = options.oversight().confirmation();
        if (confirmation != null && !confirmation.test(planned.report())) {
            return outcome(RollSummary.of(roll, steps.refused(new Refusal.Declined())), false);
        }
        if (!steps.request().moves().evicts()) {
            new Preflight(context).requireRights(
                    Move.Direction.DRAIN,
                    roll.cluster(members.iterator().next()),
                    Binding.all(fleet).filter(each -> !Collections.disjoint(each.whereabouts(), members)).toList());
        }
        try (ProbeMonitor monitor = ProbeMonitor.start(context, plan.options().move(), ProbeMonitor.Start.of(roll, members))) {
            return drive(roll, steps, flags, monitor);
        }
    }

    private Outcome drive(Roll judged, RollSteps steps, List<String> flags, ProbeMonitor monitor) {
        int term = judged.header().map(RollRecord.Header::term).orElse(0);
        // A driver shares the run twice at most: when it begins, and when it ends.
        Journal journal = Journal.continuing(context, options.oversight().archive(), judged.header().map(RollRecord.Header::run).orElse(""), 2 * term);
        Driver driver = LeaseAcquirer.driver(user, new RollRecord.Header(options.reason(), journal.id(), term + 1, user, plan.selector(), flags), judged);
        CommandRunner commands = new CommandRunner(context, plan::run);
        LeaseKeeper lease;
        try {
            lease = leases.acquire(driver, judged, Driver.toClaim(judged, steps.members().keySet()), commands::interrupt);
        } catch (FedctlException e) {
            journal.discard();
            throw e;
        }
        RollLedger ledger = new RollLedger(context, driver, lease.writer(), judged, plan.options().events());
        RollReconciler phase = new Shift(driver, steps, Set.of()).idle();
        RollSummary summary;
        try (lease) {
            try {
                recallEvictions(judged, steps, journal, cluster -> homes -> lease.writer().storeRecord(cluster, each -> driver.noteEvictions(each, homes)), ledger);
                Roll claimed = leases.read();
                RollSummary begun = RollSummary.of(claimed, steps);
                Report report = report(journal.id(), journal.started(), begun, begun.whole(journal.id(), false), begun.warnings(false), List.of());
                journal.record(() -> report);
                journal.share(() -> report);
                ledger.start(claimed, steps);
                phase = new Controller(context.telling(ledger), lease.writer(), ledger, commands, monitor).run(phase);
            } catch (FedctlException e) {
                phase = phase.stop(e, action -> {});
            }
            summary = summarise((RollReconciler.Ended) phase, lease, ledger);
        }
        monitor.close();
        List<String> warnings = Stream.concat(ledger.warnings().stream(), summary.warnings(false).stream()).distinct().toList();
        List<Report.Move> moves = lease.whyLost().isEmpty() ? unsettled(ledger.moves()) : ledger.moves();
        Report whole = report(journal.id(), journal.started(), summary, summary.whole(journal.id(), true), warnings, moves).withCopies(ledger.copies()).withProbes(monitor.results());
        journal.record(() -> whole);
        if (lease.whyLost().isEmpty()) {
            journal.share(() -> whole);
        }
        return new Outcome(report(journal.id(), journal.started(), summary, summary.done(), warnings, moves).withCopies(ledger.copies()).withProbes(monitor.results()), summary.clusters(true), journal.isRecorded(), summary.steps().refusal());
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
        return new RollSummary(roll, ended.shift().steps(), ended.shift().rolled(), ended.failure().map(failure -> new RollReconciler.Failure(
                failure.cluster(),
                lease.whyLost()
                        .map(why -> "this process has lost the roll's lease, and writes nothing more: " + why)
                        .orElse((context.cancellation().isCancelled() ? "interrupted" : failure.message()) + where),
                failure.overtaken())));
    }

    /** The first release kept only in its history where the workloads of a step were before Karmada evicted them. */
    private void recallEvictions(Roll roll, RollSteps steps, Journal journal, Function<String, Consumer<Map<String, Position>>> note, Ledger ledger) {
        for (String name : steps.request().moves().evicts() ? EvictedPlacements.unnoted(roll) : List.<String>of()) {
            journal.earlier().stream()
                    .flatMap(run -> run.steps().stream())
                    .filter(step -> step.clusters().contains(name))
                    .map(step -> EvictedPlacements.asPredicted(step.impact()))
                    .filter(not(Map::isEmpty))
                    .findFirst()
                    .ifPresentOrElse(
                            note.apply(name),
                            () -> ledger.warn("no history here says what Karmada evicted from cluster " + name + ", so replicas that it divided among other clusters stay there"));
        }
    }

    /** What the scheduler has brought home by itself, such as a duplicated workload, is no move any more. */
    private List<Report.Move> unsettled(List<Report.Move> moves) {
        try {
            Map<Workload.Id, Placement> now = moves.isEmpty() ? Map.of() : Binding.all(context.fleet()).collect(toMap(Binding::id, Binding::placed));
            return moves.stream().filter(move -> move.outcome() != Report.Move.Outcome.MOVED || !move.before().equals(now.get(move.workload()))).toList();
        } catch (FedctlException unreachable) {
            return moves;
        }
    }

    /** Has admission judge each cluster's taints. */
    private void askServer(Roll roll, RollSteps steps) {
        for (String name : steps.all().stream().flatMap(step -> step.clusters().stream()).toList()) {
            Change change = Karmada.CORDON.drain(steps.request().moves().attribution()).apply(roll.cluster(name));
            if (context.writer().forOneObject(true).write(PlannedWrite.of(new Ref(Cluster.TYPE, "", name), change)) instanceof WriteResult.GivenUp refused) {
                throw new FedctlException(refused.error());
            }
        }
    }

    /** That of a process which does not drive the roll. */
    private Outcome outcome(RollSummary summary, boolean planned) {
        return new Outcome(
                report(History.idAt(started), started, summary, planned ? summary.planned() : summary.done(), summary.warnings(planned), List.of()),
                summary.steps().refusal().isPresent() ? List.of() : summary.clusters(!planned),
                false,
                summary.steps().refusal());
    }

    private Report report(String id, Instant time, RollSummary summary, List<Report.Entry> entries, List<String> warnings, List<Report.Move> moves) {
        return new Report(
                id,
                time.truncatedTo(ChronoUnit.SECONDS),
                user,
                context.fleet().origin(),
                options.dryRun(),
                options.command(),
                options.reason(),
                entries,
                null,
                warnings.stream().distinct().toList(),
                summary.steps().refusal().map(Refusal::message).orElse(""),
                moves,
                null,
                options.terms(),
                summary.steps().all(), List.of(), List.of());
    }
}
