package io.fedctl.patch.simulator;

import static io.fedctl.patch.simulator.Raw.json;
import static java.util.function.Predicate.not;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Karmada's controllers. Each has a queue, takes its time, and writes for whoever set it off. */
final class Controllers {
    /** The scheduler's choice for a binding. */
    interface Placer {
        Decision place(JsonNode binding, List<JsonNode> clusters);
    }

    /**
     * One run of the scheduler.
     *
     * @param failure null if it has found a placement
     * @param ran false if it had no need to look at the clusters
     */
    record Decision(Map<String, Integer> placement, String affinity, String failure, boolean ran) {}

    private record Item(String controller, Template template) {}

    private record Spot(Template template, String cluster) {}

    private static final Duration EVICTION_TIMEOUT = Duration.ofMinutes(10);

    /** Whether the taint manager runs. It does not by default. */
    boolean evicts;

    /** The controllers that do nothing for now, by name. The scheduler's patch counts as one: {@code scheduler's patch}. */
    final Set<String> stalled = new HashSet<>();

    private final World world;
    private final Placer placer;
    private final Set<Item> queued = new HashSet<>();
    private final Set<Item> timed = new HashSet<>();
    private final Map<Template, Author> toSchedule = new HashMap<>();
    private final Set<Template> scheduling = new HashSet<>();

    /** Those whose owner has changed them, until the scheduler has placed them anew. */
    private final Set<Template> changedByOwner = new HashSet<>();

    private final Map<Spot, Author> movedBy = new HashMap<>();
    private final Map<Template, Author> evictedBy = new HashMap<>();
    private final Map<String, Author> taintedBy = new HashMap<>();

    Controllers(World world, Placer placer) {
        this.world = world;
        this.placer = placer;
    }

    void changed(ApiServer.Change change) {
        if (change.isOfCluster()) {
            clusterChanged(change);
        } else {
            bindingChanged(world.templateAt(change.path()), change);
        }
    }

    void workChanged(Template template) {
        enqueue("status", template, this::aggregate);
    }

    void overridesChanged(Template template) {
        enqueue("dispatcher", template, this::dispatch);
    }

    void workDeleted(Template template) {
        workChanged(template);
        enqueue("dispatcher", template, this::dispatch);
    }

    /** The detector writes each policy's placement over its bindings', and every controller looks at everything again. */
    void restart() {
        world.log(() -> "Karmada's controllers restart");
        for (Template template : world.templates) {
            if (template.leader == null) {
                ObjectNode patch = (ObjectNode) Manifests.policy(template);
                ObjectNode placement = patch.withObject("/spec/placement");
                placement.set("clusterTolerations", placement.get("clusterTolerations"));
                world.server.patch(template.path(), patch, Author.KARMADA.through("detector"));
                reschedule(template, Author.KARMADA);
            }
        }
    }

    private void clusterChanged(ApiServer.Change change) {
        ClusterJson before = new ClusterJson(change.before());
        for (JsonNode taint : new ClusterJson(change.after()).taints()) {
            if (!before.taintKeys().contains(taint.path("key").asText())) {
                taintedBy.put(change.path() + taint.path("key").asText(), change.author());
            }
        }
        if (change.changesSpec()
                || !change.before().path("status").equals(change.after().path("status"))) {
            world.templates.forEach(
                    template -> reschedule(template, toSchedule.getOrDefault(template, change.author())));
        }
    }

    private void bindingChanged(Template template, ApiServer.Change change) {
        BindingJson after = new BindingJson(change.after());
        if (after.tasks().stream().anyMatch(not(Controllers::isSuppressed))) {
            enqueue("evictions", template, this::endTasks);
        }
        if (!change.changesSpec()) {
            return;
        }
        Set<String> was = new BindingJson(change.before()).scheduled().keySet();
        Set<String> is = after.scheduled().keySet();
        world.members.keySet().stream()
                .filter(cluster -> was.contains(cluster) != is.contains(cluster))
                .forEach(cluster -> movedBy.put(new Spot(template, cluster), change.author()));
        if (change.author() == Author.OWNER) {
            changedByOwner.add(template);
        }
        reschedule(template, change.author());
        enqueue("dispatcher", template, this::dispatch);
        if (template.leader != null && change.before().isMissingNode()) {
            enqueue("distributor", template, this::distribute);
        }
        template.needs.stream()
                .filter(need -> need.leader == template)
                .forEach(follower -> enqueue("distributor", follower, this::distribute));
    }

    private void reschedule(Template template, Author author) {
        if (template.leader == null) {
            toSchedule.merge(template, author, (first, next) -> first.isFedctl() && !next.isFedctl() ? first : next);
            enqueue("scheduler", template, this::schedule);
            if (evicts) {
                enqueue("taint manager", template, this::evict);
            }
        }
    }

    private void enqueue(String controller, Template template, Consumer<Template> reconcile) {
        Item item = new Item(controller, template);
        if (queued.add(item)) {
            later(controller, world.lag(), () -> {
                queued.remove(item);
                if (world.templates.contains(template)) {
                    reconcile.accept(template);
                }
            });
        }
    }

    private void later(String controller, long delay, Runnable work) {
        world.time.after(delay, () -> {
            if (stalled.contains(controller)) {
                later(controller, Timeline.SECOND / 2, work);
            } else {
                work.run();
            }
        });
    }

    /** Looks again every few seconds, as for a timeout. */
    private void requeue(String controller, Template template, Consumer<Template> reconcile) {
        Item item = new Item(controller, template);
        if (timed.add(item)) {
            world.time.after(5 * Timeline.SECOND, () -> {
                timed.remove(item);
                enqueue(controller, template, reconcile);
            });
        }
    }

    /** It decides in one step and patches in another, with no lock. */
    private void schedule(Template template) {
        if (!scheduling.add(template)) {
            return;
        }
        Author trigger = toSchedule.remove(template);
        Author author = (changedByOwner.contains(template) ? Author.KARMADA : trigger).through("scheduler");
        BindingJson read = world.binding(template);
        Decision decision = placer.place(
                read.json(),
                world.members.values().stream()
                        .map(member -> member.cluster().json())
                        .toList());
        if (decision.failure() == null) {
            changedByOwner.remove(template);
        }
        later("scheduler's patch", world.random.nextInt(5) == 0 ? world.lag() : 0, () -> {
            scheduling.remove(template);
            if (world.templates.contains(template)) {
                store(template, read, decision, author);
            }
            if (toSchedule.containsKey(template)) {
                enqueue("scheduler", template, this::schedule);
            }
        });
    }

    private void store(Template template, BindingJson read, Decision decision, Author author) {
        BindingJson patched = decision.placement().equals(read.scheduled())
                ? read
                : new BindingJson(world.server.patch(
                        template.path(),
                        Raw.setting("spec", "clusters", BindingJson.targets(decision.placement())),
                        author));
        ObjectNode patch = Raw.object();
        ObjectNode status = patch.putObject("status");
        if (decision.ran()) {
            status.putArray("conditions")
                    .addObject()
                    .put("type", "Scheduled")
                    .put("status", decision.failure() == null ? "True" : "False")
                    .put("message", Objects.toString(decision.failure(), ""));
        }
        if (decision.failure() == null) {
            status.put("schedulerObservedGeneration", patched.generation());
        }
        if (!decision.affinity().equals(read.affinity())) {
            status.put("schedulerObservingAffinityName", decision.affinity());
        }
        world.server.patch(template.path(), patch, author);
    }

    private void distribute(Template follower) {
        BindingJson binding = world.binding(follower);
        Map<String, Integer> clusters = world.binding(follower.leader).scheduled();
        Author author = binding.placed().keySet().stream()
                .filter(not(clusters::containsKey))
                .map(cluster -> movedBy.getOrDefault(new Spot(follower.leader, cluster), Author.KARMADA))
                .min(Comparator.comparing(Author::isFedctl))
                .orElse(Author.KARMADA);
        List<JsonNode> requirers = binding.spec()
                .path("requiredBy")
                .valueStream()
                .map(each -> each.has("namespace") ? Manifests.requirer(follower.leader, clusters) : each)
                .toList();
        world.server.patch(
                follower.path(), Raw.setting("spec", "requiredBy", requirers), author.through("distributor"));
    }

    /** No Work is created or updated while one that is purged directly is still there. A held one is never updated. */
    private void dispatch(Template template) {
        BindingJson binding = world.binding(template);
        Map<String, Integer> placed = binding.placed();
        world.copiesOf(template)
                .filter(copy -> !copy.terminating && !binding.keeps(copy.member.name))
                .forEach(Copy::terminate);
        if (binding.tasks().stream()
                .filter(BindingJson::isDirect)
                .map(BindingJson::clusterOf)
                .anyMatch(cluster -> !placed.containsKey(cluster)
                        && world.copiesOf(template).anyMatch(copy -> copy.member.name.equals(cluster)))) {
            return;
        }
        placed.forEach((cluster, replicas) -> {
            Member member = world.members.get(cluster);
            Copy copy = member.copies.get(template);
            Fences.Overrides overrides = world.fences.on(template, cluster);
            int size = overrides
                    .replicas()
                    .orElse(template.sizeOn(cluster, template.isWorkload() ? binding.dispatched(cluster) : replicas));
            if (copy == null) {
                if (overrides.replicas().isEmpty()) {
                    world.oracle.creating(
                            template, member, movedBy.getOrDefault(new Spot(template, cluster), Author.KARMADA));
                }
                member.copies.put(template, new Copy(world, template, member, size));
                member.copies.get(template).overrides = overrides;
            } else if (!copy.terminating && (copy.asked != size || !copy.overrides.equals(overrides))) {
                copy.asked = size;
                copy.overrides = overrides;
                copy.wake();
            }
        });
    }

    /** It leaves out a Work that is being deleted, but runs only when some Work's status changes or a Work is gone. */
    private void aggregate(Template template) {
        List<Copy> reporting = world.copiesOf(template)
                .filter(copy -> copy.report != null && !copy.terminating)
                .toList();
        reporting.forEach(Copy::published);
        world.server.patch(
                template.path(),
                Raw.setting(
                        "status",
                        "aggregatedStatus",
                        reporting.stream().map(copy -> copy.report).toList()),
                Author.KARMADA.through("status"));
    }

    private void endTasks(Template template) {
        BindingJson binding = world.binding(template);
        JsonNode status = binding.json().path("status");
        boolean healthy = status.path("schedulerObservedGeneration").asInt() == binding.generation()
                && binding.scheduled().keySet().stream()
                        .allMatch(cluster -> status.path("aggregatedStatus")
                                .valueStream()
                                .anyMatch(each ->
                                        each.path("clusterName").asText().equals(cluster)
                                                && each.path("health").asText().equals("Healthy")));
        List<JsonNode> open = binding.tasks().stream()
                .filter(task ->
                        isSuppressed(task) || !(healthy || hasPassed(task.path("creationTimestamp"), EVICTION_TIMEOUT)))
                .toList();
        world.server.patch(
                template.path(),
                Raw.setting("spec", "gracefulEvictionTasks", open),
                evictedBy.getOrDefault(template, Author.KARMADA).through("evictions"));
        if (!open.stream().allMatch(Controllers::isSuppressed)) {
            requeue("evictions", template, this::endTasks);
        }
    }

    private void evict(Template template) {
        for (String cluster : world.binding(template).scheduled().keySet()) {
            Member member = world.members.get(cluster);
            member.cluster().taints().stream()
                    .filter(taint -> taint.path("effect").asText().equals("NoExecute") && isDue(template, taint))
                    .findFirst()
                    .ifPresent(taint -> evict(
                            template,
                            cluster,
                            taintedBy.get(member.path() + taint.path("key").asText())));
        }
    }

    private boolean isDue(Template template, JsonNode taint) {
        Optional<JsonNode> toleration = Raw.parse(
                        Raw.annotation(world.binding(template).json(), BindingJson.APPLIED_PLACEMENT))
                .path("clusterTolerations")
                .valueStream()
                .filter(each -> each.path("effect").asText("NoExecute").equals("NoExecute")
                        && (!each.has("key") || each.get("key").equals(taint.get("key"))))
                .findFirst();
        if (toleration.isEmpty() || !toleration.get().has("tolerationSeconds")) {
            return toleration.isEmpty();
        }
        requeue("taint manager", template, this::evict);
        return hasPassed(
                taint.path("timeAdded"),
                Duration.ofSeconds(toleration.get().get("tolerationSeconds").asInt()));
    }

    private void evict(Template template, String cluster, Author author) {
        BindingJson binding = world.binding(template);
        Map<String, Integer> rest = binding.scheduled();
        int replicas = rest.remove(cluster);
        List<JsonNode> tasks = new ArrayList<>(binding.tasks());
        if (tasks.stream().map(BindingJson::clusterOf).noneMatch(cluster::equals)) {
            tasks.add(json(
                    "{fromCluster: '%s', producer: 'TaintManager', purgeMode: '%s', replicas: %d, creationTimestamp: '%s'}",
                    cluster, template.purgesDirectly ? "Directly" : "Gracefully", replicas, world.time.instant()));
        }
        ObjectNode patch = Raw.setting("spec", "clusters", BindingJson.targets(rest));
        patch.withObjectProperty("spec").putArray("gracefulEvictionTasks").addAll(tasks);
        evictedBy.put(template, author);
        world.server.patch(template.path(), patch, author.through("taint manager"));
    }

    private boolean hasPassed(JsonNode since, Duration duration) {
        return !Instant.parse(since.asText()).plus(duration).isAfter(world.time.instant());
    }

    private static boolean isSuppressed(JsonNode task) {
        return task.path("suppressDeletion").asBoolean();
    }
}
