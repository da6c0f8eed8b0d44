package io.fedctl.patch.controller.roll;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.MissingNode;
import io.fedctl.api.FedctlException;
import io.fedctl.api.edit.Result;
import io.fedctl.api.edit.Transition;
import io.fedctl.api.platform.Karmada;
import io.fedctl.api.report.DryRun;
import io.fedctl.api.report.Report;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Words;
import io.fedctl.karmada.roll.Cordons;
import io.fedctl.karmada.roll.Driver;
import io.fedctl.karmada.roll.Roll;
import io.fedctl.karmada.roll.RollPhase;
import io.fedctl.karmada.roll.RollRecord;
import io.fedctl.patch.history.History;
import io.fedctl.patch.run.Outcome;
import io.fedctl.patch.run.RunContext;
import io.fedctl.patch.run.RunOptions;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Forgets an unfinished roll, and says how to restore what it leaves drained. */
public final class RollAbort {
    private final RunContext context;
    private final RunOptions options;
    private final RollStore store;

    public RollAbort(RunContext context, RunOptions options) {
        this.context = context;
        this.options = options;
        this.store = new RollStore(context, options.reason());
    }

    /** Fails while the roll has a live driver. Aborting twice is no error. */
    public Outcome execute() {
        Roll first = store.read();
        boolean live = options.dryRun() == DryRun.NONE;
        if (live && context.fleet().origin().offline()) {
            throw new FedctlException("a roll is aborted on its server, not in a saved fleet");
        }
        Roll roll = live && !first.unfinished().isEmpty() ? store.awaitNoDriver(first) : first;
        Optional<RollRecord.Header> header = roll.header();
        List<String> clusters = roll.records().keySet().stream()
                .filter(name -> header.map(RollRecord.Header::run)
                                .equals(Optional.of(
                                        requireNonNull(roll.records().get(name))
                                                .header()
                                                .run()))
                        || roll.unfinished().contains(name))
                .toList();
        String user =
                options.oversight().userOn(context.fleet());
        if (live && header.isPresent()) {
            forget(roll, clusters, LeaseAcquirer.driver(user, header.get(), roll));
        }
        Optional<RollJournal> journal = Optional.of(context)
                .filter(unused -> live && header.isPresent())
                .map(each -> new RollJournal(each, options, Optional.empty()));
        Instant now = context.clock().instant();
        Report report = new Report(
                journal.map(RollJournal::id).orElse(History.idAt(now)),
                now.truncatedTo(ChronoUnit.SECONDS),
                user,
                context.fleet().origin(),
                options.dryRun(),
                options.command(),
                options.reason(),
                clusters.stream()
                        .map(name -> new Report.Entry(
                                RollStore.ref(name),
                                roll.cluster(name).uid(),
                                Result.CONFIGURED,
                                Transition.NONE,
                                MissingNode.getInstance(),
                                ""))
                        .toList(),
                null,
                Stream.concat(
                                (header.isPresent() ? advice(roll, clusters) : List.of(noSuchRoll(roll))).stream(),
                                roll.fleet().values().stream()
                                        .flatMap(cluster -> RollRecord.whyUnreadable(cluster).stream()))
                        .toList(),
                "");
        journal.ifPresent(each -> each.store(report, true));
        return new Outcome(
                report, List.of(), journal.filter(RollJournal::isRecorded).isPresent(), Optional.empty()); }

/** The clusters that are under way go last, so that an abort that is cut off can still name them. */
    private void forget(Roll roll, List<String> clusters, Driver driver) {
        HeldLease lease = LeaseAcquirer.take(store, driver, roll, clusters);
        try (lease) {
            clusters.stream()
                    .sorted(comparing((String name) -> roll.phase(name).isUnderWay())
                            .thenComparing(name -> roll.phase(name) != RollPhase.DONE))
                    .forEach(name -> store.update(name, driver::forget));
        }
    }

    private static List<String> advice(Roll roll, List<String> clusters) {
        List<String> own = new ArrayList<>();
        List<String> midway = new ArrayList<>();
        List<String> advice = new ArrayList<>();
        for (String name : clusters) {
            Resource cluster = roll.cluster(name);
            Optional<String> colleagues = Cordons.colleagues(cluster, roll.reason());
            if (colleagues.isPresent() && roll.phase(name) != RollPhase.PENDING) {
                advice.add("cluster " + name + " stays cordoned, because " + colleagues.get()
                        + " has cordoned it. Once they are done, run: fedctl restore " + Words.shell(List.of(name)));
            } else if (roll.phase(name).isUnderWay()
                    && (Karmada.CORDON.isOn(cluster) || roll.phase(name) != RollPhase.SOAKING)) {
                own.add(name);
                if (roll.phase(name) == RollPhase.DRAINING || roll.phase(name) == RollPhase.RESTORING) {
                    midway.add(name);
                }
            }
        }
        if (!own.isEmpty()) {
            advice.add("the roll leaves " + String.join(", ", own)
                    + (midway.isEmpty()
                            ? " drained"
                            : " unfinished, and workloads may still run on " + String.join(", ", midway))
                    + ". To bring the workloads home, run: fedctl restore " + Words.shell(own));
        }
        return advice;
    }

    private static String noSuchRoll(Roll roll) {
        List<String> others = Roll.unfinished(roll.fleet().values()).stream()
                .map(Roll::describe)
                .toList();
        return "no roll " + Words.quote(roll.reason()) + " is unfinished, so there is nothing to abort"
                + (others.isEmpty() ? "" : "; there is " + Words.some(others));
    }
}
