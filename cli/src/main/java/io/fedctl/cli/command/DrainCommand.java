package io.fedctl.cli.command;

import io.fedctl.api.FedctlException;
import io.fedctl.api.edit.Stamp;
import io.fedctl.api.edit.State;
import io.fedctl.api.edit.Transition;
import io.fedctl.api.impact.Accepted;
import io.fedctl.api.internal.karmada.model.MemberCluster;
import io.fedctl.api.report.Report;
import io.fedctl.api.report.ReportJson;
import io.fedctl.api.report.Terms;
import io.fedctl.api.resource.Cluster;
import io.fedctl.cli.internal.args.ApprovalFlags;
import io.fedctl.cli.internal.args.DrainFlags;
import io.fedctl.patch.internal.migration.DrainPlan;
import io.fedctl.patch.internal.migration.DrainRun;
import io.fedctl.patch.move.MoveOptions;
import io.fedctl.patch.run.Drain;
import io.fedctl.patch.run.Replays;
import io.fedctl.patch.run.RunOptions;
import io.fedctl.patch.run.Selection;
import io.fedctl.patch.run.Task;
import io.fedctl.patch.run.internal.MoveRules;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "drain",
        header = "Move the workloads off Karmada clusters without downtime.",
        customSynopsis = {"  fedctl drain (NAME... | --all | -l LABELS) [FLAG...]", "  fedctl drain -f REPORT [FLAG...]"
        },
        description =
                "Refuses, with exit status 3, if draining the whole selection would strand a workload, delete data or"
                        + " replace fewer replicas than run. Otherwise it cordons every"
                        + " cluster and hands their workloads over, deleting each old copy only once its replacement is ready. An empty cluster"
                        + " gets the taint fedctl.io/drain:NoExecute. Run it again to go on after an interruption; uncordon takes back what is"
                        + " in flight, and restore brings everything home.",
        footer = {
            "  fedctl drain bar --dry-run --impact",
            "  fedctl drain -l env=staging --max-unavailable 2 --timeout 30m",
            "  fedctl drain -f approved.json"
        })
final class DrainCommand extends NamesCommand {
    @Mixin
    final DrainFlags drainFlags = new DrainFlags();

    @Mixin
    final ApprovalFlags approvalFlags = new ApprovalFlags();

    @Option(
            names = "--permanent",
            order = 16,
            description = "Retire the clusters: keep no way home, and fail while anything is left there.")
    boolean permanent;

    @Option(
            names = {"-f", "--filename"},
            order = 8,
            paramLabel = "REPORT",
            description = "Carry out the drain that this dry run's report approves.")
    @Nullable
    String file;

    /** Those of the Report that is carried out, which the flags add to. */
    private Terms approvedTerms = Terms.NONE;

    private MoveOptions move = MoveOptions.DEFAULTS;

    @Override
    Work prepare(Invocation invocation) {
        if (file != null) {
            return approved(invocation, file);
        }
        move = drainFlags.options(invocation.io()).withPermanent(permanent);
        MoveRules.check(move);
        approvalFlags.refuse();
        Selection selection = select.untyped(names, false);
        Drain.platformOf(selection);
        return (context, options, stamp) -> {
            DrainPlan plan = new DrainPlan(move, stamp, this::preview);
            List<Task> tasks = Task.of(context.fleet(), selection, options.parallel(), type -> plan.edit());
            return DrainRun.execute(
                    context, options, plan, select.kept(tasks, Task::found, selection, invocation.terminal()));
        };
    }

    /** The report names the clusters, and brings its reason, its time to live and its terms. */
    private Work approved(Invocation invocation, String name) {
        if (!names.isEmpty() || select.isGiven()) {
            throw new FedctlException("the report names the clusters, so -f does not go with names or a selector");
        }
        Report report = ReportJson.read(invocation.io().read(name))
                .filter(each -> !each.command().isEmpty()
                        && each.command().get(0).equals("drain")
                        && each.changes().stream()
                                .allMatch(entry -> entry.ref().type().equals(Cluster.TYPE)))
                .orElseThrow(() -> new FedctlException(
                        name + " is not the Report of a drain; make one with: fedctl drain NAME --dry-run -o report"));
        Report.Approval approval = approvalFlags.approvalOf(report);
        carryOut(approval);
        approvedTerms = approval.terms();
        move = drainFlags.options(invocation.io(), approvedTerms, permanent);
        MoveRules.check(move);
        return (context, options, given) -> {
            String reason = options.reason().isEmpty() ? report.reason() : options.reason();
            Duration ttl = report.changes().stream()
                    .flatMap(entry -> entry.transition().after().notes().on(MemberCluster.DRAIN).stream())
                    .flatMap(note ->
                            note.at().flatMap(at -> note.expires().map(end -> Duration.between(at, end))).stream())
                    .findFirst()
                    .orElse(null);
            Stamp stamp = new Stamp(given.by(), given.at(), reason, given.ttl() == null ? ttl : given.ttl(), "");
            DrainPlan plan = new DrainPlan(move, stamp, this::preview);
            List<Task> tasks = Replays.apply(context.fleet(), withoutNotes(report), stamp, options.parallel()).stream()
                    .map(replay -> new Task(
                            replay.found(),
                            object -> plan.edit()
                                    .apply(replay.edit().apply(object).before())))
                    .toList();
            return DrainRun.execute(context, options.withReason(reason), plan, tasks);
        };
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
        return new Report(
                report.id(),
                report.time(),
                report.user(),
                report.origin(),
                report.dryRun(),
                report.command(),
                report.reason(),
                changes,
                null,
                List.of(),
                report.refusal());
    }

    @Override
    RunOptions adjust(RunOptions options) {
        Accepted accept = Accepted.of(Stream.of(options.terms(), approvedTerms)
                .flatMap(terms -> terms.accept().words().stream())
                .toList());
        return MoveRules.ofDrain(options.withTerms(Terms.accepting(accept)), move);
    }

    @Override
    public Stream<String> valuesOf(String flag) {
        return flag.equals("--method") ? Stream.of(Terms.Method.values()).map(Terms.Method::toString) : Stream.empty();
    }
}
