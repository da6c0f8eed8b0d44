package io.fedctl.api.report;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.edit.Result;
import io.fedctl.api.edit.Transition;
import io.fedctl.api.impact.Impact;
import io.fedctl.api.impact.Placement;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.report.RecordedOptions.Operation;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Ref;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The record of one run: what a dry run prints, {@code apply} replays, the history stores and {@code undo} reads.
 *
 * @param command the arguments, where {@code REDACTED} takes the place of each credential and each command of the user's
 * @param reason empty for none
 * @param impact null if it was not computed
 * @param refusal why a gate refused the change; empty if none did
 * @param moves the workloads that the run itself handed from cluster to cluster
 * @param approval null unless the run carried out another Report
 * @param options what the run was allowed to do, and how it was steered
 * @param steps those of a roll, as they were predicted
 * @param copies each stop of a workload for a copy of its data
 * @param probes how each URL answered that the run watched
 * @param roll null unless it is of a roll, by a release that recorded this
 */
public record Report(
        String id,
        Instant time,
        String user,
        Origin origin,
        DryRun dryRun,
        List<String> command,
        String reason,
        List<Entry> changes,
        @Nullable Impact impact,
        List<String> warnings,
        String refusal,
        List<Move> moves,
        @Nullable Approval approval,
        RecordedOptions options,
        List<Step> steps,
        List<DataCopy> copies,
        List<ProbeResult> probes,
        @Nullable RollLog roll) {
    /**
     * Some clusters that a roll takes out together.
     *
     * @param number its place in the roll, from 1
     * @param domain their region, zone or provider; empty if they are not taken by one
     * @param stage empty if the roll has no stages, or they lack its label
     * @param impact that of their drain
     * @param restore that of the way home
     * @param refusal why the step is refused; empty if it is not
     */
    public record Step(
            int number,
            List<String> clusters,
            String domain,
            String stage,
            Impact impact,
            Impact restore,
            String refusal) {
        public Step {
            clusters = List.copyOf(clusters);
        }
    }

    /**
     * The Report that a run carried out.
     *
     * @param impact what was approved; null if that Report had none
     * @param acceptNewImpact whether the run had leave to go on with a worse one
     * @param options those of the approved Report
     */
    public record Approval(
            String id,
            String user,
            Instant time,
            @Nullable Impact impact,
            boolean acceptNewImpact,
            RecordedOptions options) {}

    /**
     * What became of one workload.
     *
     * @param why empty if it moved as planned
     */
    public record Move(Workload.Id workload, Placement before, Placement after, Outcome outcome, String why) {
        /** How a move ended. */
        public enum Outcome {
            MOVED,
            /** It is where it was before. */
            TAKEN_BACK,
            /** Both copies run. */
            HELD,
            FAILED;

            /** The word in output and reports. */
            @Override
            public String toString() {
                return name().toLowerCase(Locale.ROOT).replace('_', '-');
            }
        }
    }

    /**
     * What became of one object.
     *
     * @param transition what changed or, unless the result is a success, what was to change
     * @param patch the merge patch; a missing node if there is none
     * @param error why the object did not get all that was asked; empty if it did
     */
    public record Entry(Ref ref, String uid, Result result, Transition transition, JsonNode patch, String error) {
        /** Whether the object was changed, or may have been. */
        public boolean mayHaveChanged() {
            return result == Result.DELETED
                    || result == Result.ROLLED
                    || result == Result.UNKNOWN
                    || (result.isSuccess() && !transition.isEmpty());
        }

        public Entry with(Result newResult, String newError) {
            return new Entry(ref, uid, newResult, transition, patch, newError);
        }
    }

    public Report {
        command = Redaction.commandLine(command);
        changes = List.copyOf(changes);
        warnings = List.copyOf(warnings);
        moves = List.copyOf(moves);
        steps = List.copyOf(steps);
        copies = List.copyOf(copies);
        probes = List.copyOf(probes);
    }

    /** The same run with other entries, and without its impact, warnings, moves, approval, steps, copies and probes. */
    public Report outline(List<Entry> entries) {
        return new Report(
                id, time, user, origin, dryRun, command, reason, entries, null, List.of(), refusal, List.of(), null,
                options, List.of(), List.of(), List.of(), null);
    }

    /** The same run, on a fleet that is reached by another address. */
    public Report on(Origin fleet) {
        return new Report(
                id, time, user, fleet, dryRun, command, reason, changes, impact, warnings, refusal, moves, approval,
                options, steps, copies, probes, roll);
    }

    /** The same, in which a cluster that an earlier driver of its roll has finished is rolled, and not unchanged. */
    public Report ofWholeRoll() {
        Set<String> maintained = Stream.ofNullable(roll)
                .flatMap(log -> log.spans().stream())
                .map(RollLog.Span::cluster)
                .collect(toSet());
        List<Entry> entries = changes.stream()
                .map(each -> each.result() == Result.UNCHANGED
                                && maintained.contains(each.ref().name())
                        ? each.with(Result.ROLLED, each.error())
                        : each)
                .toList();
        return new Report(
                id, time, user, origin, dryRun, command, reason, entries, impact, warnings, refusal, moves, approval,
                options, steps, copies, probes, roll);
    }

    /** Whether the run's writes were meant to last. */
    public boolean isReal() {
        return dryRun == DryRun.NONE && origin.keepsWrites();
    }

    public boolean succeeded() {
        return refusal.isEmpty()
                && changes.stream()
                        .allMatch(change ->
                                change.result().isSuccess() && change.error().isEmpty());
    }

    /** Whether it is of a roll that has paused, and that the same request goes on with. */
    public boolean isPaused() {
        return isReal() && refusal.isEmpty() && roll != null && roll.pause().isPresent();
    }

    public boolean mayHaveChanged() {
        return !moves.isEmpty() || changes.stream().anyMatch(Entry::mayHaveChanged);
    }

    /** The results in brief, as {@code 2 tainted, 1 failed}. */
    public String outcome() {
        Map<String, Integer> counts = new LinkedHashMap<>();
        changes.stream()
                .sorted(comparing(Entry::result))
                .forEach(change -> counts.merge(outcomeOf(change), 1, Integer::sum));
        return counts.isEmpty()
                ? "nothing to do"
                : counts.entrySet().stream()
                        .map(count -> count.getValue() + " " + count.getKey())
                        .collect(joining(", "));
    }

    /**
     * Whether it is a drain, a restore or a roll. Where an earlier release did not record that, the command line tells, or
     * else what the run did.
     */
    public Optional<Operation> operation() {
        if (options.operation() != null || !command.isEmpty()) {
            return Optional.ofNullable(options.operation()).or(() -> Operation.named(command.get(0)));
        }
        if (!steps.isEmpty()) {
            return Optional.of(Operation.ROLL);
        }
        boolean restores = changes.stream().anyMatch(entry -> switch (entry.result()) {
            case RESTORED, PARTLY_RESTORED, UNCORDONED -> true;
            default ->
                Cluster.CORDON.isAmong(entry.transition().before().taints())
                        && !Cluster.CORDON.isAmong(entry.transition().after().taints());
        });
        return options.method() == null
                ? Optional.empty()
                : Optional.of(restores ? Operation.RESTORE : Operation.DRAIN);
    }

    /** A drain or a restore that stops has written its taints, but that is not what it was for. */
    private String outcomeOf(Entry change) {
        if (!change.result().isSuccess() || change.error().isEmpty()) {
            return change.result().toString();
        }
        return operation()
                .map(operation -> switch (operation) {
                    case DRAIN -> "not drained";
                    case RESTORE -> "not restored";
                    case ROLL -> "not rolled";
                })
                .orElse(change.result().toString());
    }
}
