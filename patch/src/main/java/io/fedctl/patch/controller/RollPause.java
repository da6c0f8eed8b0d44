package io.fedctl.patch.controller;

import io.fedctl.api.FedctlException;
import io.fedctl.api.edit.Result;
import io.fedctl.api.report.DryRun;
import io.fedctl.api.report.Report;
import io.fedctl.api.resource.Resource;
import io.fedctl.karmada.roll.Roll;
import io.fedctl.karmada.roll.RollSummary;
import io.fedctl.karmada.roll.RollTimeline;
import io.fedctl.patch.history.History;
import io.fedctl.patch.run.Outcome;
import io.fedctl.patch.run.RunContext;
import io.fedctl.patch.run.RunOptions;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Asks a roll's driver, wherever it runs, to end after the step in hand. */
public final class RollPause {
    private RollPause() {}

    /** It does not wait for the driver. Asking twice is no error, and asking a roll that does not exist is one. */
    public static Outcome execute(RunContext context, RunOptions options) {
        Roll roll = new LeaseAcquirer(context, options.reason()).read();
        boolean live = options.dryRun() == DryRun.NONE;
        if (live && context.fleet().origin().offline()) {
            throw new FedctlException("a roll is paused on its server, not in a saved fleet");
        }
        if (roll.header().isEmpty()) {
            throw new FedctlException(roll.absence("pause"));
        }
        Instant now = context.clock().instant();
        if (roll.isDriven(now) && new RollTimeline(roll).latestSession().isEmpty()) {
            throw new FedctlException(roll.describe()
                    + " is driven by an earlier fedctl, which cannot pause; stop that process between two steps");
        }
        RollReports reports = RollReports.of(context, options, List.of());
        Resource cluster = roll.cluster(roll.unfinished().get(0));
        boolean asked = roll.pausedBy().isPresent();
        if (live && !asked) {
            context.writer().storeRecord(cluster, fresh -> roll.askingForPause(fresh, reports.user()));
        }
        Report report = reports.withoutSteps(
                History.idAt(now),
                List.of(RollSummary.entry(cluster, asked ? Result.UNCHANGED : Result.CONFIGURED, "")),
                roll.isDriven(now)
                        ? List.of()
                        : List.of("nobody drives the roll, which is " + roll.progress()
                                + "; the next fedctl roll goes on with it"));
        return new Outcome(report, List.of(), false, Optional.empty());
    }
}
