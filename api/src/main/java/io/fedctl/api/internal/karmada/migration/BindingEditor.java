package io.fedctl.api.internal.karmada.migration;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.fedctl.api.internal.karmada.model.Binding;
import io.fedctl.api.internal.karmada.model.EvictionTask;
import io.fedctl.api.internal.karmada.model.TaskDialect;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The only fields of a binding that fedctl writes. It changes no task of another producer, except by {@link #cancel}. */
final class BindingEditor {

    private final TaskDialect dialect;
    private final List<EvictionTask> tasks;
    private Resource binding;

    BindingEditor(Binding binding, FleetState scene) {
        this.binding = binding.resource();
        this.tasks = new ArrayList<>(binding.tasks());
        this.dialect = scene.setting().dialect();
    }

    BindingEditor place(Map<String, Integer> placement) {
        ArrayNode targets = Json.array();
        new TreeMap<>(placement).forEach((name, replicas) -> {
            ObjectNode target = targets.addObject().put("name", name);
            if (replicas > 0) {
                target.put("replicas", replicas);
            }
        });
        if (!placement.equals(new Binding(binding).assigned())) {
            binding = binding.with(placement.isEmpty() ? null : targets, "spec", "clusters");
        }
        return this;
    }

    BindingEditor affinity(String name) {
        binding = name.isEmpty()
                ? binding
                : binding.with(TextNode.valueOf(name), "status", "schedulerObservingAffinityName");
        return this;
    }

    /** Keeps the copy on a cluster running, with no timeout, and the scheduler away from there. */
    BindingEditor hold(String cluster, int replicas) {
        return task(cluster, replicas, dialect.graceful(), true);
    }

    /** Deletes the copy on a cluster before any other is made, and keeps the scheduler away until fedctl lets go. */
    BindingEditor bar(String cluster) {
        return task(cluster, 0, dialect.direct(), true);
    }

    /** As {@link #bar}, until Karmada finds the workload healthy. */
    BindingEditor purge(String cluster) {
        return task(cluster, 0, dialect.direct(), false);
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

    /** Sets an annotation, or removes it if the text is empty. */
    BindingEditor annotate(String key, String text) {
        binding = binding.withAnnotation(key, text.isEmpty() ? null : text);
        return this;
    }

    Resource edited() {
        return binding.with(
                tasks.isEmpty() ? null : Json.array(tasks, EvictionTask::json), "spec", "gracefulEvictionTasks");
    }

    private BindingEditor task(String cluster, int replicas, String purgeMode, boolean held) {
        letGo(cluster);
        if (tasks.stream().noneMatch(task -> task.cluster().equals(cluster))) {
            ObjectNode task = Json.object()
                    .put("fromCluster", cluster)
                    .put("producer", EvictionTask.FEDCTL)
                    .put("reason", "Handover")
                    .put("purgeMode", purgeMode);
            if (replicas > 0) {
                task.put("replicas", replicas);
            }
            tasks.add(new EvictionTask(held ? task.put("suppressDeletion", true) : task));
        }
        return this;
    }
}
