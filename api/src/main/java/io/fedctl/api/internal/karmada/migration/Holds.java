package io.fedctl.api.internal.karmada.migration;

import static java.util.stream.Collectors.toSet;

import io.fedctl.api.internal.karmada.migration.Step.Action;
import io.fedctl.api.internal.karmada.model.Binding;
import io.fedctl.api.internal.karmada.model.EvictionTask;
import io.fedctl.api.internal.karmada.model.MemberCluster;
import io.fedctl.api.internal.karmada.model.PlacementRules;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.taint.Toleration;
import io.fedctl.api.text.Words;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Keeps what workloads need on the clusters that they are leaving. Karmada would delete a dependency as soon as its
 * workload's move starts, while the old copy still runs.
 */
public final class Holds {
    /** The copy of one binding's object on one cluster. */
    public record Hold(String binding, String cluster) {}

    private final FleetState scene;
    private final Usage usage;
    private final Map<List<String>, Boolean> busy = new HashMap<>();

    public Holds(FleetState scene, Usage usage) {
        this.scene = scene;
        this.usage = usage;
    }

    /** Whether a binding's object serves others, so that its old copies stay for as long as those need them. */
    static boolean outlastTheMoveOf(Binding binding) {
        return !binding.requirers().isEmpty() || binding.isPassive();
    }

    /**
     * The holds that a workload needs before it leaves some clusters. Claims are held wherever it is, because the
     * scheduler may take it off other clusters too.
     */
    static Set<Hold> before(Binding workload, Set<String> leaving, FleetState scene) {
        return scene.dependenciesOf(workload).stream()
                .flatMap(dependency -> Stream.concat(
                                leaving.stream(),
                                dependency.isClaim() ? workload.assigned().keySet().stream() : Stream.empty())
                        .filter(cluster -> !dependency.assigned().containsKey(cluster)
                                && !dependency.resource().isTerminating())
                        .map(cluster -> new Hold(dependency.key(), cluster)))
                .collect(toSet());
    }

    /** Ends fedctl's task on a cluster. One that the scheduler would send the workload back to stays barred. */
    static void letGo(Binding binding, String cluster, BindingEditor editor, FleetState scene) {
        if (wouldReturn(binding, cluster, scene)) {
            editor.bar(cluster);
        } else {
            editor.letGo(cluster);
        }
    }

    public boolean isInPlace(Hold hold) {
        return scene.binding(hold.binding())
                .map(binding -> binding.taskOn(hold.cluster()).isPresent())
                .orElse(true);
    }

    /** A dependency with its copies on these clusters held. */
    public Resource holding(Binding dependency, Collection<String> clusters) {
        BindingEditor editor = new BindingEditor(dependency, scene);
        clusters.stream().sorted().forEach(cluster -> editor.hold(cluster, 0));
        return editor.edited();
    }

    /**
     * Drops those of a binding's holds that nothing needs any more.
     *
     * @param mine which holds this run may drop
     * @param expendable which claims it may delete
     */
    public Step tidy(Binding binding, Predicate<Hold> mine, Predicate<Hold> expendable) {
        List<EvictionTask> held = binding.tasks().stream()
                .filter(task -> task.isFedctls() && task.isHeld())
                .toList();
        if (held.isEmpty() || MoveInFlight.of(binding).isPresent() || MovedFrom.isFromLaterRelease(binding)) {
            return Step.stay(binding);
        }
        BindingEditor editor = new BindingEditor(binding, scene);
        Step idle = Step.stay(binding);
        List<String> deleted = new ArrayList<>();
        for (EvictionTask task : held) {
            Hold hold = new Hold(binding.key(), task.cluster());
            if (!task.keepsCopy()) {
                if (!wouldReturn(binding, task.cluster(), scene)) {
                    editor.letGo(task.cluster());
                }
            } else if (mine.test(hold) && !isInUse(binding, task.cluster())) {
                boolean required = scene.workloadsOf(binding)
                        .anyMatch(workload -> workload.assigned().containsKey(task.cluster()));
                if (required && !binding.placement().containsKey(task.cluster())) {
                    idle = Step.of(
                            Action.WAIT, binding, "Karmada has not noted yet that it is needed on " + task.cluster());
                } else if (required || !binding.isClaim()) {
                    letGo(binding, task.cluster(), editor, scene);
                } else if (expendable.test(hold)) {
                    letGo(binding, task.cluster(), editor, scene);
                    deleted.add(task.cluster());
                }
            }
        }
        return editor.edited().equals(binding.resource())
                ? idle
                : new Step(
                        Action.TIDY,
                        editor.edited(),
                        Set.of(),
                        deleted.isEmpty()
                                ? ""
                                : "is deleted on " + Words.some(deleted) + " with its data, under --delete-claims");
    }

    private boolean isInUse(Binding held, String cluster) {
        return scene.workloadsOf(held)
                        .anyMatch(workload -> workload.leaving().contains(cluster)
                                || (workload.assigned().containsKey(cluster)
                                        && MoveInFlight.of(workload).isPresent()))
                || (!held.onlyFollows()
                        && busy.computeIfAbsent(
                                List.of(held.resource().namespace(), cluster),
                                key -> hasWorkloadsToMove(held.resource().namespace(), cluster)))
                || ((held.isClaim() || scene.isCordoned(cluster)) && usage.isNeeded(held, cluster, scene.bindings()));
    }

    /** Any workload of its namespace may use an object that has a policy of its own, such as a Service. */
    private boolean hasWorkloadsToMove(String namespace, String cluster) {
        Optional<MemberCluster> cordoned = scene.cluster(cluster).filter(MemberCluster::isCordoned);
        return scene.bindings().stream()
                .filter(each ->
                        (namespace.isEmpty() || each.resource().namespace().equals(namespace))
                                && (each.assigned().containsKey(cluster)
                                        || each.taskOn(cluster).isPresent())
                                && !outlastTheMoveOf(each)
                                && (!each.isFinished() || each.isHeldOn(cluster)))
                .anyMatch(each -> each.taskOn(cluster)
                        .map(task -> task.isFedctls() && task.keepsCopy())
                        .orElseGet(() -> cordoned.flatMap(member ->
                                                each.eviction(member.taintsWhenDrained(scene.now()), scene.now()))
                                        .isPresent()
                                || (cordoned.isEmpty()
                                        && MovedFrom.of(each).departures().stream()
                                                .anyMatch(
                                                        home -> !home.clusters().containsKey(cluster)))));
    }

    /** Whether a binding tolerates all that is on a cordoned cluster so far. The scheduler ignores time limits. */
    private static boolean wouldReturn(Binding binding, String cluster, FleetState scene) {
        List<Toleration> tolerations = PlacementRules.tolerationsIn(binding.rules());
        return scene.cluster(cluster)
                .filter(MemberCluster::isCordoned)
                .filter(member -> binding.eviction(member.taintsWhenDrained(scene.now()), scene.now())
                        .isPresent())
                .filter(member -> member.taints().stream()
                        .allMatch(taint -> tolerations.stream().anyMatch(each -> each.tolerates(taint))))
                .isPresent();
    }
}
