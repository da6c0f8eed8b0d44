package io.fedctl.karmada.diagnosis;

import io.fedctl.api.diagnosis.Problem;
import io.fedctl.api.diagnosis.Status;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.report.RollLog;
import io.fedctl.api.resource.Cluster;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.model.MemberCluster;
import io.fedctl.karmada.move.OperationRecord;
import io.fedctl.karmada.roll.Roll;
import io.fedctl.karmada.roll.RollPhase;
import io.fedctl.karmada.roll.RollRecord;
import io.fedctl.karmada.roll.RollTimeline;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The unfinished rolls that have any of the selected clusters. */
final class RollProblems {
    private static final Set<Problem.Type> OF_MOVES = Set.of(
            Problem.Type.HELD,
            Problem.Type.MOVING,
            Problem.Type.ON_FALLBACK,
            Problem.Type.STOPPED_FOR_COPY,
            Problem.Type.LEFT_FENCED,
            Problem.Type.SWITCHED_OFF);

    private final List<Roll> rolls;
    private final Instant now;

    RollProblems(FleetState state, Predicate<String> selected) {
        this.rolls = Roll.unfinished(
                        state.clusters().stream().map(MemberCluster::resource).toList())
                .stream()
                .filter(roll -> roll.records().keySet().stream().anyMatch(selected))
                .toList();
        this.now = state.now();
    }

    Stream<Problem> problems() {
        return rolls.stream().map(roll -> {
            List<String> busy = roll.where(RollPhase::isUnderWay);
            String driver = roll.lease()
                    .map(lease -> "its driver, " + lease.holder()
                            + (roll.isDriven(now)
                                    ? ", is alive" + lastSeen(lease.renewed(), now)
                                    : ", has been silent since "
                                            + lease.renewed().truncatedTo(ChronoUnit.SECONDS)))
                    .orElse(pause(roll)
                            .map(last -> "it is paused, because " + last.why())
                            .orElse("it has stopped, and nobody drives it"));
            String held = roll.pausedBy()
                    .filter(user -> roll.isDriven(now))
                    .map(user -> "; " + user + " has asked it to pause")
                    .or(() -> roll.waitsUntil(now).map(until -> "; it waits for its window, until " + until))
                    .orElse("");
            return new Problem(
                    Problem.Type.ROLLING,
                    new Workload.Id("", "", Cluster.TYPE.kind(), (busy.isEmpty() ? roll.unfinished() : busy).get(0)),
                    roll.unfinished(),
                    roll.describe() + " is " + roll.progress() + "; " + driver + held,
                    fix(roll));
        });
    }

    /** A move that a roll has made is the roll's to finish. A restore by hand would refill a cluster under maintenance. */
    Problem deferring(Problem problem) {
        return rolls.stream()
                .filter(roll -> OF_MOVES.contains(problem.type())
                        && !Collections.disjoint(problem.clusters(), roll.where(RollPhase::isUnderWay)))
                .findFirst()
                .map(roll ->
                        new Problem(problem.type(), problem.subject(), problem.clusters(), problem.why(), fix(roll)))
                .orElse(problem);
    }

    /** Whether a drain or a restore is a step of a roll, whose lease says better if anyone is at work. */
    boolean includes(String cluster, OperationRecord record) {
        return rolls.stream()
                .anyMatch(roll -> roll.reason().equals(record.reason())
                        && roll.where(RollPhase::isUnderWay).contains(cluster));
    }

    List<Status.Roll> summaries() {
        return rolls.stream().map(this::summary).toList();
    }

    private Status.Roll summary(Roll roll) {
        List<RollRecord> all = roll.ofThisRun();
        long done =
                all.stream().filter(record -> record.phase() == RollPhase.DONE).count();
        Optional<Instant> last = all.stream()
                .flatMap(record -> Stream.concat(record.since().stream(), record.waitsUntil().stream()))
                .max(Instant::compareTo)
                .filter(now::isAfter);
        RollRecord.Header header = roll.header().orElseThrow();
        List<Status.RollMember> members = roll.records().entrySet().stream()
                .filter(each -> all.contains(each.getValue()))
                .map(each -> member(each.getKey(), each.getValue()))
                .toList();
        return new Status.Roll(
                roll.reason(),
                all.size(),
                (int) done,
                roll.isDriven(now),
                last.orElse(now),
                header.run(),
                header.operator(),
                stateOf(roll),
                roll.lastStep(),
                roll.latestStep().map(RollRecord::steps).orElse(0),
                roll.waitsUntil(now),
                members);
    }

    private static Status.RollMember member(String name, RollRecord record) {
        return new Status.RollMember(
                name,
                record.phase().toString(),
                record.since(),
                record.step(),
                record.stage(),
                record.failure().orElse(""));
    }

    private Status.RollState stateOf(Roll roll) {
        if (!roll.isDriven(now)) {
            return pause(roll).isPresent() ? Status.RollState.PAUSED : Status.RollState.STOPPED;
        }
        if (roll.pausedBy().isPresent()) {
            return Status.RollState.PAUSING;
        }
        return roll.waitsUntil(now).isPresent() ? Status.RollState.WAITING : Status.RollState.RUNNING;
    }

    private static Optional<RollLog.Session> pause(Roll roll) {
        return new RollTimeline(roll).latestSession().filter(last -> last.ending() == RollLog.Ending.PAUSED);
    }

    /** A process that was killed a moment ago still looks alive, so the reader is told how fresh its sign of life is. */
    static String lastSeen(Instant renewed, Instant now) {
        return " (last seen " + Math.max(0, Duration.between(renewed, now).toSeconds()) + "s ago)";
    }

    private String fix(Roll roll) {
        return roll.isDriven(now) ? Fixes.fedctl("status", roll.unfinished()) : roll.resumeCommand();
    }
}
