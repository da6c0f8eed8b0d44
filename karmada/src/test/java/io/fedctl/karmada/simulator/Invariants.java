package io.fedctl.karmada.simulator;

import io.fedctl.api.impact.Impact;
import io.fedctl.api.impact.Placement;
import io.fedctl.api.impact.Risk;
import io.fedctl.karmada.health.Copy;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.EvictionTask;
import io.fedctl.karmada.model.Role;
import io.fedctl.karmada.move.Hook;
import io.fedctl.karmada.move.Move;
import io.fedctl.karmada.move.MovedFrom;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Judges every write by what really runs in the members. It shares no rule with the reconciler. */
final class Invariants {
    private final World world;

    /** By binding key, the ready replicas of each copy when its present move began or turned round. */
    private final Map<String, Placement> had = new HashMap<>();

    private final Map<String, Placement> origins = new HashMap<>();

    /** By binding key. A workload that arrives after fedctl's last write to an object is Karmada's to supply. */
    private final Map<String, Instant> lastWrites = new HashMap<>();

    private final Set<String> rescaled = new HashSet<>();

    /** By namespace and cluster, where a user's own scale-down has deleted a copy. */
    private final Set<List<String>> scaledOff = new HashSet<>();

    private final Set<String> serving = new HashSet<>();
    /** The workloads that a run has warned would be parted from their Service. */
    private final Set<String> parted = new HashSet<>();

    /** The workloads that have had to leave all their clusters. A gateway is then no resident, and moves in no order. */
    private final Set<String> uprooted = new HashSet<>();

    /** By binding key, where a hook has sent the traffic during the present move. */
    private final Map<String, Set<String>> traffic = new HashMap<>();

    private Fedctl writer;
    private boolean late;

    private boolean mayDeleteClaims;

    /** Whether a copy has been sickened or a member broken, so that an outage need not be fedctl's doing. */
    boolean harmed;

    Invariants(World world) {
        this.world = world;
    }

    void warned(Impact impact) {
        impact.where(each -> each.risks().stream()
                        .anyMatch(risk -> risk.type() == Risk.Type.PARTED
                                && risk.toString().contains("/service")))
                .forEach(workload -> parted.add(Binding.key(workload)));
    }

    /** Runs a write of fedctl's. A late one was decided some time ago. */
    <T> T during(Fedctl process, boolean isLate, Supplier<T> write) {
        writer = process;
        late = isLate;

        mayDeleteClaims |= process.command.limits().deleteClaims();
        T result = write.get();
        writer = null;
        return result;
    }

    void changed(Binding before, Binding after, String author) {
        if (writer != null) {
            lastWrites.put(after.key(), world.now.minusSeconds(1));
            keepsTheTraffic(before, after);
        }
        if (before.replicas() != after.replicas()) {
            rescaled.add(after.key());
        }
        if (author.equals(Controllers.SCHEDULER) && rescaled.contains(after.key())) {
            before.placed()
                    .without(after.placed().clusters())
                    .clusters()
                    .forEach(cluster -> scaledOff.add(List.of(after.resource().namespace(), cluster)));
        }
        require(
                !before.isFinished()
                        || Move.of(before).isPresent()
                        || after.placed().equals(before.placed()),
                1,
                after.key() + " has finished, and is moved");
        if (after.replicas() == 0 || author.equals("status") || before.purgesDirectly()) {
            return;
        }
        if (writer != null) {
            noteMove(before, after);
            keepsReadyReplicas(before, after);
        } else if (author.equals(Controllers.SCHEDULER) && !rescaled.contains(after.key())) {
            require(
                    ready(before, copies(before)) <= ready(before, copies(after)),
                    1,
                    "the scheduler was left to delete ready replicas of " + after.key());
        }
    }

    /** Invariants 2 and 3, as Karmada deletes a Work. */
    void deleting(Binding binding, Members.Running copy) {
        boolean used = workloadsOf(binding)
                .anyMatch(workload -> copies(workload).has(copy.cluster)
                        && world.members
                                .live(workload.key(), copy.cluster)
                                .filter(each -> each.everRan
                                        && !each.created.isAfter(lastWrites.getOrDefault(binding.key(), Instant.MAX)))
                                .isPresent());
        String what = binding.key() + " is deleted on " + copy.cluster;
        require(binding.role() != Role.CONTAINER, 2, what);
        require(
                mayDeleteClaims
                        || scaledOff.contains(List.of(binding.resource().namespace(), copy.cluster))
                        || !copy.everRan
                        || !(binding.isClaim() || binding.id().kind().equals("StatefulSet")),
                2,
                what + " with its data");
        require(!binding.servesOthers() || !used, 3, what + ", where a workload may need it");
    }

    void creating(Binding binding, String cluster) {
        boolean single = binding.purgesDirectly()
                && binding.placed().clusters().size() == 1
                && !binding.currentTerm().isEmpty()
                && !harmed
                && !rescaled.contains(binding.key())
                && binding.rules().at("/clusterAffinities/0/clusterNames").size() == 1
                && binding.tasks().stream().allMatch(EvictionTask::isFedctls);
        require(
                !single
                        || Applications.CLUSTERS.stream()
                                .noneMatch(other -> !other.equals(cluster)
                                        && world.members.hasPods(binding.key(), other, world.now)),
                1,
                binding.key() + " runs twice");
    }

    /** A claim holds data once its workload has run beside it, and each application can always answer a request. */
    void tick() {
        for (Binding web : world.server.bindings.values()) {
            if (!web.resource().name().equals("web")) {
                continue;
            }
            String namespace = web.resource().namespace() + "/";
            List<String> running = Applications.CLUSTERS.stream()
                    .filter(cluster -> world.members.ready(web.key(), cluster) > 0)
                    .toList();
            Stream.of("data", "disk")
                    .forEach(claim -> running.forEach(cluster ->
                            world.members.live(namespace + claim, cluster).ifPresent(copy -> copy.everRan = true)));
            boolean answers = running.stream()
                    .anyMatch(cluster -> Stream.of(
                                    "service", "config", uprooted.contains(namespace + "gateway") ? "" : "gateway")
                            .map(namespace::concat)
                            .filter(world.server.bindings::containsKey)
                            .allMatch(key -> world.members
                                    .live(key, cluster)
                                    .filter(copy -> copy.size == 0 || copy.ready > 0)
                                    .isPresent()));
            boolean excused =
                    harmed || web.purgesDirectly() || rescaled.contains(web.key()) || parted.contains(web.key());
            require(
                    answers || excused || !serving.contains(web.key()),
                    3,
                    "no member can answer a request to " + web.key());
            if (answers) {
                serving.add(web.key());
            }
        }
    }

    /** Invariant 4. */
    void succeeded(Fedctl.Command command) {
        Predicate<Binding> chosen = command.scope().in(world.server.state(world.now));
        for (Binding binding :
                world.server.bindings.values().stream().filter(chosen).toList()) {
            for (String cluster : command.clusters()) {
                boolean moving = Move.of(binding)
                        .filter(move -> move.clusters().contains(cluster) && move.direction() == Move.Direction.DRAIN)
                        .isPresent();
                boolean unfinished =
                        switch (command.verb()) {
                            case "drain" ->
                                (binding.placed().has(cluster)
                                                && binding.isDrainable(world.now)
                                                && !servesWhatStays(binding, cluster))
                                        || (!binding.servesOthers() && binding.isHeldOn(cluster));
                            case "restore" -> MovedFrom.of(binding).left().contains(cluster);
                            default -> false;
                        };
                require(!moving && !unfinished, 4, command.verb() + " succeeds with " + World.describe(binding));
            }
        }
    }

    /** Whether it is on every cluster that it can be on, beside a workload of its namespace that has not left. */
    private boolean servesWhatStays(Binding binding, String cluster) {
        return !binding.rules().has("replicaScheduling")
                && world.server.bindings.values().stream()
                        .anyMatch(other -> other != binding
                                && other.replicas() > 0
                                && other.placed().has(cluster)
                                && other.resource()
                                        .namespace()
                                        .equals(binding.resource().namespace()));
    }

    static void require(boolean holds, int invariant, String otherwise) {
        if (!holds) {
            throw new AssertionError("invariant " + invariant + ": " + otherwise);
        }
    }

    /** Invariant 9. The hook sends the traffic to the copies that are to remain, and only the hook sends it elsewhere. */
    void called(Hook hook) {
        if (hook.point() == Hook.Point.BEFORE_RELEASE) {
            traffic.put(Binding.key(hook.workload()), hook.to());
        }
    }

    private void keepsTheTraffic(Binding before, Binding after) {
        Set<String> served = traffic.getOrDefault(after.key(), Set.of());
        require(
                !writer.command.limits().hooks().isEmpty()
                        || served.stream()
                                .allMatch(cluster -> copies(after).has(cluster)
                                        || !copies(before).has(cluster)),
                9,
                after.key() + " loses a copy that has the traffic");
        if (Move.of(after).isEmpty()) {
            traffic.remove(after.key());
        }
    }

    private void noteMove(Binding before, Binding after) {
        Optional<Move> was = Move.of(before);
        Optional<Move> is = Move.of(after);
        is.filter(move -> move.empties()
                        && move.clusters().containsAll(move.origin().placement().clusters()))
                .ifPresent(move -> uprooted.add(after.key()));
        Placement running = Placement.of(
                before.placed().clusters(),
                cluster -> Math.min(
                        before.placed().on(cluster),
                        Math.min(world.members.ready(before.key(), cluster), new Copy(before, cluster).ready())));
        if (is.isPresent()
                && (!had.containsKey(after.key())
                        || was.filter(move -> move.id().equals(is.get().id())).isEmpty())) {
            had.put(after.key(), running);
            origins.put(after.key(), is.get().origin().placement());
            require(
                    was.isPresent()
                            || !movesAndLacks(
                                    Hook.Point.BEFORE_MOVE,
                                    before,
                                    is.get().origin().placement(),
                                    is.get().destination(after)),
                    1,
                    after.key() + " moves before its hook");
        } else if (is.filter(Move::isGoingBack).isPresent()
                && !was.orElseThrow().isGoingBack()
                && running.total() > had.get(after.key()).total()) {
            had.put(after.key(), running);
        }
    }

    /** Invariant 1. A workload that only loses a copy, as its policy says, must keep a replica. */
    private void keepsReadyReplicas(Binding before, Binding after) {
        Placement target = copies(after);
        long running = ready(
                before,
                Placement.of(
                        copies(before).clusters(),
                        cluster -> Math.min(before.replicasOn(cluster), new Copy(before, cluster).ready())));
        long kept = ready(before, target);
        boolean back = Move.of(before).filter(Move::isGoingBack).isPresent();
        boolean paced = before.annotation(Move.ANNOTATION).contains("\"paced\"");
        boolean done = target.clusters().stream()
                .flatMap(cluster -> world.members.live(after.key(), cluster).stream())
                .anyMatch(copy -> copy.finished);
        if (kept >= running || paced || done || (late && harmed)) {
            return;
        }
        Placement origin = origins.getOrDefault(before.key(), Placement.NOWHERE);
        Placement earlier = had.getOrDefault(before.key(), Placement.NOWHERE);
        long owed = earlier.clusters().stream()
                .mapToLong(cluster -> !back && target.has(cluster) && !target.exceeds(origin, cluster)
                        ? Math.min(earlier.on(cluster), ready(before, target.where(cluster::equals)))
                        : earlier.on(cluster))
                .sum();
        long room = back
                ? after.placed().total()
                : target.clusters().stream()
                        .mapToLong(cluster -> target.exceeds(origin, cluster)
                                ? target.on(cluster)
                                : ready(before, target.where(cluster::equals)))
                        .sum();
        long needed = Math.max(1, Math.min(Math.min(running, room), owed));
        require(kept >= needed, 1, after.key() + " is left with " + kept + " ready, and needs " + needed);
        require(
                back || !movesAndLacks(Hook.Point.BEFORE_RELEASE, before, origin, target),
                1,
                after.key() + " is released before its hook");
    }

    private boolean movesAndLacks(Hook.Point point, Binding binding, Placement from, Placement to) {
        return !rescaled.contains(binding.key())
                && from.exceeds(to)
                && to.exceeds(from)
                && writer.command.limits().hooks().contains(point)
                && writer.memory.attempts.hooks().entrySet().stream()
                        .noneMatch(call -> call.getKey().point() == point
                                && call.getKey().workload().equals(binding.id())
                                && call.getValue().error().isEmpty());
    }

    /** What nobody could have seen fail yet still counts. */
    private long ready(Binding binding, Placement sizes) {
        return sizes.clusters().stream()
                .mapToLong(cluster -> Math.min(
                        sizes.on(cluster),
                        world.members.ready(binding.key(), cluster)
                                + world.members
                                        .live(binding.key(), cluster)
                                        .filter(copy -> !world.members.stopped.contains(cluster))
                                        .map(copy -> copy.unreportedLoss)
                                        .orElse(0)))
                .sum();
    }

    private Stream<Binding> workloadsOf(Binding object) {
        return world.server.bindings.values().stream()
                .filter(each -> each.role() == Role.WORKLOAD
                        && each.resource().namespace().equals(object.resource().namespace()))
                .filter(each -> each.resource().name().equals("web"));
    }

    private static Placement copies(Binding binding) {
        return Placement.of(
                binding.whereabouts().stream()
                        .filter(cluster -> binding.replicasOn(cluster) > 0)
                        .toList(),
                binding::replicasOn);
    }
}
