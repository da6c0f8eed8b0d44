package io.fedctl.api.internal.karmada.migration;

import static java.util.Comparator.comparing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.api.internal.karmada.model.Binding;
import io.fedctl.api.internal.karmada.model.EvictionTask;
import io.fedctl.api.internal.karmada.model.FleetState;
import io.fedctl.api.internal.karmada.model.Placement;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Json;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** The only fields of a binding that fedctl writes. It changes no task of another producer, except by {@link #cancel}. */
final class BindingEditor {
    private static final String HANDOVER = "Handover";
    private static final String FENCE = "Fence";
    private static final String PRESERVED_STATE = "preservedLabelState";

    private final FleetState state;
    private final List<EvictionTask> tasks;
    private Resource binding;

    BindingEditor(Binding binding, FleetState state) {
        this.binding = binding.resource();
        this.tasks = new ArrayList<>(binding.tasks());
        this.state = state;
    }

    BindingEditor place(Placement placement) {
        ArrayNode targets = Json.array();
        placement.replicas().forEach((name, replicas) -> {
            ObjectNode target = targets.addObject().put("name", name);
            if (replicas > 0) {
                target.put("replicas", replicas);
            }
        });
        if (!placement.equals(new Binding(binding).placed())) {
            binding = binding.with(placement.isEmpty() ? null : targets, "spec", "clusters");
        }
        return this;
    }

    /** Keeps the copy on a cluster running, with no timeout, and the scheduler away from there. */
    BindingEditor hold(String cluster, int replicas) {
        ObjectNode task = task(cluster, HANDOVER, state.dialect().graceful()).put("suppressDeletion", true);
        return put(replicas > 0 ? task.put("replicas", replicas) : task);
    }

    /** Deletes the copy on a cluster before any other is made, and keeps the scheduler away until fedctl lets go. */
    BindingEditor bar(String cluster) {
        return put(task(cluster, HANDOVER, state.dialect().direct()).put("suppressDeletion", true));
    }

    /** Keeps the scheduler from clusters that have no copy. Karmada would end a task that is not held at once, as the placed copies are healthy. */
    BindingEditor fence(Collection<String> clusters) {
        return fence(clusters, true);
    }

    /** Keeps a binding that is placed nowhere from being placed. Karmada ends that after ten minutes, should fedctl never come back. */
    BindingEditor fenceForAWhile(Collection<String> clusters) {
        return fence(clusters, false);
    }

    BindingEditor unfence() {
        tasks.removeIf(BindingEditor::isFence);
        return this;
    }

    static boolean isFence(EvictionTask task) {
        return task.isFedctls() && Json.text(task.json(), "reason").equals(FENCE);
    }

    BindingEditor letGo(String cluster) {
        tasks.removeIf(task -> task.cluster().equals(cluster) && task.isFedctls());
        return this;
    }

    /** Calls off an eviction by the taint manager. */
    BindingEditor cancel(String cluster) {
        tasks.removeIf(task -> task.cluster().equals(cluster) && task.producer().equals(EvictionTask.TAINT_MANAGER));
        return this;
    }

    /** Sets the message of fedctl's task on a cluster. */
    BindingEditor message(String cluster, String message) {
        return amend(cluster, task -> task.put("message", message));
    }

    /** Has Karmada put these labels on the copy that replaces the one on a cluster. */
    BindingEditor preserve(String cluster, Map<String, String> labels, Set<String> before) {
        return labels.isEmpty()
                ? this
                : amend(cluster, task -> {
                    task.set(PRESERVED_STATE, MoveJson.object(labels));
                    task.set("clustersBeforeFailover", Records.names(before));
                });
    }

    BindingEditor record(Move move) {
        return annotate(Move.ANNOTATION, MoveJson.write(move));
    }

    BindingEditor record(MovedFrom record) {
        return annotate(MovedFrom.ANNOTATION, record.toJson());
    }

    BindingEditor endMove() {
        return annotate(Move.ANNOTATION, MissingNode.getInstance());
    }

    /** Karmada reads the preserved state from the last task alone. */
    Resource edited() {
        List<EvictionTask> ordered = tasks.stream()
                .sorted(comparing(task -> task.isFedctls() && task.json().has(PRESERVED_STATE)))
                .toList();
        return binding.with(
                ordered.isEmpty() ? null : Json.array(ordered, EvictionTask::json), "spec", "gracefulEvictionTasks");
    }

    private BindingEditor fence(Collection<String> clusters, boolean held) {
        Placement placed = new Binding(binding).placed();
        clusters.stream()
                .filter(cluster -> !placed.has(cluster) && find(cluster).isEmpty())
                .map(cluster -> task(cluster, FENCE, state.dialect().direct()))
                .forEach(task -> put(held ? task.put("suppressDeletion", true) : task));
        return this;
    }

    private BindingEditor annotate(String key, JsonNode json) {
        binding = binding.withAnnotation(key, json.isMissingNode() ? null : Json.compact(json));
        return this;
    }

    /** Without a time of its own, the eviction controller would add one, and older ones do that with no lock. */
    private ObjectNode task(String cluster, String reason, String purgeMode) {
        return Json.object()
                .put("fromCluster", cluster)
                .put("producer", EvictionTask.FEDCTL)
                .put("reason", reason)
                .put("purgeMode", purgeMode)
                .put(
                        "creationTimestamp",
                        state.now().truncatedTo(ChronoUnit.SECONDS).toString());
    }

    private BindingEditor put(ObjectNode task) {
        EvictionTask added = new EvictionTask(task);
        letGo(added.cluster());
        if (find(added.cluster()).isEmpty()) {
            tasks.add(added);
        }
        return this;
    }

    private BindingEditor amend(String cluster, Consumer<ObjectNode> change) {
        tasks.replaceAll(task -> {
            if (!task.isFedctls() || !task.cluster().equals(cluster)) {
                return task;
            }
            ObjectNode json = task.json().deepCopy();
            change.accept(json);
            return new EvictionTask(json);
        });
        return this;
    }

    private Optional<EvictionTask> find(String cluster) {
        return tasks.stream().filter(task -> task.cluster().equals(cluster)).findFirst();
    }
}
