package io.fedctl.patch;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import io.fedctl.api.FedctlException;
import io.fedctl.api.diagnosis.Status;
import io.fedctl.api.edit.Edit;
import io.fedctl.api.edit.TaintEdit;
import io.fedctl.api.platform.Platform;
import io.fedctl.api.platform.Platforms;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Node;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.resource.ResourceType;
import io.fedctl.api.taint.TaintChanges;
import io.fedctl.karmada.drain.Drain;
import io.fedctl.karmada.drain.Restore;
import io.fedctl.patch.controller.ClusterRun;
import io.fedctl.patch.controller.RollPlan;
import io.fedctl.patch.controller.RollRun;
import io.fedctl.patch.move.ClusterTask;
import io.fedctl.patch.move.MoveOptions;
import io.fedctl.patch.move.RollOptions;
import io.fedctl.patch.run.Found;
import io.fedctl.patch.run.MoveRules;
import io.fedctl.patch.run.RunOptions;
import io.fedctl.patch.run.SecondCordon;
import io.fedctl.patch.run.Selection;
import io.fedctl.patch.run.Task;
import io.fedctl.patch.run.Wait;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/** Some objects of a fleet. Nothing is sent until a change to them is applied or tried, or they are asked about. */
public final class Targets {
    /** What can be waited for. */
    public enum Condition {
        READY,
        /** Every workload that must leave a Karmada cluster is gone. */
        DRAINED,
        /** Every replica of a Karmada cluster's workloads is ready, also of those that have left it. */
        HEALTHY;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private final FleetClient client;
    private final Selection selection;
    private final SelectionReader reader;

    Targets(FleetClient client, SelectionReader reader) {
        this.client = client;
        this.selection = reader.selection();
        this.reader = reader;
    }

    /** The same objects, where a name that does not exist is no error. */
    public Targets ignoreNotFound() {
        return with(true, reader.suggestsTypes(), reader.onNoMatch());
    }

    /** The same objects, where the error for a missing Karmada cluster names a node or another cluster of that name. */
    public Targets suggestOtherTypes() {
        return with(reader.ignoreNotFound(), true, reader.onNoMatch());
    }

    /** The same objects, with something to run if their selector matches nothing. */
    public Targets onNoMatch(Runnable action) {
        return with(reader.ignoreNotFound(), reader.suggestsTypes(), action);
    }

    /** Adds and removes taints, written as on the command line: {@code key=value:Effect}, {@code key-}. */
    public ChangeRequest taint(String... updates) {
        if (updates.length == 0) {
            throw new FedctlException("at least one taint update is required, such as key=value:NoSchedule");
        }
        Map<Platform, TaintChanges> changes = selection.types().stream()
                .map(Platforms::owning)
                .collect(toMap(
                        platform -> platform, platform -> TaintChanges.parse(List.of(updates), platform.rules())));
        return client.request(run -> run.edit(tasks(
                run,
                platform -> new TaintEdit(
                        requireNonNull(changes.get(platform)), run.overwrite(), run.idempotent(), run.attribution()))));
    }

    /** Keeps new workloads off them. */
    public ChangeRequest cordon() {
        return client.request(run -> run.edit(tasks(run, new SecondCordon(run.context(), run.attribution())::on)));
    }

    /** Opens them again, and takes back the moves of a drain that are still in flight. */
    public ChangeRequest uncordon() {
        return client.request(run -> {
            List<Task> tasks = tasks(run, platform -> platform.cordon().off());
            return run.reopen(
                    tasks, tasks.stream().map(task -> task.found().ref()).toList());
        });
    }

    /** Deletes nodes, each only if it is still the one that was read. */
    public ChangeRequest delete() {
        require(Node.TYPE, "fedctl deletes only nodes; remove a cluster with its platform's own tool");
        return client.request(run -> run.edit(tasks(run, platform -> Edit.deletion())));
    }

    /** As {@link FleetClient#expire}, for these objects alone. */
    public ChangeRequest expire(Consumer<List<Ref>> unreadable) {
        return client.request(
                run -> ExpireRun.execute(run, reader.read(run.options().parallel()), unreadable));
    }

    /** Moves the workloads off Karmada clusters, and deletes each old copy only once its replacement is ready. */
    public ChangeRequest drain(MoveOptions move) {
        MoveRules.check(move);
        requireDrainable();
        return client.request(run -> ClusterRun.drain(
                run.context(),
                run.options(),
                move,
                run.attribution(),
                tasks(run, platform -> Drain.edit(run.attribution())),
                run.preview()));
    }

    /** Opens Karmada clusters again, and brings their workloads home. */
    public ChangeRequest restore(MoveOptions move) {
        require(Cluster.TYPE, "restore is for Karmada's clusters; open any other type with fedctl uncordon");
        return client.request(run -> ClusterRun.restore(
                run.context(),
                run.options(),
                move,
                run.attribution(),
                tasks(run, platform -> Restore::open),
                run.preview()));
    }

    /**
     * Maintains Karmada clusters a few at a time: drains them, runs the command, and restores them. The request needs a
     * {@link ChangeRequest#reason reason}, under which its progress is stored, so that the same request goes on after a failure.
     */
    public ChangeRequest roll(RollOptions roll, ClusterTask command) {
        require(Cluster.TYPE, "roll is for Karmada's clusters");
        MoveRules.check(roll.move());
        return client.request(run -> RollRun.execute(
                run.context(),
                run.options(),
                new RollPlan(roll, command, run.attribution(), selection, Optional.empty()),
                reader.read(run.options().parallel())));
    }

    /** The objects as they are now, in the order asked for. One that could not be read has its error instead. */
    public List<Found> get() {
        return reader.read(RunOptions.DEFAULTS.parallel());
    }

    /** The state of these Karmada clusters, and what is wrong on them. It fails if one cannot be read. */
    public Status status() {
        return status(error -> {
            throw new FedctlException(error);
        });
    }

    /** The same for those that can be read. The consumer gets the error of each other one. */
    public Status status(Consumer<String> errors) {
        require(Cluster.TYPE, "status is for Karmada's clusters; fedctl get lists the other types");
        Set<String> names = new HashSet<>();
        for (Found found : get()) {
            if (found.object() == null) {
                errors.accept(found.error());
            } else {
                names.add(found.ref().name());
            }
        }
        return selection.isAll() ? client.status() : client.status(names::contains);
    }

    /**
     * Waits until each object meets a condition. One that is named and has not joined yet is waited for to be ready.
     *
     * @param timeout zero to look once
     * @param stable how long the condition must then hold
     */
    public List<Wait.Ended> await(Condition condition, Duration timeout, Duration stable) {
        Wait wait = new Wait(client.context(), timeout, stable);
        if (condition == Condition.DRAINED) {
            requireDrainable();
        } else if (condition == Condition.HEALTHY) {
            require(Cluster.TYPE, "--for=healthy is for Karmada's clusters; wait for any other type with --for=ready");
        } else if (selection instanceof Selection.Named named && !reader.ignoreNotFound()) {
            return wait.untilReady(named.refs());
        }
        List<Found> found = get();
        if (found.isEmpty()) {
            return List.of();
        }
        return switch (condition) {
            case READY -> wait.untilReady(found.stream().map(Found::ref).toList());
            case DRAINED -> wait.untilDrained(found);
            case HEALTHY -> wait.untilHealthy(found, selection.isAll());
        };
    }

    private List<Task> tasks(RunRequest run, Function<Platform, Edit> edits) {
        return Task.of(reader.read(run.options().parallel()), selection, edits.compose(Platforms::owning));
    }

    private void require(ResourceType type, String otherwise) {
        if (!selection.types().stream().allMatch(type::equals)) {
            throw new FedctlException(otherwise);
        }
    }

    private void requireDrainable() {
        for (ResourceType type : selection.types()) {
            Platform platform = Platforms.owning(type);
            if (platform.drainableCordon().isEmpty()) {
                String instead = platform.equals(Platforms.NODES)
                        ? "kubectl drain empties a node"
                        : "fedctl cordon keeps new workloads off them, and the platform's own tools move the rest";
                throw new FedctlException("draining is for Karmada's clusters, not "
                        + platform.type().plural() + "; " + instead);
            }
        }
    }

    private Targets with(boolean ignoreNotFound, boolean suggestsTypes, Runnable onNoMatch) {
        return new Targets(
                client, new SelectionReader(reader.fleet(), selection, ignoreNotFound, suggestsTypes, onNoMatch));
    }
}
