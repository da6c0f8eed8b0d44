package io.fedctl.patch.controller;

import io.fedctl.api.FedctlException;
import io.fedctl.api.report.DryRun;
import io.fedctl.api.report.Report;
import io.fedctl.karmada.roll.AbortedRoll;
import io.fedctl.karmada.roll.Driver;
import io.fedctl.karmada.roll.Roll;
import io.fedctl.patch.history.History;
import io.fedctl.patch.run.Journal;
import io.fedctl.patch.run.Outcome;
import io.fedctl.patch.run.RunContext;
import io.fedctl.patch.run.RunOptions;
import java.util.List;
import java.util.Optional;

/** Forgets an unfinished roll, and says how to restore what it leaves drained. */
public final class RollAbort {
    private RollAbort() {}

    /** Fails while the roll has a live driver. Aborting twice is no error. */
    public static Outcome execute(RunContext context, RunOptions options) {
        LeaseAcquirer leases = new LeaseAcquirer(context, options.reason());
        Roll first = leases.read();
        boolean live = options.dryRun() == DryRun.NONE;
        if (live && context.fleet().origin().offline()) {
            throw new FedctlException("a roll is aborted on its server, not in a saved fleet");
        }
        Roll roll = live && !first.unfinished().isEmpty() ? leases.awaitNoDriver(first) : first;
        AbortedRoll aborted = new AbortedRoll(roll);
        RollReports reports = RollReports.of(context, options, List.of());
        Optional<Journal> journal = roll.header().filter(header -> live).map(header -> {
            Driver driver = LeaseAcquirer.driver(reports.user(), header, List.of(), roll);
            LeaseKeeper lease = leases.acquire(driver, roll, aborted.clusters(), cluster -> cluster, () -> {});
            try (lease) {
                aborted.inOrderOfForgetting().forEach(name -> context.writer().storeRecord(name, driver::forget));
            }
            return Journal.continuing(context, options.oversight().archive(), "", 0);
        });
        String id = journal.map(Journal::id).orElse(History.idAt(context.clock().instant()));
        Report report = reports.withoutSteps(id, aborted.entries(), aborted.warnings());
        journal.ifPresent(each -> {
            each.record(() -> report);
            each.share(() -> report);
        });
        return new Outcome(
                report, List.of(), journal.filter(Journal::isRecorded).isPresent(), Optional.empty());
    }
}
