package io.fedctl.patch.internal.migration;

import static java.util.Objects.requireNonNull;

import io.fedctl.api.impact.Workload;
import io.fedctl.api.impact.internal.common.Placements;
import io.fedctl.api.internal.karmada.migration.FleetState;
import io.fedctl.api.internal.karmada.migration.MoveInFlight;
import io.fedctl.api.internal.karmada.model.Binding;
import io.fedctl.api.report.Report;
import io.fedctl.api.text.Words;
import io.fedctl.patch.run.RunContext;
import io.fedctl.patch.run.internal.ActiveRun;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;

/** What a run has seen of each move, whoever wrote it. It tells the user, and keeps the Report's {@code moves}. */
final class MoveLog {
    private record Followed(MoveInFlight move, Instant since, boolean keepsCopy) {}

    private final RunContext context;
    private final ActiveRun run;
    private final Map<String, Report.Move> moves = new LinkedHashMap<>();
    private final Map<String, Followed> inFlight = new HashMap<>();
    private final Map<String, String> reasons = new HashMap<>();

    MoveLog(RunContext context, ActiveRun run) {
        this.context = context;
        this.run = run;
    }

    boolean knows(String key) {
        return moves.containsKey(key);
    }

    /** How long this run has seen a binding's present move in flight. */
    Duration age(Binding binding, Instant now) {
        Followed followed = inFlight.get(binding.key());
        return followed == null ? Duration.ZERO : Duration.between(followed.since(), now);
    }

    /** Starts to follow a binding's move, if it has one. */
    void follow(Binding binding, boolean announce) {
        MoveInFlight.of(binding).ifPresent(move -> {
            if (inFlight.putIfAbsent(
                                    binding.key(),
                                    new Followed(
                                            move,
                                            context.clock().instant(),
                                            !binding.leaving().isEmpty()))
                            == null
                    && announce
                    && !move.before().equals(binding.assigned())) {
                context.listener()
                        .status(binding.id() + ": moving " + (move.homeward() ? "back to " : "off ")
                                + Words.some(new TreeSet<>(move.clusters())));
            }
            note(binding, move, Report.Move.Outcome.HELD);
        });
    }

    /** Notes why a binding's move ends otherwise than planned, should it. */
    void explain(Binding binding, String why) {
        reasons.put(binding.key(), why);
    }

    /** Closes the moves that are no longer in flight, and returns the bindings whose moves were taken back. */
    List<Binding> close(FleetState scene) {
        List<Binding> takenBack = new ArrayList<>();
        for (String key : List.copyOf(inFlight.keySet())) {
            MoveInFlight move = requireNonNull(inFlight.get(key)).move();
            Binding binding = scene.binding(key).orElse(null);
            if (binding == null) {
                inFlight.remove(key);
                moves.remove(key);
            } else if (!MoveInFlight.of(binding).equals(Optional.of(move))) {
                inFlight.remove(key);
                boolean back = move.wasTakenBack(binding);
                note(
                        binding,
                        move,
                        back
                                ? Report.Move.Outcome.TAKEN_BACK
                                : binding.isClaim() && !binding.leaving().isEmpty()
                                        ? Report.Move.Outcome.HELD
                                        : Report.Move.Outcome.MOVED);
                String why = reasons.getOrDefault(key, "");
                context.listener()
                        .status(binding.id()
                                + (back ? ": taken back to " : why.isEmpty() ? ": ready on " : ": let go, now placed ")
                                + Placements.describe(binding.placement())
                                + (why.isEmpty() ? "" : " (" + why + ")"));
                if (back) {
                    takenBack.add(binding);
                }
            }
        }
        return takenBack;
    }

    /** Notes a move that could not be made or finished. */
    void fail(Binding binding, String why) {
        explain(binding, why);
        MoveInFlight.of(binding)
                .ifPresentOrElse(
                        move -> note(binding, move, Report.Move.Outcome.HELD),
                        () -> moves.put(
                                binding.key(),
                                new Report.Move(
                                        binding.id(),
                                        binding.assigned(),
                                        binding.assigned(),
                                        Report.Move.Outcome.FAILED,
                                        why)));
    }

    /** Says what a run that ends early leaves in mid-move. */
    void warnOfUnfinished() {
        List<Workload.Id> twice = moves.entrySet().stream()
                .filter(each -> inFlight.containsKey(each.getKey())
                        && inFlight.get(each.getKey()).keepsCopy())
                .map(each -> each.getValue().workload())
                .toList();
        if (!twice.isEmpty()) {
            run.warn("left in mid-move, with both the old copy and the new one in place: " + Words.some(twice));
        }
    }

    String reason(Binding binding) {
        return reasons.getOrDefault(binding.key(), "");
    }

    /** Hands the moves so far to the run. A workload that came home by itself was not moved by it. */
    void publish() {
        run.setMoves(moves.values().stream()
                .filter(move -> move.outcome() != Report.Move.Outcome.MOVED
                        || !move.before().equals(move.after()))
                .toList());
    }

    private void note(Binding binding, MoveInFlight move, Report.Move.Outcome outcome) {
        Report.Move earlier = moves.get(binding.key());
        moves.put(
                binding.key(),
                new Report.Move(
                        binding.id(),
                        earlier == null ? move.before() : earlier.before(),
                        binding.assigned(),
                        outcome,
                        reason(binding)));
    }
}
