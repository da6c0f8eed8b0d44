package io.fedctl.karmada.simulator;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import io.fedctl.api.edit.Edit;
import io.fedctl.api.impact.Placement;
import io.fedctl.api.resource.Resource;
import io.fedctl.karmada.health.Copy;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.MemberCluster;
import io.fedctl.karmada.move.Move;
import io.fedctl.karmada.move.MovedFrom;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** An in-memory Karmada with a virtual clock. All its chance comes from one seed. */
final class World {
    private static final Instant START = Instant.parse("2026-01-01T00:00:00Z");
    private static final int PATIENCE_SECONDS = 900;
    private static final int READY_LAGS_SECONDS = 30;

    final Random random;
    final ApiServer server = new ApiServer();
    final Members members = new Members();
    final Controllers controllers = new Controllers(this);
    final Invariants invariants = new Invariants(this);
    final List<Fedctl> processes = new ArrayList<>();
    final boolean evicts;
    Instant now = START;
    long taintChanges;
    int disturbances;
    private int started;
    private final List<Supplier<String>> trace = new ArrayList<>();
    private final Map<String, Integer> silentFor = new HashMap<>();

    /** A fleet that has settled. Neighbouring seeds start alike in {@link Random}, so the seed is mixed first. */
    World(long seed, Consumer<World> fleet) {
        random = new Random(new SplittableRandom(seed).nextLong());
        evicts = random.nextBoolean();
        fleet.accept(this);
        settle();
        server.bindings
                .values()
                .forEach(binding -> log(() -> describe(binding) + " "
                        + binding.id().kind() + " " + binding.rules() + (binding.purgesDirectly() ? " Directly" : "")));
        server.admission = (before, after, writer) -> {
            if (!writer.equals("status") || !after.servesOthers()) {
                log(() -> describe(after).equals(describe(before)) ? "" : writer + ": " + describe(after));
            }
            invariants.changed(before, after, writer);
        };
    }

    void tick() {
        now = now.plusSeconds(1);
        List<Runnable> actors = new ArrayList<>();
        server.bindings.keySet().forEach(key -> actors.add(() -> controllers.tick(key)));
        processes.forEach(process -> actors.addAll(Collections.nCopies(2, process::step)));
        Collections.shuffle(actors, random);
        actors.forEach(Runnable::run);
        processes.removeIf(Fedctl::isOver);
        for (MemberCluster cluster : server.members()) {
            int silent = members.stopped.contains(cluster.name()) ? silentFor.getOrDefault(cluster.name(), 0) + 1 : 0;
            silentFor.put(cluster.name(), silent);
            if (cluster.isReady() ? silent > READY_LAGS_SECONDS : silent == 0) {
                server.putCluster(Applications.withReadiness(cluster.resource(), silent == 0));
            }
        }
        invariants.tick();
    }

    /** Runs until nothing has been written for a while. */
    void settle() {
        for (int quiet = 0; quiet < 10; quiet++) {
            int before = server.bindingLog.size();
            tick();
            boolean ready = members.copies.values().stream()
                    .flatMap(all -> all.values().stream())
                    .allMatch(copy -> !copy.terminating && copy.ready == copy.size && copy.reported != null);
            quiet = server.bindingLog.size() == before && ready ? quiet : 0;
        }
    }

    /** Runs a command to its end, with no bad luck. */
    Fedctl run(Fedctl.Command command) {
        Fedctl process = start(command, false);
        for (int second = 0; process.exit == Fedctl.Exit.RUNNING; second++) {
            Invariants.require(second < PATIENCE_SECONDS, 5, command + " never ends: " + process.waits);
            tick();
        }
        return process;
    }

    Fedctl start(Fedctl.Command command, boolean unlucky) {
        return new Fedctl(this, "p" + ++started, command, unlucky);
    }

    void edit(String cluster, Edit edit) {
        Resource before = server.clusters.get(cluster);
        server.putCluster(edit.apply(before).after());
        taintChanges += before.taints().equals(server.clusters.get(cluster).taints()) ? 0 : 1;
    }

    void log(Supplier<String> line) {
        long second = Duration.between(START, now).toSeconds();
        trace.add(() -> line.get().isEmpty() ? "" : "%4ds %s".formatted(second, line.get()));
    }

    /** The fleet at the start, and the last events. */
    String trace(int most) {
        List<String> lines =
                trace.stream().map(Supplier::get).filter(not(String::isEmpty)).toList();
        int fleet = server.bindings.size();
        return (evicts ? "eviction on\n" : "")
                + Stream.concat(lines.stream().limit(fleet), lines.stream().skip(Math.max(fleet, lines.size() - most)))
                        .collect(joining("\n"));
    }

    static String describe(Binding binding) {
        return binding.key() + " on " + binding.placement()
                + (binding.currentTerm().isEmpty() ? "" : " (" + binding.currentTerm() + ")")
                + binding.tasks().stream()
                        .map(task -> (task.isFedctls() ? task.keepsCopy() ? " held:" : " barred:" : " evicting:")
                                + task.cluster() + "=" + task.replicas())
                        .collect(joining())
                + (binding.replicas() > 0
                        ? " ready "
                                + Placement.of(
                                        Applications.CLUSTERS.stream()
                                                .filter(cluster -> binding.statusOn(cluster)
                                                        .isReported())
                                                .toList(),
                                        cluster -> new Copy(binding, cluster).ready())
                        : "")
                + Move.of(binding)
                        .map(move -> " [" + move.direction() + " " + move.clusters()
                                + (move.isGoingBack() ? " back " : " ") + move.stage() + "]")
                        .orElse("")
                + (MovedFrom.of(binding).left().isEmpty()
                        ? ""
                        : " left " + MovedFrom.of(binding).left());
    }
}
