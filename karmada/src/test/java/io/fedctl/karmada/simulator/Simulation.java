package io.fedctl.karmada.simulator;

import com.fasterxml.jackson.databind.node.IntNode;
import io.fedctl.api.impact.Prediction;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Role;
import io.fedctl.karmada.move.Hook;
import io.fedctl.karmada.move.Limits;
import io.fedctl.karmada.move.Move;
import io.fedctl.karmada.move.Phase;
import io.fedctl.karmada.move.Scope;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;

/** One seed's story: a time of trouble, then the commands that must put all right again. */
final class Simulation {

    private final World world;
    private final Random random;
    private final boolean deleteClaims;
    private final Map<String, Binding> original;
    private final Set<String> touched = new TreeSet<>();
    private boolean changed;

    /** Those of any run so far, which the commands that put things right must have too. */
    private final Set<Hook.Point> hooksUsed = new HashSet<>();

    private Simulation(long seed) {
        world = new World(seed, Applications::generate);
        random = world.random;
        deleteClaims = random.nextInt(4) == 0
                || world.server.bindings.values().stream()
                        .anyMatch(binding -> binding.id().kind().equals("StatefulSet") && random.nextInt(4) > 0);
        original = Map.copyOf(world.server.bindings);
    }

    /** Plays a seed, and returns what went wrong with its trace; empty if all held. */
    static Optional<String> play(long seed, int traceLines) {
        Simulation simulation = new Simulation(seed);
        try {
            simulation.play();
            return Optional.empty();
        } catch (AssertionError | RuntimeException e) {
            return Optional.of("seed " + seed + ": "
                    + (e instanceof AssertionError
                            ? e.getMessage()
                            : e + " at " + List.of(e.getStackTrace()).subList(0, 6))
                    + "\n" + simulation.world.trace(traceLines));
        }
    }

    private void play() {
        String main = Applications.CLUSTERS.get(random.nextInt(4) % 3);
        touched.add(main);
        if (random.nextInt(5) == 0) {
            foretells(plain("drain", Set.of(main)));
        } else {
            trouble(main);
        }
        world.processes.stream()
                .filter(process -> process.exit == Fedctl.Exit.RUNNING)
                .forEach(process -> process.end(Fedctl.Exit.KILLED));
        world.members.heal();
        world.disturbances++;
        world.log(() -> "all is healed");
        world.settle();
        if (random.nextBoolean()) {
            if (random.nextInt(3) == 0) {
                reverses(main);
            } else {
                finishes(plain("drain", Set.of(main)));
            }
        }
        if (finishes(plain("restore", touched))) {
            isAsItWas();
        }
    }

    private void trouble(String main) {
        boolean harmful = random.nextBoolean();
        boolean several = random.nextInt(3) == 0;
        start("drain", main);
        for (int second = 10 + random.nextInt(70); second > 0; second--) {
            world.tick();
            if (world.processes.size() < 2 && random.nextInt(world.processes.isEmpty() ? 6 : 25) == 0) {
                start(
                        List.of("drain", "drain", "restore", "restore", "uncordon")
                                .get(random.nextInt(5)),
                        several ? anyCluster() : main);
            }
            if (harmful && random.nextInt(15) == 0) {
                disturb();
            }
            if (random.nextInt(40) == 0) {
                world.log(() -> "Karmada's controllers restart");
                world.controllers.restart(original);
            }
        }
    }

    private void start(String verb, String cluster) {
        Set<Hook.Point> hooks =
                verb.equals("uncordon") || random.nextInt(4) > 0 ? Set.of() : Set.of(Hook.Point.values());
        Limits limits = new Limits(
                1 + random.nextInt(3),
                Duration.ofSeconds(30),
                Duration.ofSeconds(random.nextInt(4) == 0 ? 5 : 0),
                deleteClaims && !verb.equals("uncordon"),
                Set.of(),
                hooks);
        Scope scope = verb.equals("uncordon") || random.nextInt(6) > 0
                ? Scope.ALL
                : random.nextBoolean()
                        ? Scope.of(List.of("shop/*/web"), List.of())
                        : Scope.of(List.of(), List.of("shop/*/web"));
        boolean permanent = verb.equals("drain") && random.nextInt(40) == 0;
        changed |= permanent;
        hooksUsed.addAll(hooks);
        touched.add(cluster);
        world.start(
                new Fedctl.Command(
                        verb,
                        Set.of(cluster),
                        scope,
                        limits,
                        Duration.ofSeconds(random.nextInt(4) == 0 ? 15 : 0),
                        permanent),
                true);
    }

    private void disturb() {
        String cluster = anyCluster();
        List<Binding> workloads = world.server.bindings.values().stream()
                .filter(binding -> binding.replicas() > 0)
                .toList();
        Binding workload = workloads.get(random.nextInt(workloads.size()));
        int kind = random.nextInt(5);
        world.log(() -> List.of(
                        "scaling or finishing " + workload.key(),
                        "sickening " + workload.key() + " on " + cluster,
                        "breaking " + cluster,
                        "stopping " + cluster,
                        "healing")
                .get(kind));
        world.disturbances++;
        changed |= kind == 0 || kind == 3;
        world.invariants.harmed |= kind > 0;
        switch (kind) {
            case 0 -> {
                if (workload.isJob()) {
                    world.members.of(workload.key()).values().forEach(copy -> copy.finished = true);
                } else {
                    world.server.put(
                            workload.resource().with(IntNode.valueOf(1 + random.nextInt(16)), "spec", "replicas"),
                            "user");
                }
            }
            case 1 ->
                world.members
                        .live(workload.key(), cluster)
                        .filter(copy -> !workload.isJob())
                        .ifPresent(world.members::sicken);
            case 2 -> world.members.broken.add(cluster);
            case 3 -> world.members.stopped.add(cluster);
            default -> world.members.heal();
        }
    }

    /** The dry run says what an undisturbed run does. */
    private void foretells(Fedctl.Command command) {
        Fedctl process = world.run(command);
        world.settle();
        for (Prediction prediction :
                process.exit == Fedctl.Exit.DONE ? process.predicted.predictions() : List.<Prediction>of()) {
            Binding binding = world.server.binding(Binding.key(prediction.workload()));
            boolean asSaid = binding.servesOthers() && binding.role() != Role.VOLUME
                    ? binding.whereabouts().equals(prediction.finalPlacement().clusters())
                    : binding.placement().equals(prediction.finalPlacement());
            Invariants.require(
                    asSaid, 4, "predicted " + prediction.finalPlacement() + ", but " + World.describe(binding));
        }
    }

    /** Invariant 5. On a healthy fleet with an open cluster, only a gate or volumes that may not be deleted can stop a command. */
    private boolean finishes(Fedctl.Command command) {
        Fedctl process = world.run(command);
        boolean guarded = !process.problems.isEmpty()
                && process.problems.stream()
                        .allMatch(problem -> problem.toString().contains("--delete-claims")
                                || (command.verb().equals("uncordon")
                                        && problem.toString().contains("--before-release CMD")));
        boolean closed = Applications.CLUSTERS.stream().allMatch(world.server.state(world.now)::isCordoned);
        Invariants.require(
                process.exit != Fedctl.Exit.FAILED
                        || guarded
                        || (closed && command.verb().equals("drain")),
                5,
                command + " fails: " + process.problems);
        return process.exit == Fedctl.Exit.DONE;
    }

    /** Invariant 5, the other way: an uncordon takes back what was leaving, unless a scale has changed where it fits. */
    private void reverses(String cluster) {
        List<Binding> leaving = world.server.bindings.values().stream()
                .filter(binding -> !binding.servesOthers()
                        && binding.isHeldOn(cluster)
                        && Move.of(binding)
                                .filter(move ->
                                        move.direction() == Move.Direction.DRAIN && move.isAbout(Set.of(cluster)))
                                .isPresent())
                .toList();
        if (finishes(plain("uncordon", Set.of(cluster))) && !changed && touched.size() == 1) {
            leaving.forEach(binding -> Invariants.require(
                    world.server.binding(binding.key()).placed().has(cluster),
                    5,
                    binding.key() + " is not taken back"));
        }
    }

    /** Invariant 6. The copies of data that were made meanwhile stay held. */
    private void isAsItWas() {
        world.settle();
        for (Binding now : world.server.bindings.values()) {
            Binding then = original.get(now.key());
            boolean clean = Phase.of(now) instanceof Phase.Home
                    && (now.tasks().isEmpty() || now.role().holdsData() || changed || touched.size() > 1);
            boolean same = now.placement().equals(then.placement())
                    && now.currentTerm().equals(then.currentTerm())
                    && now.rules().equals(then.rules())
                    && now.resource().annotations().equals(then.resource().annotations());
            Invariants.require(
                    clean && (same || changed || touched.size() > 1),
                    6,
                    World.describe(now) + ", and was " + World.describe(then));
        }
    }

    private Fedctl.Command plain(String verb, Set<String> clusters) {
        return Fedctl.Command.plain(
                verb,
                clusters,
                deleteClaims && !verb.equals("uncordon"),
                verb.equals("uncordon") ? Set.of() : Set.copyOf(hooksUsed));
    }

    private String anyCluster() {
        return Applications.CLUSTERS.get(random.nextInt(3));
    }
}
