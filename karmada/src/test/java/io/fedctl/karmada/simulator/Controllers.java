package io.fedctl.karmada.simulator;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.api.impact.Placement;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Json;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.EvictionTask;
import io.fedctl.karmada.model.KarmadaVersion;
import io.fedctl.karmada.model.MemberCluster;
import io.fedctl.karmada.scheduler.Scheduler;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Karmada's controllers, each of which may take its time. */
final class Controllers {
    static final String SCHEDULER = "scheduler";
    private static final Duration EVICTION_TIMEOUT = Duration.ofMinutes(10);

    /** A run of the scheduler whose patch has yet to land. */
    private record Decision(Binding read, Scheduler.Outcome outcome, String affinity, boolean ran, Instant lands) {}

    private final World world;
    private final ApiServer server;
    private final Map<String, List<Long>> scheduled = new HashMap<>();
    /** What a binding's controllers had seen when they last found nothing to do. */
    private final Map<String, List<Object>> restingAt = new HashMap<>();

    private final Map<String, Decision> decisions = new HashMap<>();

    Controllers(World world) {
        this.world = world;
        this.server = world.server;
    }

    /** Gives each controller a chance at one binding. */
    void tick(String key) {
        List<Object> inputs = List.of(server.bindingLog.size(), world.taintChanges, world.disturbances);
        if (inputs.equals(restingAt.get(key))) {
            return;
        }
        boolean thorough = world.random.nextInt(3) == 0;
        List<Consumer<Binding>> all = List.of(
                this::schedule,
                this::schedule,
                this::distribute,
                this::dispatch,
                this::aggregate,
                this::endTasks,
                this::evict);
        for (Consumer<Binding> controller : all) {
            if (thorough || world.random.nextInt(3) > 0) {
                controller.accept(server.binding(key));
            }
        }
        Binding binding = server.binding(key);
        boolean busy = world.members.tick(binding, world.random, world.now)
                || decisions.containsKey(key)
                || !binding.tasks().stream().allMatch(EvictionTask::isHeld);
        if (thorough
                && !busy
                && server.bindingLog.size() == (int) inputs.get(0)
                && binding.appliedTolerations().isEmpty()) {
            restingAt.put(key, inputs);
        }
    }

    /** After a restart, the detector writes each policy's placement over the binding's, and the scheduler applies it. */
    void restart(Map<String, Binding> original) {
        original.forEach((key, then) -> {
            if (then.rules().isObject()) {
                server.put(
                        server.binding(key)
                                .resource()
                                .with(then.rules(), "spec", "placement")
                                .withAnnotation(Binding.APPLIED_PLACEMENT, then.annotation(Binding.APPLIED_PLACEMENT)),
                        "detector");
            }
        });
    }

    /** It decides in one step and patches in another, with no lock. */
    private void schedule(Binding binding) {
        Decision decision = decisions.get(binding.key());
        if (decision != null) {
            if (!world.now.isBefore(decision.lands())) {
                patch(binding, decisions.remove(binding.key()));
            }
            return;
        }
        List<Long> trigger =
                List.of(binding.resource().at("metadata", "generation").asLong(), world.taintChanges);
        if (binding.whySkipped().isPresent() || trigger.equals(scheduled.put(binding.key(), trigger))) {
            return;
        }
        Scheduler scheduler = Scheduler.of(binding, KarmadaVersion.ASSUMED);
        Scheduler.Outcome from =
                new Scheduler.Outcome(binding.placed(), scheduler.rules().termIndex(binding.currentTerm()), null);
        Scheduler.Outcome outcome = scheduler.reruns(binding.placed(), Map.of())
                ? scheduler.schedule(
                        from,
                        binding.tasks().stream().map(EvictionTask::cluster).collect(toSet()),
                        server.members())
                : from;
        decisions.put(
                binding.key(),
                new Decision(
                        binding,
                        outcome,
                        scheduler.rules().terms().get(outcome.term()).name(),
                        scheduler.reruns(binding.placed(), Map.of()),
                        world.now.plusSeconds(world.random.nextInt(4) == 0 ? 3 : 0)));
    }

    private void patch(Binding now, Decision decision) {
        Binding patched = decision.read();
        if (!decision.outcome().placement().equals(decision.read().placed())) {
            patched = server.put(
                    now.resource().with(targets(decision.outcome().placement()), "spec", "clusters"), SCHEDULER);
        }
        Resource current = server.binding(now.key()).resource();
        ObjectNode status =
                current.at("status").isObject() ? current.at("status").deepCopy() : Json.object();
        boolean failed = decision.outcome().failure() != null;
        if (decision.ran()) {
            status.putArray("conditions")
                    .addObject()
                    .put("type", "Scheduled")
                    .put("status", failed ? "False" : "True")
                    .put("message", failed ? decision.outcome().failure() : "");
        }
        if (!failed) {
            status.set("schedulerObservedGeneration", patched.resource().at("metadata", "generation"));
        }
        if (!decision.affinity().equals(decision.read().currentTerm())) {
            status.put("schedulerObservingAffinityName", decision.affinity());
        }
        server.put(current.with(status, "status"), SCHEDULER);
    }

    private void distribute(Binding dependency) {
        if (dependency.requirers().stream()
                .allMatch(each -> each.clusters()
                        .equals(server.binding(each.key()).placed().clusters()))) {
            return;
        }
        server.put(
                dependency
                        .resource()
                        .with(
                                Json.array(dependency.requirers(), each -> {
                                    Binding workload = server.binding(each.key());
                                    return Json.object()
                                            .put(
                                                    "namespace",
                                                    workload.resource().namespace())
                                            .put("name", workload.resource().name())
                                            .set("clusters", targets(workload.placed()));
                                }),
                                "spec",
                                "requiredBy"),
                "distributor");
    }

    /** No Work is created or updated while a directly purged one is still there. */
    private void dispatch(Binding binding) {
        SortedMap<String, Members.Running> copies = world.members.of(binding.key());
        Placement placement = binding.placement();
        for (Members.Running copy : copies.values()) {
            if (!copy.terminating
                    && !placement.has(copy.cluster)
                    && binding.taskOn(copy.cluster)
                            .filter(task -> !task.purgesDirectly())
                            .isEmpty()) {
                world.invariants.deleting(binding, copy);
                copy.terminating = true;
            }
        }
        if (binding.tasks().stream()
                .anyMatch(task -> task.purgesDirectly()
                        && copies.containsKey(task.cluster())
                        && !placement.has(task.cluster()))) {
            return;
        }
        placement.forEach((cluster, size) -> {
            Members.Running copy = copies.get(cluster);
            if (copy == null) {
                world.invariants.creating(binding, cluster);
                copies.put(cluster, new Members.Running(cluster, size, world.now));
            } else if (!copy.terminating) {
                copy.wanted = size;
            }
        });
    }

    private void aggregate(Binding binding) {
        Collection<Members.Running> copies = world.members.of(binding.key()).values();
        ArrayNode statuses =
                Json.array(copies.stream().filter(copy -> copy.reported != null).toList(), copy -> copy.reported);
        copies.stream()
                .filter(copy -> copy.reported != null
                        && copy.reported.at("/status/readyReplicas").asInt() <= copy.ready)
                .forEach(copy -> copy.unreportedLoss = 0);
        if (!statuses.equals(binding.resource().at("status", "aggregatedStatus"))) {
            server.put(binding.resource().with(statuses, "status", "aggregatedStatus"), "status");
        }
    }

    private void endTasks(Binding binding) {
        if (binding.tasks().stream().allMatch(EvictionTask::isHeld)) {
            return;
        }
        boolean healthy = binding.isScheduled()
                && binding.placed().clusters().stream()
                        .allMatch(cluster -> binding.statusOn(cluster).isHealthy());
        setTasks(
                binding,
                binding.resource(),
                binding.tasks().stream()
                        .filter(task -> task.isHeld()
                                || (!healthy
                                        && world.now.isBefore(
                                                Json.time(task.json().path("creationTimestamp"))
                                                        .orElseThrow()
                                                        .plus(EVICTION_TIMEOUT))))
                        .map(EvictionTask::json)
                        .toList());
    }

    private void evict(Binding binding) {
        for (MemberCluster cluster : world.evicts ? server.members() : List.<MemberCluster>of()) {
            if (binding.placed().has(cluster.name())
                    && binding.eviction(cluster.taints(), world.now)
                            .filter(eviction -> eviction.isDue(world.now))
                            .isPresent()) {
                JsonNode task = Json.object()
                        .put("fromCluster", cluster.name())
                        .put("producer", EvictionTask.TAINT_MANAGER)
                        .put("replicas", binding.placed().on(cluster.name()))
                        .put("creationTimestamp", world.now.toString());
                setTasks(
                        binding,
                        binding.resource()
                                .with(
                                        targets(binding.placed()
                                                .without(Set.of(cluster.name()))),
                                        "spec",
                                        "clusters"),
                        Stream.concat(
                                        binding.tasks().stream().map(EvictionTask::json),
                                        binding.taskOn(cluster.name()).isPresent() ? Stream.empty() : Stream.of(task))
                                .toList());
                return;
            }
        }
    }

    private void setTasks(Binding binding, Resource next, List<JsonNode> tasks) {
        server.update(
                binding,
                next.with(tasks.isEmpty() ? null : Json.array(tasks, task -> task), "spec", "gracefulEvictionTasks"),
                "eviction");
    }

    static JsonNode targets(Placement placement) {
        return placement.isEmpty()
                ? null
                : Json.array(placement.clusters(), cluster -> {
                    ObjectNode target = Json.object().put("name", cluster);
                    return placement.on(cluster) > 0 ? target.put("replicas", placement.on(cluster)) : target;
                });
    }
}
