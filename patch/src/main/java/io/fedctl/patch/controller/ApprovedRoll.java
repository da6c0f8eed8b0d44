package io.fedctl.patch.controller;

import static java.util.Objects.requireNonNull;

import io.fedctl.api.FedctlException;
import io.fedctl.api.edit.TaintAttribution;
import io.fedctl.api.report.Approvals;
import io.fedctl.api.report.Report;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Resource;
import io.fedctl.karmada.roll.ApprovedSteps;
import io.fedctl.patch.move.ClusterTask;
import io.fedctl.patch.move.RollOptions;
import io.fedctl.patch.run.Found;
import io.fedctl.patch.run.Lookup;
import io.fedctl.patch.run.Outcome;
import io.fedctl.patch.run.Replays;
import io.fedctl.patch.run.RunContext;
import io.fedctl.patch.run.RunOptions;
import io.fedctl.patch.run.Selection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A roll that a dry run's Report approves. The Report brings its clusters, its steps, its reason and its options, but no command. */
public final class ApprovedRoll {
    private static final String HOW = "make one with: fedctl roll ... --dry-run -o report";

    private final Report report;
    private final StoredFlags flags;

    public ApprovedRoll(Report report) {
        if (report.roll() == null) {
            throw new FedctlException((report.steps().isEmpty()
                            ? "this is not the Report of a roll; "
                            : "this Report is from an earlier fedctl, which did not record all of a roll's options; ")
                    + HOW);
        }
        if (report.isReal() || !report.succeeded() || report.steps().isEmpty()) {
            throw new FedctlException("this Report is of a roll that "
                    + (report.isReal() ? "was run" : report.succeeded() ? "has no steps" : "would be refused")
                    + ", so it approves nothing; " + HOW);
        }
        this.report = report;
        this.flags = StoredFlags.of(report.roll());
    }

    public Outcome execute(
            RunContext context, RunOptions given, RollOptions roll, ClusterTask command, TaintAttribution stamp) {
        Replays.requireServerOf(report, context.fleet().origin());
        RunOptions options = given.withOversight(given.oversight().boundTo(Approvals.of(report, false)))
                .withReason(given.reason().isEmpty() ? report.reason() : given.reason());
        Selection selection = Selection.named(Cluster.TYPE, steps(options).clusters());
        List<Found> selected = Lookup.read(context.fleet(), selection, options.parallel());
        selected.stream().flatMap(found -> Stream.ofNullable(found.object())).forEach(this::requireSame);
        RollPlan plan = new RollPlan(roll, command, stamp, selection, Optional.of(this));
        flags.requireSameAs(plan.settings(options));
        return RollRun.execute(context, options, plan, selected);
    }

    StoredFlags flags() {
        return flags;
    }

    ApprovedSteps steps(RunOptions options) {
        return new ApprovedSteps(
                report.steps(), requireNonNull(options.oversight().approval()).acceptNewImpact());
    }

    private void requireSame(Resource cluster) {
        if (report.changes().stream()
                .anyMatch(entry -> entry.ref().name().equals(cluster.name())
                        && !entry.uid().isEmpty()
                        && !entry.uid().equals(cluster.uid()))) {
            throw new FedctlException(
                    cluster + " was replaced by another Cluster of that name; have the roll approved again");
        }
    }
}
