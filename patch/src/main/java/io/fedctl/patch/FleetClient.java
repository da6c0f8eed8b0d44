package io.fedctl.patch;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fedctl.api.FedctlException;
import io.fedctl.api.diagnosis.Explanation;
import io.fedctl.api.diagnosis.Resilience;
import io.fedctl.api.diagnosis.Status;
import io.fedctl.api.edit.TolerationEdit;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.plan.Reconciler;
import io.fedctl.api.plan.TaintPlan;
import io.fedctl.api.platform.Platform;
import io.fedctl.api.platform.Platforms;
import io.fedctl.api.report.Origin;
import io.fedctl.api.report.Report;
import io.fedctl.api.resource.Inventory;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.ResourceType;
import io.fedctl.api.resource.Selector;
import io.fedctl.karmada.diagnosis.Explainer;
import io.fedctl.karmada.diagnosis.StatusReader;
import io.fedctl.karmada.diagnosis.WorkloadName;
import io.fedctl.karmada.forecast.LazyPolicies;
import io.fedctl.karmada.forecast.Outages;
import io.fedctl.karmada.model.Work;
import io.fedctl.kube.ApiException;
import io.fedctl.patch.connect.ConnectionOptions;
import io.fedctl.patch.controller.ApprovedDrain;
import io.fedctl.patch.controller.ApprovedRoll;
import io.fedctl.patch.controller.RollAbort;
import io.fedctl.patch.controller.RollPause;
import io.fedctl.patch.fleet.ApiServerFleet;
import io.fedctl.patch.fleet.FileFleet;
import io.fedctl.patch.fleet.Fleet;
import io.fedctl.patch.fleet.PlacementModels;
import io.fedctl.patch.fleet.Snapshot;
import io.fedctl.patch.history.Archive;
import io.fedctl.patch.history.Verification;
import io.fedctl.patch.history.Verifier;
import io.fedctl.patch.move.ClusterTask;
import io.fedctl.patch.move.MoveOptions;
import io.fedctl.patch.move.RollOptions;
import io.fedctl.patch.run.Found;
import io.fedctl.patch.run.Lookup;
import io.fedctl.patch.run.Outcome;
import io.fedctl.patch.run.Replays;
import io.fedctl.patch.run.Run;
import io.fedctl.patch.run.RunContext;
import io.fedctl.patch.run.RunOptions;
import io.fedctl.patch.run.Selection;
import io.fedctl.patch.run.Task;
import io.fedctl.patch.run.TolerationWait;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The door to fedctl for programs.
 *
 * <pre>{@code
 * try (FleetClient fleet = FleetClient.connect()) {
 *     fleet.clusters("foo").taint("gpu=true:NoSchedule").idempotent().apply();
 * }
 * }</pre>
 *
 * It is thread-safe and prints nothing. It keeps no history, unless its {@link RunContext} has one.
 */
public final class FleetClient implements AutoCloseable {
    private final RunContext context;
    private final @Nullable Archive archive;

    private FleetClient(RunContext context, @Nullable Archive archive) {
        this.context = context;
        this.archive = archive;
    }

    /** Connects to the current context of this process's kubeconfig, as kubectl would. */
    public static FleetClient connect() {
        return of(ApiServerFleet.connect(ConnectionOptions.DEFAULTS));
    }

    /** Sends through an application's own client, which stays open when this is closed. */
    public static FleetClient of(KubernetesClient client) {
        return of(ApiServerFleet.of(client));
    }

    /** Works on any fleet, such as another context or a saved file, and closes it when it is closed itself. */
    public static FleetClient of(Fleet fleet) {
        return of(RunContext.of(fleet));
    }

    /** The same for a context's fleet, with its clock, cancellation, history and listener. */
    public static FleetClient of(RunContext context) {
        return new FleetClient(context, null);
    }

    /** The same with the user's and the team's past runs, to which each real change is added. It closes them too. */
    public static FleetClient of(RunContext context, Archive archive) {
        return new FleetClient(context, archive);
    }

    /** Karmada clusters by name. */
    public Targets clusters(String... names) {
        return named(Platforms.KARMADA, names);
    }

    /** The Karmada clusters that a label selector matches, such as {@code env in (prod,canary)}. */
    public Targets clustersMatching(String labels) {
        return matching(Platforms.KARMADA, labels);
    }

    /** Objects of any of the {@link Platforms} by name. */
    public Targets named(Platform platform, String... names) {
        if (names.length == 0) {
            throw new FedctlException("at least one " + platform.type().singular() + " must be named");
        }
        return select(Selection.named(platform.type(), List.of(names)));
    }

    /** The objects of any of the {@link Platforms} that a label selector matches. */
    public Targets matching(Platform platform, String labels) {
        return select(new Selection.Matching(platform.type(), Selector.parse(platform.type(), labels, null)));
    }

    /** Any selection, such as clusters by their region. */
    public Targets select(Selection selection) {
        return new Targets(this, new SelectionReader(context.fleet(), selection, false, false, () -> {}));
    }

    /**
     * Edits the tolerations of a policy. On Karmada it returns once the bindings carry them, or warns after five seconds.
     *
     * @param namespace empty for the context's
     */
    public ChangeRequest tolerate(ResourceType type, String namespace, String name, TolerationEdit tolerations) {
        Ref policy = new Ref(type, type.namespaced() ? orDefault(namespace) : "", name);
        return request(run -> {
            Outcome outcome = Run.execute(
                    run.context(),
                    run.options(),
                    new Selection.Named(List.of(policy)),
                    LazyPolicies.warning(tolerations));
            if (outcome.report().isReal() && !outcome.report().origin().offline()) {
                outcome.objects().forEach(new TolerationWait(run.context())::until);
            }
            return outcome;
        });
    }

    /**
     * Brings the fleet in line with some plans. A dry run shows the drift.
     *
     * @param prune whether each plan also removes the taints that it added earlier and no longer lists
     * @param ignoreNotFound whether a name that matches nothing is only a warning
     */
    public ChangeRequest reconcile(List<TaintPlan> plans, boolean prune, boolean ignoreNotFound) {
        return request(run -> run.edit(new Reconciler(plans, run.attribution(), prune, ignoreNotFound)
                .assign(run.fleet(), run.listener()::warning).stream()
                        .map(each -> new Task(Found.of(each.type(), each.object()), each.edit()))
                        .toList()));
    }

    /** Makes exactly the change in a dry run's Report, or nothing. {@link ChangeRequest#approvedBy} holds it to its impact too. */
    public ChangeRequest replay(Report report) {
        return request(run -> {
            RunOptions options = run.options();
            return Run.execute(
                    run.context(),
                    options.withAtomic(true)
                            .withReason(options.reason().isEmpty() ? report.reason() : options.reason()),
                    Replays.apply(run.fleet(), report, run.attribution(), options.parallel()));
        });
    }

    /** Takes back what one run changed, and nothing else. */
    public ChangeRequest undo(Report report) {
        return request(run -> UndoRun.execute(run, report));
    }

    /**
     * Removes the taints whose time to live has passed, from the objects of every platform that the fleet has.
     *
     * @param unreadable is told of the objects whose notes cannot be read, if there are any
     */
    public ChangeRequest expire(Consumer<List<Ref>> unreadable) {
        return request(
                run -> ExpireRun.execute(run, Lookup.everything(run.fleet(), run.listener()::warning), unreadable));
    }

    /**
     * The drain that a dry run's Report approves, which is refused if its impact has become worse.
     *
     * @param move gives the method, the limits and the hooks; the Report brings its clusters, patterns, waits and consents
     */
    public ChangeRequest drain(Report approved, MoveOptions move) {
        ApprovedDrain drain = new ApprovedDrain(approved, move);
        return request(run -> drain.execute(run.context(), run.options(), run.attribution(), run.preview()));
    }

    /**
     * The roll that a dry run's Report approves: its clusters, steps and options. A step is refused if its impact has become worse.
     *
     * @param options gives the check, the hooks, the notifier and the timeouts; any other option must be the default or the approved one
     */
    public ChangeRequest roll(Report approved, RollOptions options, ClusterTask command) {
        ApprovedRoll roll = new ApprovedRoll(approved);
        return request(run -> roll.execute(run.context(), run.options(), options, command, run.attribution()));
    }

    /** Asks the roll that has the request's {@link ChangeRequest#reason reason} to pause after the step in hand, and returns at once. */
    public ChangeRequest pauseRoll() {
        return request(run -> RollPause.execute(run.context(), run.options()));
    }

    /** Forgets the roll that has the request's {@link ChangeRequest#reason reason}. What it has drained stays drained. */
    public ChangeRequest abortRoll() {
        return request(run -> RollAbort.execute(run.context(), run.options()));
    }

    /** The state of all of Karmada's clusters, and what is wrong. */
    public Status status() {
        return status(name -> true);
    }

    /**
     * Why a workload is or is not on each Karmada cluster.
     *
     * @param kind as kubectl takes it, such as {@code Deployment} or {@code sts}
     * @param namespace empty for the context's
     */
    public Explanation why(String kind, String namespace, String name) {
        return Explainer.explain(
                context.fleet(), context.clock().instant(), new WorkloadName(kind, name), orDefault(namespace));
    }

    /** What the loss of each Karmada cluster, region, zone or provider would do. */
    public Resilience resilience(Resilience.Domain by) {
        return Outages.play(context.fleet(), by, thisSecond());
    }

    /** What a platform has placed, and where. */
    public List<Workload> workloads(Platform platform) {
        return PlacementModels.of(platform).workloads(context.fleet());
    }

    /** A platform's objects and all that predicting their impact needs, as a document that {@link FileFleet} reads. */
    public JsonNode snapshot(Platform platform) {
        return Snapshot.take(context.fleet(), platform, thisSecond(), context.listener()::warning);
    }

    /** Sets a past run's workloads as approved, as predicted and as they are side by side. */
    public Verification verify(Report report) {
        Origin here = context.fleet().origin();
        if (!report.origin().server().equals(here.server())) {
            throw new FedctlException("run " + report.id() + " was on another server: " + report.origin() + ", not "
                    + here + "; choose its server with --context");
        }
        return new Verifier(report, context.fleet(), thisSecond()).verify();
    }

    /** A run from the user's or the team's history, for {@link #undo} or {@link #verify}. */
    public Report pastRun(String id) {
        return archive().getAsMadeHere(id);
    }

    /** The user's last write to this fleet. It fails rather than give an older one. */
    public Optional<Report> lastRun() {
        Origin here = origin();
        return archive()
                .lastRun()
                .find(
                        here,
                        report -> report.mayHaveChanged()
                                && Replays.canUndoOn(here, report)
                                && (!here.keepsWrites() || report.origin().offline() == here.offline()),
                        context.clock().instant());
    }

    /** Which server or file this is. */
    public Origin origin() {
        return context.fleet().origin();
    }

    @Override
    public void close() {
        if (archive != null) {
            archive.close();
        }
        context.fleet().close();
    }

    RunContext context() {
        return context;
    }

    ChangeRequest request(Function<RunRequest, Outcome> work) {
        return new ChangeRequest(context, archive, work);
    }

    Status status(Predicate<String> clusters) {
        return StatusReader.read(
                context.fleet(), context.fleet().savedAt().orElseGet(context.clock()::instant), clusters, this::works);
    }

    private Archive archive() {
        if (archive == null) {
            throw new FedctlException("this client knows no past runs; make it with FleetClient.of(context, archive)");
        }
        return archive;
    }

    private String orDefault(String namespace) {
        return namespace.isEmpty() ? context.fleet().defaultNamespace() : namespace;
    }

    private Instant thisSecond() {
        return context.clock().instant().truncatedTo(ChronoUnit.SECONDS);
    }

    /** Works hold Secrets, so neither the auditor's role nor a snapshot has them. */
    private Optional<List<Resource>> works(String cluster) {
        try {
            return Optional.of(context.fleet().listIn(Work.TYPE, Work.namespaceFor(cluster)));
        } catch (Inventory.MissingTypeException | ApiException unreadable) {
            return Optional.empty();
        }
    }
}
