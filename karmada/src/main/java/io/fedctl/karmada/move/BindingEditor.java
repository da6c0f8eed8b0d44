package io.fedctl.karmada.move;

import static java.util.Comparator.comparing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.api.impact.Placement;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Json;
import io.fedctl.karmada.copy.CopyRecord;
import io.fedctl.karmada.copy.VolumeLineage;
import io.fedctl.karmada.data.LeftVolumes;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.EvictionTask;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.model.Requirer;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;

/** The only fields of a binding that fedctl writes. It changes no task of another producer, except by {@link #cancel}. */
final class BindingEditor {
    /** What a task names that is about no cluster, and only carries labels. */
    static final String NO_CLUSTER = "fedctl.io/state";

    static final String PRESERVED_STATE = "preservedLabelState";
    private static final String HANDOVER = "Handover";

    private final FleetState state;
    private final List<EvictionTask> tasks;
    private final SortedSet<String> updated = new TreeSet<>();
    private final boolean purgesDirectly;
    private Resource binding;
    private Placement placed;

    BindingEditor(Binding binding, FleetState state) {
        this.binding = binding.resource();
        this.tasks = new ArrayList<>(binding.tasks());
        this.state = state;
        this.purgesDirectly = binding.purgesDirectly();
        this.placed = binding.placed();
        this.binding
                .at("spec", "requiredBy")
                .valueStream()
                .filter(BindingEditor::isOwnRequirer)
                .forEach(own -> own.path("clusters").forEach(each -> updated.add(Json.text(each, "name"))));
    }

    /** An entry keeps the fields that fedctl does not know, and a new one gets those of an entry of its size that it replaces. */
    BindingEditor place(Placement next) {
        if (next.equals(placed)) {
            return this;
        }
        Map<String, JsonNode> entries = new HashMap<>();
        Map<Integer, JsonNode> replaced = new HashMap<>();
        for (JsonNode entry : binding.at("spec", "clusters")) {
            entries.put(Json.text(entry, "name"), entry);
            if (!next.has(Json.text(entry, "name"))) {
                replaced.putIfAbsent(entry.path("replicas").asInt(), entry);
            }
        }
        ArrayNode targets = Json.array(next.clusters(), name -> {
            JsonNode model = entries.getOrDefault(name, replaced.getOrDefault(next.on(name), Json.object()));
            ObjectNode target = model.<ObjectNode>deepCopy().put("name", name);
            return next.on(name) > 0 ? target.put("replicas", next.on(name)) : target.without("replicas");
        });
        binding = binding.with(next.isEmpty() ? null : targets, "spec", "clusters");
        placed = next;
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

    /** Keeps the scheduler from a cluster whose copy is being deleted, and lets Karmada update the others meanwhile. */
    BindingEditor barWithoutWaiting(String cluster) {
        return put(
                task(cluster, EvictionTask.BARRED, state.dialect().graceful()).put("suppressDeletion", true));
    }

    /** Has Karmada go on updating a held copy, as it does for one that a workload requires. That ends with the hold. */
    BindingEditor keepUpdating(String cluster) {
        updated.add(cluster);
        return this;
    }

    /** Has Karmada put these labels on the placed copy, until {@link #unfence}. */
    BindingEditor carry(Map<String, String> labels) {
        return put(task(NO_CLUSTER, EvictionTask.FENCE, state.dialect().direct())
                        .put("suppressDeletion", true))
                .preserve(NO_CLUSTER, labels, Set.of());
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
        return task.isFedctls(EvictionTask.FENCE);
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

    /** Whether a task has these labels for the copies of a placement. Karmada passes over a cluster that had one before. */
    boolean preserves(Map<String, String> labels, Placement next) {
        return tasks.stream()
                .anyMatch(task ->
                        Json.stringMap(task.json().path(PRESERVED_STATE)).equals(labels)
                                && !next.hasAny(Json.strings(task.json().path("clustersBeforeFailover"))));
    }

    BindingEditor record(Move move) {
        return annotate(Move.ANNOTATION, MoveJson.write(move));
    }

    BindingEditor record(MovedFrom record) {
        return annotate(MovedFrom.ANNOTATION, record.toJson());
    }

    BindingEditor record(LeftVolumes volumes) {
        return annotate(LeftVolumes.ANNOTATION, volumes.toJson());
    }

    BindingEditor record(CopyRecord copy) {
        return annotate(CopyRecord.ANNOTATION, copy.toJson());
    }

    BindingEditor record(VolumeLineage lineage) {
        return annotate(VolumeLineage.ANNOTATION, lineage.toJson());
    }

    BindingEditor endCopy() {
        return annotate(CopyRecord.ANNOTATION, MissingNode.getInstance());
    }

    BindingEditor endMove() {
        return annotate(Move.ANNOTATION, MissingNode.getInstance());
    }

    /** Karmada reads the preserved state from the last task alone. */
    Resource edited() {
        List<EvictionTask> ordered = tasks.stream()
                .sorted(comparing((EvictionTask task) ->
                                task.isFedctls() && task.json().has(PRESERVED_STATE))
                        .thenComparing(task -> task.cluster().equals(NO_CLUSTER)))
                .toList();
        return withOwnRequirer()
                .with(
                        ordered.isEmpty() ? null : Json.array(ordered, EvictionTask::json),
                        "spec",
                        "gracefulEvictionTasks");
    }

    /** A fence reaches only the copies that Karmada updates. */
    private Resource withOwnRequirer() {
        if (!binding.text("metadata", "annotations", CopyRecord.ANNOTATION).isEmpty()) {
            tasks.forEach(task -> updated.add(task.cluster()));
        }
        if (updated.isEmpty()) {
            return binding;
        }
        List<JsonNode> stored = binding.at("spec", "requiredBy").valueStream().toList();
        List<JsonNode> requirers = new ArrayList<>(stored);
        requirers.removeIf(BindingEditor::isOwnRequirer);
        List<String> held = updated.stream()
                .filter(cluster -> find(cluster)
                        .filter(task -> task.isFedctls() && task.keepsCopy())
                        .isPresent())
                .toList();
        if (!held.isEmpty()) {
            ArrayNode clusters = Json.array(held, cluster -> {
                int replicas = find(cluster).orElseThrow().replicas();
                return replicas > 0
                        ? Json.object().put("name", cluster).put("replicas", replicas)
                        : Json.object().put("name", cluster);
            });
            requirers.add(Json.object().put("name", Requirer.HOLD).set("clusters", clusters));
        }
        return requirers.size() == stored.size() && requirers.containsAll(stored)
                ? binding
                : binding.with(requirers.isEmpty() ? null : Json.array(requirers, each -> each), "spec", "requiredBy");
    }

    private static boolean isOwnRequirer(JsonNode requirer) {
        return Json.text(requirer, "name").equals(Requirer.HOLD);
    }

    /** A cluster that is down may have a Work that never goes, and a direct task there would stop every update. */
    private BindingEditor fence(Collection<String> clusters, boolean held) {

        clusters.stream()
                .filter(cluster -> !placed.has(cluster) && find(cluster).isEmpty())
                .map(cluster -> task(
                        cluster,
                        EvictionTask.FENCE,
                        purgesDirectly || state.isReady(cluster)
                                ? state.dialect().direct()
                                : state.dialect().graceful()))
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
