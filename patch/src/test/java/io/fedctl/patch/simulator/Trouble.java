package io.fedctl.patch.simulator;

import java.util.List;
import java.util.Optional;

/** What a seed throws at the runs: disasters in the world, faults on the wire, and signals. */
final class Trouble {
    private static final List<Faults.Fault> OF_WRITES = List.of(
            Faults.Fault.THROTTLED,
            Faults.Fault.ERROR,
            Faults.Fault.ANSWER_LOST,
            Faults.Fault.ANSWER_LOST,
            Faults.Fault.LATE);

    /** Whether it has changed where a workload belongs, so that no restore can put all back as it was. */
    boolean changedTheFleet;

    private final Simulation simulation;
    private final World world;
    private final Dice dice;

    Trouble(Simulation simulation, Dice dice) {
        this.simulation = simulation;
        this.world = simulation.world;
        this.dice = dice;
    }

    /** Begins the faults that may strike any request. */
    void begin() {
        simulation.scripts.unruly = true;
        if (dice.oneIn(2)) {
            int killEvery = dice.between(10, 60);
            simulation.faults.add(request -> request.isWrite() && dice.oneIn(killEvery)
                    ? dice.pick(List.of(Faults.Fault.KILLED_BEFORE, Faults.Fault.KILLED_AFTER))
                    : Faults.Fault.NONE);
        }
        if (dice.oneIn(2)) {
            simulation.faults.add(
                    request -> request.isWrite() && dice.oneIn(8) ? dice.pick(OF_WRITES) : Faults.Fault.NONE);
            simulation.faults.add(request ->
                    request.line().equals("WATCH") && dice.oneIn(6) ? Faults.Fault.SILENCE : Faults.Fault.NONE);
        }
    }

    void end() {
        world.log(() -> "the trouble is over");
        simulation.scripts.unruly = false;
        simulation.faults.clear();
        for (Member member : world.members.values()) {
            member.heal();
            member.hasRoomFor(Member.ROOMY);
        }
    }

    void disaster() {
        Member member = dice.pick(List.copyOf(world.members.values()));
        Template workload =
                dice.pick(world.templates.stream().filter(Template::isWorkload).toList());
        List<Copy> copies = world.copiesOf(workload).toList();
        Optional<Copy> copy = copies.isEmpty() ? Optional.empty() : Optional.of(dice.pick(copies));
        switch (dice.between(0, 9)) {
            case 0 -> member.breakNewPods();
            case 1 -> {
                changedTheFleet = true;
                member.stop();
            }
            case 2, 7, 8 ->
                copy.filter(each -> workload.kind != Template.Kind.JOB).ifPresent(Copy::sicken);
            case 3 ->
                copy.filter(each -> workload.kind == Template.Kind.DEPLOYMENT)
                        .ifPresent(each -> each.autoscale(each.size + 2));
            case 4 -> scale(workload);
            case 5 -> world.karmada.restart();
            case 6 -> failReads();
            default -> world.members.values().forEach(Member::heal);
        }
    }

    /** Lets a few writes happen, so that what comes next strikes a move at any step. Now and then it lets timeouts pass too. */
    void bide(int longestSeconds) {
        int writes = world.server.log.size() + dice.between(1, 12);
        if (dice.oneIn(7)) {
            world.await(dice.between(0, longestSeconds) * Timeline.SECOND, simulation::isQuiet);
        } else {
            world.await(dice.between(500, 4000), () -> world.server.log.size() >= writes);
        }
    }

    void finishJobs() {
        world.templates.stream()
                .filter(template -> template.kind == Template.Kind.JOB)
                .flatMap(world::copiesOf)
                .filter(copy -> copy.ready > 0 && !copy.finished && !copy.terminating)
                .forEach(copy -> {
                    changedTheFleet |= !simulation.processes.isEmpty();
                    copy.finish();
                });
    }

    /** Kills, interrupts or suspends a process, or cuts it off from the control plane for a while. */
    void strike(int longestSeconds) {
        if (!simulation.isQuiet()) {
            Fedctl process = dice.pick(simulation.running());
            long duration = dice.between(1, longestSeconds) * Timeline.SECOND;
            long until = world.time.now() + duration;
            switch (dice.between(0, 3)) {
                case 0 -> process.kill();
                case 1 -> process.interrupt();
                case 2 -> process.suspend(duration);
                default ->
                    simulation.faults.add(request -> request.run() == process.run && world.time.now() < until
                            ? Faults.Fault.ERROR
                            : Faults.Fault.NONE);
            }
        }
    }

    /** Some reads fail for a while. Which ones does not depend on their order, which the product leaves open. */
    void failReads() {
        String reads = dice.pick(List.of("GET proxy/", "GET proxy/", "GET works", "GET "));
        Faults.Fault fault = dice.pick(List.of(Faults.Fault.THROTTLED, Faults.Fault.ERROR));
        long until = world.time.now() + dice.between(1, 20) * Timeline.SECOND;
        simulation.faults.add(
                request -> world.time.now() < until && request.line().startsWith(reads) ? fault : Faults.Fault.NONE);
    }

    private void scale(Template workload) {
        if (workload.replicas > 0 && workload.kind != Template.Kind.JOB && workload.overrides.isEmpty()) {
            changedTheFleet = true;
            world.scale(workload, dice.between(1, 9));
        }
    }
}
