package io.fedctl.patch;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.fedctl.api.FedctlException;
import io.fedctl.api.diagnosis.Explanation;
import io.fedctl.api.diagnosis.Resilience;
import io.fedctl.api.diagnosis.Status;
import io.fedctl.api.edit.Edit;
import io.fedctl.api.edit.TaintEdit;
import io.fedctl.api.platform.Platform;
import io.fedctl.api.platform.Platforms;
import io.fedctl.api.report.Report;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Inventory;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.ResourceType;
import io.fedctl.api.resource.Selector;
import io.fedctl.api.taint.TaintChanges;
import io.fedctl.karmada.diagnosis.Explainer;
import io.fedctl.karmada.diagnosis.StatusReader;
import io.fedctl.karmada.diagnosis.WorkloadName;
import io.fedctl.karmada.forecast.Outages;
import io.fedctl.karmada.model.Work;
import io.fedctl.kube.ApiException;
import io.fedctl.patch.connect.ConnectionOptions;
import io.fedctl.patch.controller.ApprovedDrain;
import io.fedctl.patch.controller.DrainPlan;
import io.fedctl.patch.controller.DrainRun;
import io.fedctl.patch.controller.Reopening;
import io.fedctl.patch.controller.RestoreRun;
import io.fedctl.patch.controller.roll.RollAbort;
import io.fedctl.patch.controller.roll.RollPlan;
import io.fedctl.patch.controller.roll.RollRun;
import io.fedctl.patch.fleet.ApiServerFleet;
import io.fedctl.patch.fleet.Fleet;
import io.fedctl.patch.move.ClusterTask;
import io.fedctl.patch.move.MoveOptions;
import io.fedctl.patch.move.RollOptions;
import io.fedctl.patch.run.Drainable;
import io.fedctl.patch.run.Found;
import io.fedctl.patch.run.Lookup;
import io.fedctl.patch.run.MoveRules;
import io.fedctl.patch.run.Run;
import io.fedctl.patch.run.RunContext;
import io.fedctl.patch.run.RunOptions;
import io.fedctl.patch.run.SecondCordon;
import io.fedctl.patch.run.Selection;
import io.fedctl.patch.run.Task;
import java.time.temporal.ChronoUnit;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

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
    /** Some objects of a fleet. Nothing is sent until a change to them is applied or tried, or their status is asked for. */
    public static final class Targets {
        private final RunContext context;
        private final Selection selection;
        private final boolean ignoreNotFound;

        private Targets(RunContext context, Selection selection, boolean ignoreNotFound) {
            this.context = context;
            this.selection = selection;
            this.ignoreNotFound = ignoreNotFound;
        }

        /** The same objects, where a name that does not exist is no error. */
        public Targets ignoreNotFound() {
            return new Targets(context, selection, true);
        }

        /** Adds and removes taints, written as on the command line: {@code key=value:Effect}, {@code key-}. */
        public ChangeRequest taint(String... updates) {
            if (updates.length == 0) {
                throw new FedctlException("at least one taint update is required, such as key=value:NoSchedule");
            }
            Map<ResourceType, TaintChanges> changes = selection.types().stream()
                    .collect(toMap(
                            type -> type,
                            type -> TaintChanges.parse(
                                    List.of(updates), Platforms.owning(type).rules())));
            return new ChangeRequest(
                    context,
                    (run, options, stamp, manner) -> Run.execute(
                            run,
                            options,
                            tasks(
                                    options,
                                    type -> new TaintEdit(
                                            requireNonNull(changes.get(type)),
                                            manner.overwrite(),
                                            manner.idempotent(),
                                            stamp))));
        }

        public ChangeRequest cordon() {
            return new ChangeRequest(context, (run, options, stamp, manner) -> {
                SecondCordon cordon = new SecondCordon(run, stamp);
                return Run.execute(run, options, tasks(options, type -> cordon.on(Platforms.owning(type))));
            });
        }

        /** Opens them again, and takes back the moves of a drain that are still in flight. */
        public ChangeRequest uncordon() {
            return new ChangeRequest(context, (run, options, stamp, manner) -> {
                List<Task> tasks =
                        tasks(options, type -> Platforms.owning(type).cordon().off());
                return Reopening.execute(
                        run,
                        options,
                        tasks,
                        tasks.stream().map(task -> task.found().ref()).toList());
            });
        }

        /** Moves the workloads off Karmada clusters, and deletes each old copy only once its replacement is ready. */
        public ChangeRequest drain(MoveOptions move) {
            MoveRules.check(move);
            Drainable.platformOf(selection);
            return new ChangeRequest(context, (run, options, stamp, manner) -> {
                DrainPlan plan = new DrainPlan(move, stamp, manner.preview());
                return DrainRun.execute(
                        run, MoveRules.ofDrain(options, move), plan, tasks(options, type -> plan.edit()));
            });
        }

        /** Opens Karmada clusters again, and brings their workloads home. */
        public ChangeRequest restore(MoveOptions move) {
            requireKarmada("restore is for Karmada's clusters; open any other type with fedctl uncordon");
            return new ChangeRequest(
                    context,
                    (run, options, stamp, manner) -> RestoreRun.execute(
                            run,
                            MoveRules.ofRestore(options, move),
                            tasks(options, type -> RestoreRun::open),
                            move,
                            manner.preview()));
        }

        /**
         * Maintains Karmada clusters a few at a time: drains them, runs the command, and restores them. The request needs a
         * {@link ChangeRequest#reason reason}, under which its progress is stored, so that the same request goes on after a failure.
         */
        public ChangeRequest roll(RollOptions roll, ClusterTask command) {
            requireKarmada("roll is for Karmada's clusters");
            MoveRules.check(roll.move());
            return new ChangeRequest(
                    context,
                    (run, options, stamp, manner) -> RollRun.execute(
                            run, options, new RollPlan(roll, command, stamp, selection), read(options)));
        }

        /** The state of these Karmada clusters, and what is wrong on them. */
        public Status status() {
            requireKarmada("status is for Karmada's clusters; fedctl get lists the other types");
            Set<String> names = new HashSet<>();
            for (Found found : read(RunOptions.DEFAULTS)) {
                if (found.object() == null) {
                    throw new FedctlException(found.error());
                }
                names.add(found.ref().name());
            }
            return statusOf(context, names::contains);
        }

        private List<Found> read(RunOptions options) {
            return Lookup.read(context.fleet(), selection, options.parallel()).stream()
                    .filter(this::isKept)
                    .toList();
        }

        private List<Task> tasks(RunOptions options, Function<ResourceType, Edit> edits) {
            return Task.of(context.fleet(), selection, options.parallel(), edits).stream()
                    .filter(task -> isKept(task.found()))
                    .toList();
        }

        private boolean isKept(Found found) {
            return !(ignoreNotFound && found.absent());
        }

        private void requireKarmada(String otherwise) {
            if (!selection.types().stream().allMatch(Cluster.TYPE::equals)) {
                throw new FedctlException(otherwise);
            }
        }
    }

    private final RunContext context;

    private FleetClient(RunContext context) {
        this.context = context;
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
        return new FleetClient(context);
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
        return new Targets(context, selection, false);
    }

    /**
     * The drain that a dry run's Report approves, which is refused if its impact has become worse.
     *
     * @param move gives the method, the limits and the hooks; the Report brings its clusters, patterns, waits and consents
     */
    public ChangeRequest drain(Report approved, MoveOptions move) {
        ApprovedDrain drain = new ApprovedDrain(approved, move);
        return new ChangeRequest(
                context, (run, options, stamp, manner) -> drain.execute(run, options, stamp, manner.preview()));
    }

    /** Forgets the roll that has the request's {@link ChangeRequest#reason reason}. What it has drained stays drained. */
    public ChangeRequest abortRoll() {
        return new ChangeRequest(context, (run, options, stamp, manner) -> new RollAbort(run, options).execute());
    }

    /** The state of all of Karmada's clusters, and what is wrong. */
    public Status status() {
        return statusOf(context, name -> true);
    }

    /**
     * Why a workload is or is not on each Karmada cluster.
     *
     * @param kind as kubectl takes it, such as {@code Deployment} or {@code sts}
     */
    public Explanation why(String kind, String namespace, String name) {
        return Explainer.explain(context.fleet(), context.clock().instant(), new WorkloadName(kind, name), namespace);
    }

    /** What the loss of each Karmada cluster, region, zone or provider would do. */
    public Resilience resilience(Resilience.Domain by) {
        return Outages.play(context.fleet(), by, context.clock().instant().truncatedTo(ChronoUnit.SECONDS));
    }

    @Override
    public void close() {
        context.fleet().close();
    }

    private static Status statusOf(RunContext context, Predicate<String> selected) {
        return StatusReader.read(
                context.fleet(),
                context.fleet().savedAt().orElseGet(context.clock()::instant),
                selected,
                cluster -> works(context.fleet(), cluster));
    }

    /** Works hold Secrets, so neither the auditor's role nor a snapshot has them. */
    private static Optional<List<Resource>> works(Fleet fleet, String cluster) {
        try {
            return Optional.of(fleet.listIn(Work.TYPE, Work.namespaceFor(cluster)));
        } catch (Inventory.MissingTypeException | ApiException unreadable) {
            return Optional.empty();
        }
    }
}
