package io.fedctl.patch.controller.roll;

import io.fedctl.api.FedctlException;
import io.fedctl.api.edit.Change;
import io.fedctl.api.edit.SharedCordons;
import io.fedctl.api.gate.Refusal;
import io.fedctl.api.gate.WaysOn;
import io.fedctl.api.platform.Karmada;
import io.fedctl.api.report.DryRun;
import io.fedctl.api.text.Words;
import io.fedctl.karmada.roll.Driver;
import io.fedctl.karmada.roll.Roll;
import io.fedctl.karmada.roll.RollPhase;
import io.fedctl.karmada.roll.RollRecord;
import io.fedctl.patch.move.ClusterTask;
import io.fedctl.patch.run.Found;
import io.fedctl.patch.run.MoveRules;
import io.fedctl.patch.run.Outcome;
import io.fedctl.patch.run.RunContext;
import io.fedctl.patch.run.RunOptions;
import io.fedctl.patch.write.ObjectWriter;
import io.fedctl.patch.write.PlannedWrite;
import io.fedctl.patch.write.WriteResult;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;

/** One process's part in a roll: judge every step, become the driver, and take the steps until all are done or one fails. */
public final class RollRun {
    private final RunContext context;
    private final RunOptions options;
    private final RollPlan plan;
    private final RollStore store;
    private final List<String> flags;

    private RollRun(RunContext context, RollPlan given, StoredFlags.Settings settings) {
        MoveRules.check(settings.move());
        this.context = context;
        this.options = MoveRules.ofRoll(settings.run(), settings.move());
        this.plan = given.with(settings);
        this.store = new RollStore(context, options.reason());
        this.flags = StoredFlags.wordsOf(settings);
    }

    /**
     * Rolls the selected clusters, and those that the same selector chose when the roll began. A roll that is unfinished goes on
     * with the options that it has stored.
     */
    public static Outcome execute(RunContext context, RunOptions options, RollPlan plan, List<Found> selected) {
        RollStore store = new RollStore(context, options.reason());
        boolean live = options.dryRun() == DryRun.NONE;
        if (live && context.fleet().origin().offline()) {
            throw new FedctlException("a roll needs a server; on a saved fleet, add --dry-run to see its steps");
        }
        selected.stream().filter(found -> found.object() == null).findFirst().ifPresent(found -> {
            throw new FedctlException(found.error());
        });
        List<String> names = selected.stream().map(found -> found.ref().name()).toList();
        Roll roll = store.read();
        NavigableSet<String> members = roll.members(names, plan.selector());
        if (live
                && !isFinished(roll, members)
                && lackOfCommands(roll, options, plan).isEmpty()) {
            roll = store.awaitNoDriver(roll);
            members = roll.members(names, plan.selector());
        }
        Optional<Refusal> lacking = lackOfCommands(roll, options, plan);
        StoredFlags.Settings given = plan.settings(options);
        StoredFlags inherited = StoredFlags.of(roll).notIn(given).withoutIdleSkips(context.fleet());
        if (lacking.isEmpty() && !inherited.words().isEmpty()) {
            context.listener()
                    .status("going on with the flags that the roll has stored: " + Words.shell(inherited.words()));
        }
        return new RollRun(context, plan, inherited.applyTo(given)).execute(roll, members, lacking);
    }

    private static Optional<Refusal> lackOfCommands(Roll roll, RunOptions options, RollPlan plan) {
        List<String> missing = new ArrayList<>(StoredFlags.of(roll).commandsMissingFrom(plan.settings(options)));
        if (options.dryRun() == DryRun.NONE && plan.command().equals(ClusterTask.MISSING)) {
            if (roll.header().isEmpty()) {
                throw new FedctlException(
                        "a roll needs the command that maintains a cluster, after two dashes: fedctl roll ... -- ./upgrade.sh");
            }
            missing.add("a COMMAND after two dashes");
        }
        return missing.isEmpty()
                ? Optional.empty()
                : Optional.of(new Refusal.OfSteps(
                        roll.describe() + " was begun with " + String.join(" and ", missing)
                                + "; commands are never stored, so give " + (missing.size() == 1 ? "it" : "them")
                                + " again",
                        List.of(),
                        0,
                        WaysOn.NONE));
    }

    private Outcome execute(Roll roll, NavigableSet<String> members, Optional<Refusal> lacking) {
        boolean live = options.dryRun() == DryRun.NONE;
        RollReport report = new RollReport(context, options, roll, members);
        if (isFinished(roll, members)) {
            return new Outcome(report.asDone(), report.finished(), false, report.refusal());
        }
        StepChooser steps = new StepChooser(context, plan, plan.rules(options), report, members);
        Optional<Refusal> refusal =
                lacking.or(() -> steps.judgeAhead(roll, live)).or(() -> live ? declined(report) : Optional.empty());
        if (refusal.isPresent()) {
            report.refuse(refusal.get());
            return new Outcome(report.asDone(), List.of(), false, report.refusal());
        }
        if (live) {
            return drive(roll, members, steps, report);
        }
        if (options.dryRun() == DryRun.SERVER) {
            askServer(roll, report);
        }
        return new Outcome(
                report.asPlanned(), members.stream().map(roll::cluster).toList(), false, report.refusal());
    }

    private Outcome drive(Roll roll, NavigableSet<String> members, StepChooser steps, RollReport report) {
        RollJournal journal = new RollJournal(context, options, roll.header());
        report.keptIn(journal);
        Driver driver = LeaseAcquirer.driver(
                report.user(),
                new RollRecord.Header(
                        options.reason(),
                        journal.id(),
                        roll.header().map(RollRecord.Header::term).orElse(0) + 1,
                        report.user(),
                        plan.selector(),
                        flags),
                roll);
        RollProgress progress = new RollProgress(context, plan.options().events());
        HeldLease lease;
        try {
            lease = LeaseAcquirer.take(store, driver, roll, Driver.toClaim(roll, members));
        } catch (FedctlException e) {
            journal.discard();
            throw e;
        }
        try (lease) {
            RunContext guarded = lease.guarding(progress);
            try {
                StepWork work = new StepWork(guarded, options, plan, driver, progress, report);
                work.recallEvictions(roll, journal::earlier);
                report.saw(store.read());
                journal.store(report.asWhole(false), true);
                progress.start(report.roll(), members, report.steps());
                takeSteps(guarded, driver, steps, work, report, progress);
            } catch (FedctlException e) {
                if (e instanceof Driver.LostException && !(e instanceof Driver.ReplacedException)) {
                    lease.lose(e.getMessage());
                }
                stop(e, lease.whyLost(), report);
            }
        }
        journal.store(report.asWhole(true), lease.whyLost().isEmpty());
        return new Outcome(report.asDone(), report.finished(), journal.isRecorded(), report.refusal());
    }

    private void takeSteps(
            RunContext guarded,
            Driver driver,
            StepChooser steps,
            StepWork work,
            RollReport report,
            RollProgress progress) {
        while (true) {
            guarded.cancellation().check();
            Roll roll = store.read();
            roll.unfinished().forEach(name -> driver.own(roll.cluster(name)));
            report.saw(roll);
            Optional<Roll.Work> due = roll.work();
            if (due.isPresent()) {
                work.perform(due.get(), roll);
            } else if (steps.hasMore(roll)) {
                steps.beginNext(roll, work, progress, guarded.cancellation());
            } else {
                // These are no longer selected. The last write may remove the lease, which is on the first.
                roll.unfinished().stream()
                        .sorted(Comparator.reverseOrder())
                        .forEach(name -> new RollStore(guarded, options.reason()).update(name, driver::forget));
                return;
            }
        }
    }

    private void stop(FedctlException cause, Optional<String> lost, RollReport report) {
        String cluster = cause instanceof StepFailure failure ? failure.cluster() : "";
        if (lost.isPresent()) {
            report.fail(new StepFailure(
                    cluster, "this process has lost the roll's lease, and writes nothing more: " + lost.get()));
            return;
        }
        try {
            report.saw(store.read());
        } catch (FedctlException unreachable) {
            // The last reading has to do.
        }
        Roll roll = report.roll();
        List<String> closed = roll.where(RollPhase::isUnderWay).stream()
                .filter(name -> Karmada.CORDON.isOn(roll.cluster(name)))
                .toList();
        report.fail(new StepFailure(
                cluster,
                (context.cancellation().isCancelled() ? "interrupted" : cause.getMessage())
                        + ". The roll stopped" + (roll.header().isPresent() ? " " + roll.progress() : "")
                        + (closed.isEmpty()
                                ? ""
                                : "; " + Words.some(closed) + (closed.size() == 1 ? " stays" : " stay")
                                        + " out of service")));
    }

    private Optional<Refusal> declined(RollReport report) {
        return Optional.ofNullable(options.oversight().confirmation())
                .filter(user -> !user.test(report.asPlanned()))
                .map(user -> new Refusal.Declined());
    }

    /** Has admission judge each cluster's taints. */
    private void askServer(Roll roll, RollReport report) {
        for (String name : report.steps().stream()
                .flatMap(step -> step.clusters().stream())
                .toList()) {
            Change change =
                    Karmada.CORDON.drain(SharedCordons.ofRoll(plan.stamp())).apply(roll.cluster(name));
            if (new ObjectWriter(context, true).write(PlannedWrite.of(RollStore.ref(name), change))
                    instanceof WriteResult.GivenUp refused) {
                throw new FedctlException(refused.error());
            }
        }
    }

    private static boolean isFinished(Roll roll, Collection<String> members) {
        return members.stream().allMatch(name -> roll.phase(name) == RollPhase.DONE);
    }
}
