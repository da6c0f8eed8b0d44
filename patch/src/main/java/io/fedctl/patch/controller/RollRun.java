package io.fedctl.patch.controller;

import io.fedctl.api.FedctlException;
import io.fedctl.api.edit.Change;
import io.fedctl.api.gate.Refusal;
import io.fedctl.api.platform.Karmada;
import io.fedctl.api.report.DryRun;
import io.fedctl.api.report.Report;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.resource.Resource;
import io.fedctl.karmada.drain.Drain;
import io.fedctl.karmada.move.Move;
import io.fedctl.karmada.roll.Roll;
import io.fedctl.karmada.roll.RollPhase;
import io.fedctl.karmada.roll.RollRecord;
import io.fedctl.karmada.roll.RollSteps;
import io.fedctl.karmada.roll.RollSummary;
import io.fedctl.patch.move.MoveOptions;
import io.fedctl.patch.move.RollNotification;
import io.fedctl.patch.move.RollNotifier;
import io.fedctl.patch.run.Found;
import io.fedctl.patch.run.MoveRules;
import io.fedctl.patch.run.Outcome;
import io.fedctl.patch.run.RunContext;
import io.fedctl.patch.run.RunOptions;
import io.fedctl.patch.write.PlannedWrite;
import io.fedctl.patch.write.WriteResult;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Admits a roll: it settles the options, judges every step, and then hands a real one to a {@link RollSession}. */
public final class RollRun {
    private final RunContext context;
    private final RunOptions options;
    private final RollPlan plan;
    private final RollReports reports;
    private final Instant started;

    private RollRun(RunContext context, RollPlan plan, StoredFlags.Settings settings) {
        this.context = context;
        this.options = MoveRules.ofRoll(settings.run(), settings.move());
        this.plan = plan.with(settings);
        this.reports = RollReports.of(context, options, StoredFlags.wordsOf(settings));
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
        boolean unfinished =
                first.members(names, plan.selector()).stream().anyMatch(name -> first.phase(name) != RollPhase.DONE);
        Roll roll = live && unfinished && plan.lackOfCommands(first, options).isEmpty()
                ? leases.awaitNoDriver(first)
                : first;
        Optional<Refusal> lacking = plan.lackOfCommands(roll, options);
        StoredFlags.Settings settings = plan.inheriting(
                roll, options, context.fleet(), lacking.isEmpty() ? context.listener()::status : unsaid -> {});
        MoveRules.check(settings.move());
        if (lacking.isEmpty()) {
            plan.with(settings).requireComplete(live);
        }
        return new RollRun(context, plan, settings).execute(roll, roll.members(names, plan.selector()), lacking);
    }

    private Outcome execute(Roll roll, Collection<String> members, Optional<Refusal> lacking) {
        boolean live = options.dryRun() == DryRun.NONE;
        RollSteps unjudged = RollSteps.of(plan.request(options), roll, members);
        if (unjudged.isFinished(roll)) {
            return nothingDone(roll, unjudged);
        }
        RollSteps steps = lacking.map(unjudged::refused)
                .orElseGet(() -> unjudged.judgedAhead(context.fleet(), roll, live, started));
        if (steps.refusal().isPresent()) {
            String run = roll.header().map(RollRecord.Header::run).orElse("");
            Optional<RollNotifier> notifier = live ? plan.options().notifier() : Optional.empty();
            String why = steps.refusal().orElseThrow().message();
            new NotificationQueue(context, notifier, options.reason(), run, reports.user())
                    .end(RollNotification.Type.REFUSED, "refused: " + why);
            return nothingDone(roll, steps);
        }
        Outcome planned = reports.undriven(RollSummary.of(roll, steps), true, started);
        if (!live) {
            if (options.dryRun() == DryRun.SERVER) {
                askServer(roll, steps);
            }
            return planned;
        }
        Predicate<Report> confirmation = options.oversight().confirmation();
        if (confirmation != null && !confirmation.test(planned.report())) {
            return nothingDone(roll, steps.refused(new Refusal.Declined()));
        }
        Preflight preflight = new Preflight(context);
        if (!steps.request().moves().evicts()) {
            Resource first = roll.cluster(members.iterator().next());
            preflight.requireRights(Move.Direction.DRAIN, first, Drain.residents(context.fleet(), members));
        }
        MoveOptions move = plan.options().move();
        preflight.requireCopyRights(move, planned.report().steps().stream().map(Report.Step::impact));
        try (ProbeMonitor monitor = ProbeMonitor.start(context, move, ProbeMonitor.Start.of(roll, members))) {
            return new RollSession(plan, reports, roll, monitor).drive(steps);
        }
    }

    /** Has admission judge each cluster's taints. */
    private void askServer(Roll roll, RollSteps steps) {
        for (String name :
                steps.all().stream().flatMap(step -> step.clusters().stream()).toList()) {
            Change change =
                    Karmada.CORDON.drain(steps.request().moves().attribution()).apply(roll.cluster(name));
            if (context.writer().forOneObject(true).write(PlannedWrite.of(new Ref(Cluster.TYPE, "", name), change))
                    instanceof WriteResult.GivenUp refused) {
                throw new FedctlException(refused.error());
            }
        }
    }

    private Outcome nothingDone(Roll roll, RollSteps steps) {
        return reports.undriven(RollSummary.of(roll, steps), false, started);
    }
}
