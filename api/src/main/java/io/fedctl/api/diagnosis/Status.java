package io.fedctl.api.diagnosis;

import io.fedctl.api.impact.Usage;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.taint.Taint;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.SortedMap;

/**
 * The state of some clusters, and what is wrong on them.
 *
 * @param karmadaVersion such as {@code v1.15}; empty if the fleet does not show it
 * @param workloads how many are on them, each counted once
 * @param problems the worst first
 * @param staying the copies that a drain or a restore has kept on purpose
 * @param caveats what could not be seen
 * @param time when the fleet was read
 * @param oldestMove when the oldest unfinished move began
 */
public record Status(
        Optional<String> karmadaVersion,
        List<Member> clusters,
        int workloads,
        List<Problem> problems,
        List<Stay> staying,
        List<String> caveats,
        Instant time,
        Optional<Instant> oldestMove,
        List<Roll> rolls) {
    /**
     * A roll that is not finished.
     *
     * @param driven whether a process has renewed its lease lately
     * @param advanced when one of its clusters last entered a phase, or its window opened
     * @param run its ID in the history
     * @param operator who drives it, or last did
     * @param step the latest that has begun; 0 if none has, and then so is {@code steps}
     * @param waitsUntil when the window opens that it waits for
     */
    public record Roll(
            String reason,
            int clusters,
            int done,
            boolean driven,
            Instant advanced,
            String run,
            String operator,
            RollState state,
            int step,
            int steps,
            Optional<Instant> waitsUntil,
            List<RollMember> members) {}

    /** What an unfinished roll is doing. More states may be added. */
    public enum RollState {
        RUNNING,
        /** For its window. */
        WAITING,
        /** It ends after the step in hand. */
        PAUSING,
        PAUSED,
        /** It has failed or was interrupted, or its driver is silent. */
        STOPPED;

        /** The word in output. */
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /**
     * One cluster of a roll.
     *
     * @param step 0 while it is pending
     * @param stage empty while it is pending, and for none
     * @param failure why the roll has gone on without it; empty if it has not
     */
    public record RollMember(
            String name, String phase, Optional<Instant> since, int step, String stage, String failure) {}

    /**
     * One cluster.
     *
     * @param away how many workloads a drain has moved off it that no restore has brought back
     * @param usage by resource, for those of CPU and memory that it reports
     */
    public record Member(
            String name,
            boolean ready,
            boolean cordoned,
            List<Taint> taints,
            int workloads,
            int away,
            SortedMap<String, Usage> usage) {}

    /** A copy that stays on a cluster, and is no problem. */
    public record Stay(Workload.Id workload, String cluster, String why) {}

    public static final List<String> RESOURCES = List.of("cpu", "memory");
}
