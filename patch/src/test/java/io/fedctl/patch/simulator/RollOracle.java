package io.fedctl.patch.simulator;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** What a roll promises: one driver, within its limit, runs COMMAND on each cluster once that is empty, and leaves colleagues' cordons. */
final class RollOracle {
    private static final List<String> AFTER_COMMAND =
            List.of("awaiting-ready", "checking", "restoring", "soaking", "done");

    private final World world;
    private final EndStates endStates;
    private final StepOracle steps;
    private final Map<String, Run> commands = new TreeMap<>();
    private final Set<String> maintained = new HashSet<>();
    private final Set<String> recorded = new HashSet<>();
    private final Set<String> cordonedByRoll = new TreeSet<>();
    private final Set<String> cordonedByColleague = new TreeSet<>();
    private final Map<String, List<Run>> drivers = new HashMap<>();

    RollOracle(World world, EndStates endStates) {
        this.world = world;
        this.endStates = endStates;
        this.steps = new StepOracle(world);
    }

    void changed(ApiServer.Change change) {
        String cluster = change.path().substring(change.path().indexOf('/') + 1);
        ClusterJson before = new ClusterJson(change.before());
        ClusterJson after = new ClusterJson(change.after());
        Author author = change.author();
        steps.changed(cluster, before.roll(), after.roll(), author);
        boolean byRoll = author.isFedctl() && author.command().verb().equals("roll");
        if (byRoll) {
            keepsOneDriver(cluster, author.run());
            recordsOnlyWhatRan(cluster, after);
        }
        if (byRoll && after.isCordoned() && !before.isCordoned()) {
            cordonedByRoll.add(cluster);
        }
        if (byRoll && phase(before).equals("pending") && phase(after).equals("draining")) {
            keepsTheLimit(author);
        }
        if (before.isCordoned() && !after.isCordoned()) {
            cordonedByRoll.remove(cluster);
            if (cordonedByColleague.remove(cluster) && byRoll) {
                world.fail("roll: it removes a colleague's cordon from " + cluster);
            }
        }
        if (change.after().isMissingNode() || after.roll().isMissingNode()) {
            recorded.remove(cluster);
        }
        if (author.isFedctl() && author.command().verb().equals("cordon") && after.isCordoned()) {
            cordonedByColleague.add(cluster);
        }
    }

    void commandStarts(String cluster, Author author) {
        Run run = author.run();
        endStates.requireDrained(author.lookedAt(), "roll: COMMAND runs, but on " + cluster, cluster, run.command);
        if (commands.values().stream().anyMatch(other -> other != run) || commands.put(cluster, run) != null) {
            world.fail("roll: COMMAND runs on " + cluster + " while another driver's does");
        }
        if (recorded.contains(cluster)) {
            world.fail("roll: COMMAND is recorded as done on " + cluster + ", and runs again");
        }
        if (commands.size() > limit(run.command)) {
            world.fail("roll: COMMAND runs on " + commands.keySet() + " at once");
        }
    }

    boolean isAnyRunning() {
        return !commands.isEmpty();
    }

    boolean isRunning(String cluster, Run run) {
        return commands.get(cluster) == run;
    }

    void commandEnds(String cluster, Run run, boolean succeeded) {
        commands.remove(cluster, run);
        if (succeeded) {
            maintained.add(cluster);
        }
    }

    /** All that the process had started has ended. */
    void commandsEnd(Run run) {
        commands.values().removeIf(run::equals);
    }

    void succeeded(Run run) {
        for (String cluster : run.command.has("dry-run") ? List.<String>of() : run.command.clusters()) {
            if (!maintained.contains(cluster)) {
                world.fail("roll: it succeeds, and has not maintained " + cluster);
            }
            if (cordonedByRoll.contains(cluster) && !cordonedByColleague.contains(cluster)) {
                world.fail("roll: it succeeds, and leaves " + cluster + " cordoned");
            }
        }
    }

    /** An earlier release has run COMMAND there. */
    void assumeMaintained(String... clusters) {
        maintained.addAll(List.of(clusters));
    }

    private void keepsOneDriver(String cluster, Run run) {
        List<Run> past = drivers.computeIfAbsent(cluster, unused -> new ArrayList<>());
        if (!past.contains(run)) {
            past.add(run);
        } else if (past.get(past.size() - 1) != run) {
            world.fail("roll: " + run.name + " writes to " + cluster + " after it was replaced");
        }
    }

    private void recordsOnlyWhatRan(String cluster, ClusterJson after) {
        if (AFTER_COMMAND.contains(phase(after))) {
            recorded.add(cluster);
            if (!maintained.contains(cluster)) {
                world.fail("roll: it records " + cluster + " as maintained, and COMMAND has not succeeded there");
            }
        }
    }

    /** As a step begins, the clusters that are down count too. */
    private void keepsTheLimit(Author author) {
        List<String> out = world.members.values().stream()
                .filter(member -> member.notReadySince < author.lookedAt()
                        || !List.of("", "pending", "done").contains(phase(member.cluster())))
                .map(member -> member.name)
                .toList();
        if (out.size() > limit(author.command())) {
            world.fail("roll: it has " + out + " out of service at once");
        }
    }

    private static String phase(ClusterJson cluster) {
        return cluster.roll().path("phase").asText();
    }

    private static int limit(Command roll) {
        return roll.value("max-unavailable").map(Integer::parseInt).orElse(1);
    }
}
