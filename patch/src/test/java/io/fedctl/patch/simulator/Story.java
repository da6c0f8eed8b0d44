package io.fedctl.patch.simulator;

import static java.util.stream.Collectors.joining;

import io.fedctl.api.impact.Placement;
import io.fedctl.api.impact.Prediction;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;

/** One seed: a fleet, a time of trouble, and then the commands that must put all right again. */
final class Story {
    private static final String LIMITS = " --move-timeout 20s --timeout 2m";
    private static final List<String> RISKS =
            List.of("data-left-behind", "restarts-work", "parted", "scaled-in-member", "unknown-kind", "unverified");

    private final Simulation simulation;
    private final World world;
    private final Dice dice;
    private final Trouble trouble;
    private final SortedSet<String> touched = new TreeSet<>();
    private Map<Template, BindingJson> before;

    /** The user's consents and hooks, which are the same for all the commands of a story. */
    private String consent;

    private String hooks;

    /** All that the user would agree to, if a command asked for it. */
    private String everyConsent = " --delete-claims --accept " + String.join(" ", RISKS);

    private Story(Simulation simulation) {
        this.simulation = simulation;
        this.world = simulation.world;
        this.dice = new Dice(world.random);
        this.trouble = new Trouble(simulation, dice);
    }

    /** Plays a seed, and returns its world. It throws if an invariant is broken. */
    static World play(long seed) {
        try (Simulation simulation = new Simulation(seed)) {
            new Story(simulation).play(seed % 5 == 4, seed % 4 == 1);
            simulation.world.check();
            return simulation.world;
        }
    }

    private void play(boolean copiesData, boolean switchesTraffic) {
        if (copiesData) {
            new Fleets(world, dice).generateWithData();
        } else {
            new Fleets(world, dice).generate();
        }
        if (dice.oneIn(2)) {
            trouble.finishJobs();
            world.settle();
        }
        before = world.oracle.endStates.snapshot();
        consent = RISKS.stream()
                        .filter(risk -> risk.equals("data-left-behind") ? !dice.oneIn(6) : !dice.oneIn(3))
                        .map(risk -> " --accept " + risk)
                        .collect(joining())
                + dice.flag(4, "--delete-claims");
        hooks = dice.flag(3, "--before-release")
                + dice.flag(8, "--before-move")
                + (switchesTraffic ? " --traffic" : "");
        if (copiesData) {
            hooks += " --copy-data" + dice.flag(4, "--max-pause 15s");
            consent = " --accept parted scaled-in-member";
            everyConsent = consent + " under-traffic";
        }
        String clusters = dice.oneIn(6) ? dice.pick(List.of("a c", "b c")) : dice.pick(List.of("a", "a", "b", "c"));
        switch (dice.between(0, 9)) {
            case 0 -> calmDrain(clusters);
            case 1 -> roll();
            default -> troubledDrains(clusters);
        }
    }

    /** The dry run says what an undisturbed drain does. */
    private void calmDrain(String clusters) {
        String drain = "drain " + clusters + LIMITS + consent + hooks;
        Fedctl forecast = simulation.run(drain + " --dry-run --impact");
        touched.addAll(List.of(clusters.split(" ")));
        if (simulation.run(drain).exit == Fedctl.Exit.OK && touched.size() == 1) {
            world.settle();
            forecast.ok();
            for (Prediction prediction : forecast.report.impact().predictions()) {
                world.templates.stream()
                        .filter(template -> template.isWorkload()
                                && template.namespace.equals(
                                        prediction.workload().namespace())
                                && template.bindingName()
                                        .equals(prediction.workload().binding()))
                        .filter(template -> !prediction
                                .finalPlacement()
                                .equals(Placement.of(world.binding(template).placed())))
                        .forEach(template -> world.fail("forecast: " + prediction.finalPlacement() + " for " + template
                                + ", which is " + world.binding(template)));
            }
        }
        restoreAll(true);
        if (dice.oneIn(3)) {
            simulation.run("undo");
            world.settle();
        }
    }

    private void troubledDrains(String clusters) {
        boolean disasters = dice.oneIn(2);
        boolean others = dice.oneIn(4);
        if (disasters && dice.oneIn(2)) {
            trouble.disaster();
            world.await(dice.between(0, 40) * Timeline.SECOND, () -> false);
        }
        trouble.begin();
        start("drain", clusters);
        for (int turns = dice.between(1, 7); turns > 0; turns--) {
            trouble.bide(35);
            switch (dice.between(0, 5)) {
                case 0 -> trouble.strike(8);
                case 1, 2, 3 -> {
                    if (disasters && !dice.oneIn(4)) {
                        trouble.disaster();
                    } else if (dice.oneIn(2)) {
                        trouble.finishJobs();
                    }
                }
                default -> {
                    if (simulation.running().size() < 2) {
                        start(
                                dice.pick(List.of(
                                        "drain",
                                        "drain",
                                        "restore",
                                        "restore",
                                        "restore",
                                        "uncordon",
                                        "uncordon",
                                        "cordon",
                                        "undo",
                                        "expire")),
                                others ? dice.pick(List.of("a", "b", "c")) : clusters);
                    }
                }
            }
        }
        world.await(
                dice.oneIn(3) ? 30 * Timeline.SECOND : dice.between(0, 3000),
                () -> simulation.isQuiet() || !world.weights.isEmpty());
        if (dice.oneIn(3)) {
            reversal(clusters, disasters);
        }
        calmDown();
        if (dice.oneIn(3) && !others && !trouble.changedTheFleet) {
            finishes("drain " + clusters);
        } else if (dice.oneIn(4)) {
            simulation.run("uncordon " + clusters);
        }
        restoreAll(!others);
    }

    /** Whatever is under way is killed, and the opposite command meets a fleet that may have got worse since. */
    private void reversal(String clusters, boolean disasters) {
        simulation.running().forEach(Fedctl::kill);
        if (disasters) {
            trouble.disaster();
            world.await(4 * Timeline.SECOND, () -> false);
        }
        boolean closed = world.members.get(clusters.substring(0, 1)).cluster().isCordoned();
        start(closed ? dice.pick(List.of("restore", "uncordon")) : "drain", clusters);
        world.await(12 * Timeline.SECOND, simulation::isQuiet);
    }

    private void start(String verb, String clusters) {
        touched.addAll(List.of(clusters.split(" ")));
        if (!verb.equals("drain") && !verb.equals("restore")) {
            simulation.start(verb + " " + clusters + " --as bob");
            return;
        }
        Template web = world.templates.get(0);
        String permanent = verb.equals("drain") ? dice.flag(40, "--permanent") : "";
        trouble.changedTheFleet |= !permanent.isEmpty();
        simulation.start(verb + " " + clusters + LIMITS + consent + (dice.oneIn(8) ? "" : hooks) + permanent
                + dice.flag(3, "--max-moving 1")
                + dice.flag(6, "--min-ready 3s")
                + dice.flag(8, (dice.oneIn(2) ? "--only " : "--skip ") + web)
                + (verb.equals("drain")
                        ? dice.flag(6, "--wait-for-jobs 5s")
                                + dice.flag(4, "--ttl 1s")
                                + dice.flag(2, "--max-unavailable 2")
                        : ""));
    }

    /** One that spans midnight, and closes for a minute or two while the roll is likely to be under way. */
    private String window() {
        LocalTime closes = LocalTime.ofInstant(world.time.instant(), ZoneOffset.UTC)
                .truncatedTo(ChronoUnit.MINUTES)
                .plusMinutes(dice.between(0, 2));
        return closes.plusMinutes(dice.between(1, 2)) + "-" + closes;
    }

    /** Two people keep starting and pausing the same roll, and the last one must finish it. */
    private void roll() {
        String clusters = dice.pick(List.of("a", "a", "c", "a b", "a c", "a b c"));
        touched.addAll(List.of(clusters.split(" ")));
        String roll = "roll " + clusters + " --reason CHG-1" + LIMITS + hooks
                + dice.flag(2, "--max-unavailable 2 --parallel " + dice.between(1, 2) + dice.flag(2, "--max-failed 1"))
                + dice.flag(3, "--window " + window())
                + (touched.size() == world.members.size() ? " --selector env=prod" : "") + dice.flag(3, "--check")
                + dice.flag(3, "--soak 5s");
        boolean disasters = dice.oneIn(2);
        boolean colleagues = false;
        if (disasters && dice.oneIn(2)) {
            dice.pick(List.copyOf(world.members.values())).breakNewPods();
        }
        trouble.begin();
        simulation.start(roll + consent);
        for (int turns = dice.between(1, 4); turns > 0; turns--) {
            trouble.bide(50);
            world.await(
                    dice.oneIn(2) ? 40 * Timeline.SECOND : 0,
                    () -> simulation.isQuiet() || world.oracle.rolls.isAnyRunning());
            switch (dice.between(0, 8)) {
                case 0, 1, 4 -> {
                    trouble.strike(60);
                    simulation.start(roll + consent);
                    world.await(dice.between(0, 50) * Timeline.SECOND, simulation::isQuiet);
                }
                case 7, 8 -> simulation.start("pause-roll --reason CHG-1 --as bob");
                case 2 -> {
                    colleagues = true;
                    String cluster = dice.pick(List.copyOf(touched));
                    simulation.start(dice.pick(List.of("cordon ", "uncordon ")) + cluster + " --as bob");
                }
                case 3 -> {
                    if (disasters) {
                        trouble.disaster();
                    }
                }
                default -> {
                    if (simulation.running().size() < 2) {
                        simulation.start(roll + consent);
                    }
                }
            }
        }
        calmDown();
        if (colleagues || trouble.changedTheFleet) {
            simulation.run(roll + everyConsent);
            finishes("abort-roll --reason CHG-1");
        } else {
            finishes(roll);
        }
        restoreAll(touched.size() == 1 && !colleagues);
    }

    private void calmDown() {
        simulation.running().forEach(Fedctl::kill);
        trouble.end();
        world.await(5 * Timeline.SECOND, () -> false);
        world.settle();
    }

    /** Invariant 6. */
    private void restoreAll(boolean exactly) {
        finishes("restore " + String.join(" ", touched));
        world.settle();
        if (exactly && !trouble.changedTheFleet) {
            world.oracle.endStates.requireAsBefore(before);
        } else {
            world.oracle.endStates.requireNoTrace();
        }
    }

    /** Invariant 5. On a healthy fleet, a command may lack the user's consent, and nothing else. */
    private void finishes(String command) {
        String line = command + (command.contains(LIMITS) ? "" : LIMITS + hooks);
        if (simulation.run(line + consent).exit != Fedctl.Exit.OK) {
            Fedctl again = simulation.run(line + everyConsent);
            if (again.exit != Fedctl.Exit.OK) {
                world.fail("invariant 5: " + command + " does not finish");
                world.check();
            }
        }
    }
}
