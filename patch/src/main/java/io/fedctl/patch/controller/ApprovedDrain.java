package io.fedctl.patch.controller;

import io.fedctl.api.FedctlException;
import io.fedctl.api.edit.State;
import io.fedctl.api.edit.TaintAttribution;
import io.fedctl.api.edit.Transition;
import io.fedctl.api.impact.Accepted;
import io.fedctl.api.impact.Impact;
import io.fedctl.api.report.Approvals;
import io.fedctl.api.report.RecordedOptions;
import io.fedctl.api.report.Report;
import io.fedctl.api.resource.Cluster;
import io.fedctl.karmada.drain.Drain;
import io.fedctl.patch.move.MoveOptions;
import io.fedctl.patch.run.MoveRules;
import io.fedctl.patch.run.Outcome;
import io.fedctl.patch.run.Replays;
import io.fedctl.patch.run.RunContext;
import io.fedctl.patch.run.RunOptions;
import io.fedctl.patch.run.Task;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A drain that a dry run's Report approves. The Report names the clusters, and brings its reason, its time to live and its terms. */
public final class ApprovedDrain {
    private final Report report;
    private final Report.Approval approval;
    private final MoveOptions move;

    public ApprovedDrain(Report report, MoveOptions given) {
        if (!Approvals.isOfDrain(report)) {
            throw new FedctlException("this is not the Report of a drain; make one with the dryRun() of a drain");
        }
        this.report = report;
        this.approval = Approvals.of(report, false);
        this.move = given.asApproved(approval.options());
        MoveRules.check(move);
    }

    public Outcome execute(RunContext context, RunOptions options, TaintAttribution given, Consumer<Impact> preview) {
        String reason = options.reason().isEmpty() ? report.reason() : options.reason();
        TaintAttribution stamp = new TaintAttribution(
                given.by(), given.at(), reason, given.ttl() == null ? approvedTtl() : given.ttl(), "");
        Accepted accept = Accepted.of(Stream.of(options.terms(), approval.options())
                .flatMap(terms -> terms.accept().words().stream())
                .toList());

        List<Task> tasks = Replays.apply(context.fleet(), withoutNotes(report), stamp, options.parallel()).stream()
                .map(replay -> new Task(
                        replay.found(),
                        object -> Drain.edit(stamp)
                                .apply(replay.edit().apply(object).before())))
                .toList();
        return ClusterRun.drain(
                context,
                options.withOversight(options.oversight().boundTo(approval))
                        .withReason(reason)
                        .withTerms(RecordedOptions.accepting(accept)),
                move,
                stamp,
                tasks,
                preview);
    }

    private @Nullable Duration approvedTtl() {
        return report.changes().stream()
                .flatMap(entry -> entry.transition().after().notes().on(Cluster.DRAIN).stream())
                .flatMap(note -> Stream.ofNullable(note.ttl()))
                .findFirst()
                .orElse(null);
    }

    /** The drain notes its taints step by step, so only the taints themselves are held against the report. */
    private static Report withoutNotes(Report report) {
        UnaryOperator<State> bare = state -> new State(state.taints(), state.labels(), Map.of(), null, null);
        List<Report.Entry> changes = report.changes().stream()
                .map(entry -> new Report.Entry(
                        entry.ref(),
                        entry.uid(),
                        entry.result(),
                        new Transition(
                                bare.apply(entry.transition().before()),
                                bare.apply(entry.transition().after())),
                        entry.patch(),
                        entry.error()))
                .toList();
        return report.outline(changes);
    }
}
