package io.fedctl.patch.simulator;

import static java.util.stream.Collectors.toMap;

import io.fedctl.patch.Cancellation;
import io.fedctl.patch.move.ClaimMover;
import io.fedctl.patch.move.MoveHook;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The user's own commands: hooks that steer the load balancer, and a roll's COMMAND and check. A call reads as {@code command a}. */
final class Scripts {
    /** Every call so far. */
    final List<String> calls = new ArrayList<>();

    /** Those that have not ended. */
    final List<String> running = new ArrayList<>();

    /** The calls that start with one of these do not return for now. */
    final Set<String> held = new HashSet<>();

    /** Those that start with one of these fail. */
    final Set<String> failing = new HashSet<>();

    /** Whether they take seconds, fail now and then, and take a cluster down to maintain it. */
    boolean unruly;

    private final World world;

    Scripts(World world) {
        this.world = world;
    }

    void beforeMove(VirtualProcess process, MoveHook.Call call) {
        run(process, "before-move " + describe(call), () -> {});
    }

    /** It may fail after it has shifted the traffic. A load balancer sends nothing to a backend that is not there. */
    void beforeRelease(VirtualProcess process, MoveHook.Call call) {
        Template workload = world.templates.stream()
                .filter(each -> each.namespace.equals(call.workload().namespace())
                        && each.bindingName().equals(call.workload().binding()))
                .findFirst()
                .orElseThrow();
        run(process, "before-release " + describe(call), () -> {
            world.log(() -> process.run.name + " sends the traffic of " + workload + " to " + call.to());
            if (world.binding(workload).isMoving()) {
                world.weights.put(
                        workload,
                        call.to().stream()
                                .filter(world.binding(workload)::keeps)
                                .collect(toMap(
                                        cluster -> cluster,
                                        cluster -> 100 / call.to().size())));
            }
        });
    }

    void traffic(VirtualProcess process, String cluster, boolean on) {
        run(process, "traffic " + cluster + (on ? " on" : " off"), () -> world.balancer.set(cluster, on));
    }

    void copy(VirtualProcess process, ClaimMover.Pass pass) {
        MoverPass mover = new MoverPass(world, pass);
        run(
                process,
                (pass.last() ? "final " : "warm ") + pass.claim() + " " + pass.from() + ">" + pass.to(),
                mover::finish);
    }

    void check(VirtualProcess process, String cluster) {
        run(process, "check " + cluster, () -> {});
    }

    void command(VirtualProcess process, String cluster) {
        world.oracle.rolls.commandStarts(cluster, process.author());
        Member member = world.members.get(cluster);
        boolean succeeded = false;
        try {
            if (unruly && world.random.nextBoolean()) {
                member.stop();
                long outage = world.random.nextInt(50) * Timeline.SECOND;
                world.time.after(outage, member::start);
                process.await(outage, new Cancellation(), () -> false);
            }
            run(process, "command " + cluster, () -> {});
            if (!world.oracle.rolls.isRunning(cluster, process.run)) {
                throw new IllegalStateException("the watchdog has ended it");
            }
            succeeded = true;
        } finally {
            world.log(() -> process.run.name + " ends command " + cluster);
            world.oracle.rolls.commandEnds(cluster, process.run, succeeded);
        }
    }

    /** Only an interrupt of its thread ends it early. */
    private void run(VirtualProcess process, String call, Runnable effect) {
        calls.add(call);
        world.log(() -> process.run.name + " calls " + call);
        Cancellation never = new Cancellation();
        running.add(call);
        try {
            process.await(duration(), never, () -> false);
            process.await(Timeline.NEVER, never, () -> held.stream().noneMatch(call::startsWith));
            effect.run();
            process.await(duration(), never, () -> false);
        } finally {
            running.remove(call);
        }
        if (failing.stream().anyMatch(call::startsWith) || (unruly && world.random.nextInt(8) == 0)) {
            throw new IllegalStateException("it broke");
        }
    }

    private long duration() {
        return unruly ? world.random.nextInt(2500) : 50;
    }

    private static String describe(MoveHook.Call call) {
        return call.operation() + " " + call.workload().name() + " " + String.join(",", call.from()) + ">"
                + String.join(",", call.to());
    }
}
