package io.fedctl.cli.command;

import io.fedctl.api.FedctlException;
import io.fedctl.api.edit.Stamp;
import io.fedctl.api.edit.State;
import io.fedctl.api.edit.Transition;
import io.fedctl.api.impact.Accepted;
import io.fedctl.api.impact.Gate;
import io.fedctl.api.internal.karmada.model.MemberCluster;
import io.fedctl.api.internal.karmada.model.Steering;
import io.fedctl.api.internal.karmada.model.Work;
import io.fedctl.api.report.Report;
import io.fedctl.api.report.ReportJson;
import io.fedctl.api.report.Terms;
import io.fedctl.api.report.internal.MoveTerms;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.text.Words;
import io.fedctl.cli.internal.args.ApprovalFlags;
import io.fedctl.cli.internal.args.MoveFlags;
import io.fedctl.cli.internal.args.SteeringFlags;
import io.fedctl.patch.internal.migration.DrainPlan;
import io.fedctl.patch.internal.migration.DrainRun;
import io.fedctl.patch.internal.migration.MoveLimits;
import io.fedctl.patch.run.Drain;
import io.fedctl.patch.run.Replays;
import io.fedctl.patch.run.RunOptions;
import io.fedctl.patch.run.Selection;
import io.fedctl.patch.run.Task;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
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
    final MoveFlags moveFlags = new MoveFlags();

    @Mixin
    final SteeringFlags.OfDrain steeringFlags = new SteeringFlags.OfDrain();

    @Mixin
    final ApprovalFlags approvalFlags = new ApprovalFlags();

    @Option(
            names = "--max-unavailable",
            order = 5,
            paramLabel = "N",
            description = "How many clusters to empty at once. Default 1.")
    int maxUnavailable = 1;

    @Option(
            names = "--allow-stranded",
            order = 6,
            description = "Drain even if a workload has nowhere to go, and take it down.")
    boolean allowStranded;

    @Option(
            names = "--method",
            order = 7,
            paramLabel = "HOW",
            description = "handover (the default), or taint to leave the moves to Karmada's eviction.")
    @Nullable
    String method;

    @Option(
            names = {"-f", "--filename"},
            order = 8,
            paramLabel = "REPORT",
            description = "Carry out the drain that this dry run's report approves.")
    @Nullable
    String file;

    /** Those of the Report that is carried out, which the flags add to. */
    private Terms approvedTerms = Terms.NONE;

    @Override
    Work prepare(Invocation invocation) {
        if (maxUnavailable < 1) {
            throw new FedctlException("--max-unavailable must be at least 1");
        }
        if (file != null) {
            return approved(invocation, file);
        }
        Function<Stamp, DrainPlan> plans = plans();
        approvalFlags.refuse();
        Selection selection = select.untyped(names, false);
        Drain.platformOf(selection);
        return (context, options, stamp) -> {
            DrainPlan plan = plans.apply(stamp);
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
        Function<Stamp, DrainPlan> plans = plans();
        return (context, options, given) -> {
            String reason = options.reason().isEmpty() ? report.reason() : options.reason();
            Duration ttl = report.changes().stream()
                    .flatMap(entry -> entry.transition().after().notes().on(MemberCluster.DRAIN).stream())
                    .flatMap(note ->
                            note.at().flatMap(at -> note.expires().map(end -> Duration.between(at, end))).stream())
                    .findFirst()
                    .orElse(null);
            Stamp stamp = new Stamp(given.by(), given.at(), reason, given.ttl() == null ? ttl : given.ttl(), "");
            DrainPlan plan = plans.apply(stamp);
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

    private Function<Stamp, DrainPlan> plans() {
        DrainPlan.Method how = DrainPlan.Method.valueOf(method().name());
        Duration timeout = moveFlags.timeout();
        MoveLimits limits = limits();
        Steering steering = steering();
        if (how == DrainPlan.Method.TAINT && steering.needsHandover()) {
            throw new FedctlException(
                    "with --method taint, Karmada moves every workload at its own pace, so it does not go with"
                            + " --only, --skip, --min-ready, --wait-for-jobs, --before-move or --before-release");
        }
        return stamp -> new DrainPlan(how, timeout, maxUnavailable, limits, steering, stamp, this::preview);
    }

    private Terms.Method method() {
        String given = method;
        if (given == null) {
            return Objects.requireNonNullElse(approvedTerms.method(), Terms.Method.HANDOVER);
        }
        return Stream.of(Terms.Method.values())
                .filter(each -> each.toString().equals(given))
                .findFirst()
                .orElseThrow(() ->
                        new FedctlException("invalid --method " + Words.quote(given) + "; it is handover or taint"));
    }

    private MoveLimits limits() {
        MoveLimits given = moveFlags.limits();
        return new MoveLimits(
                given.maxMoving(), given.moveTimeout(), given.deleteClaims() || approvedTerms.deleteClaims());
    }

    private Steering steering() {
        return file == null ? steeringFlags.steering() : steeringFlags.steering(approvedTerms);
    }

    @Override
    RunOptions adjust(RunOptions options) {
        boolean mayStrand = allowStranded || approvedTerms.allowStranded();
        Accepted accept = Accepted.of(Stream.of(options.terms(), approvedTerms)
                .flatMap(terms -> terms.accept().words().stream())
                .toList());
        return (mayStrand ? options : options.withGate(Gate.STRANDED))
                .withTerms(MoveTerms.of(method(), mayStrand, limits().deleteClaims(), accept, steering()));
    }

    @Override
    public Stream<String> valuesOf(String flag) {
        return flag.equals("--method") ? Stream.of(Terms.Method.values()).map(Terms.Method::toString) : Stream.empty();
    }
}
