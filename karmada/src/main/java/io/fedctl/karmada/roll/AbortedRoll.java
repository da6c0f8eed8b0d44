package io.fedctl.karmada.roll;

import static java.util.Comparator.comparing;

import io.fedctl.api.edit.Result;
import io.fedctl.api.platform.Karmada;
import io.fedctl.api.report.Report;
import io.fedctl.api.resource.Resource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What {@code roll --abort} forgets of a roll, and what it then says. */
public record AbortedRoll(Roll roll) {
    /** Those of the unfinished run. */
    public List<String> clusters() {
        List<RollRecord> own = roll.ofThisRun();
        return roll.records().keySet().stream()
                .filter(name -> own.contains(roll.records().get(name)) || roll.phase(name) != RollPhase.DONE)
                .toList();
    }

    /** The clusters that are under way go last, so that an abort that is cut off can still name them. */
    public List<String> inOrderOfForgetting() {
        return clusters().stream()
                .sorted(comparing((String name) -> roll.phase(name).isUnderWay())
                        .thenComparing(name -> roll.phase(name) != RollPhase.DONE))
                .toList();
    }

    public List<Report.Entry> entries() {
        return clusters().stream()
                .map(name -> RollSummary.entry(roll.cluster(name), Result.CONFIGURED, ""))
                .toList();
    }

    public List<String> warnings() {
        return Stream.concat(
                        roll.header().isPresent() ? advice().stream() : Stream.of(roll.absence("abort")),
                        roll.fleet().values().stream().flatMap(cluster -> RollRecord.whyUnreadable(cluster).stream()))
                .toList();
    }

    private List<String> advice() {
        List<String> own = new ArrayList<>();
        List<String> advice = new ArrayList<>();
        for (String name : clusters()) {
            Resource cluster = roll.cluster(name);
            Optional<String> colleagues = Cordons.colleagues(cluster, roll.reason());
            if (colleagues.isPresent() && roll.phase(name) != RollPhase.PENDING) {
                advice.add("cluster " + name + " stays cordoned, because " + colleagues.get()
                        + " has cordoned it. Once they are done, run: " + roll.restoreCommand(List.of(name)));
            } else if (roll.phase(name).isUnderWay()
                    && (Karmada.CORDON.isOn(cluster) || roll.phase(name) != RollPhase.SOAKING)) {
                own.add(name);
            }
        }
        List<String> midway = own.stream()
                .filter(name -> roll.phase(name) == RollPhase.DRAINING || roll.phase(name) == RollPhase.RESTORING)
                .toList();
        if (!own.isEmpty()) {
            advice.add("the roll leaves " + String.join(", ", own)
                    + (midway.isEmpty()
                            ? " drained"
                            : " unfinished, and workloads may still run on " + String.join(", ", midway))
                    + ". To bring the workloads home, run: " + roll.restoreCommand(own));
        }
        return advice;
    }
}
