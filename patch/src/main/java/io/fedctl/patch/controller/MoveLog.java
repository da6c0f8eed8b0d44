package io.fedctl.patch.controller;

import static java.util.Objects.requireNonNull;

import io.fedctl.api.impact.Placement;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.report.Report;
import io.fedctl.api.text.Words;
import io.fedctl.karmada.copy.CopyRecord;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.move.Handover;
import io.fedctl.karmada.move.Move;
import io.fedctl.karmada.move.MoveStatus;
import io.fedctl.karmada.move.Operation;
import io.fedctl.karmada.move.Phase;
import io.fedctl.karmada.move.WorkloadNote;
import io.fedctl.karmada.reconcile.Action;
import io.fedctl.patch.move.MoveEvent;
import io.fedctl.patch.run.RunContext;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a run has seen of each move, whoever wrote it. It tells the user, and keeps the Report's {@code moves}. */
final class MoveLog {
    private final RunContext.Listener listener;
    private final Ledger run;
    private final Map<String, Report.Move> moves = new LinkedHashMap<>();
    private final Map<String, Move> inFlight = new LinkedHashMap<>();
    private final Set<String> watched = new LinkedHashSet<>();
    /** The bindings that the latest plan moves. Its queue no longer counts them, and {@link #inFlight} may not yet. */
    private final Set<String> open = new HashSet<>();

    private final Set<String> doubled = new HashSet<>();
    private final Map<String, String> reasons = new HashMap<>();
    private final Map<Workload.Id, Cause> waiting = new HashMap<>();
    private @Nullable Operation operation;
    private int done;
    private int queued;
    private boolean recorded;

    MoveLog(RunContext.Listener listener, Ledger run) {
        this.listener = listener;
        this.run = run;
    }

    /** Follows the moves that a plan is about, and closes those that have ended. A roll counts each way by itself. */
    void observe(FleetState state, Handover.Progress progress) {
        MoveStatus plan = progress.status();
        done = operation == null || operation.getClass() == plan.operation().getClass() ? done : 0;
        operation = plan.operation();
        queued = plan.queued();
        Stream.concat(plan.waits().stream(), plan.problems().stream())
                .forEach(note -> watched.add(Binding.key(note.workload())));
        plan.writes().forEach(write -> watched.add(write.binding().key()));
        open.clear();
        plan.writes().stream()
                .filter(write -> Phase.of(new Binding(write.after())) instanceof Phase.Moving)
                .forEach(write -> open.add(write.binding().key()));
        plan.waits().stream()
                .map(wait -> Binding.key(wait.workload()))
                .filter(key -> state.binding(key).map(Phase::of).orElse(null) instanceof Phase.Moving)
                .forEach(open::add);
        update(state);
        plan.writes().forEach(write -> watched.add(write.binding().key()));
        for (WorkloadNote wait : plan.waits()) {
            if (!wait.cause().equals(waiting.put(wait.workload(), wait.cause()))) {
                listener.move(
                        new MoveEvent.Waiting(wait.workload(), wait.cause().text(), progress()));
            }
        }
        if (progress.last()) {
            failed(plan.problems(), state);
            open.clear();
            update(state);
        }
    }

    /** Puts the run into the history before its first write to a binding. */
    void beforeWriting() {
        if (!recorded) {
            run.record();
            recorded = true;
        }
    }

    void wrote(Action.WriteBinding write) {
        for (Cause remark : write.remarks()) {
            if (remark instanceof Cause.Abandoned abandoned) {
                reasons.put(write.binding().key(), abandoned.why().text());
            } else {
                run.warn(new WorkloadNote(write.binding().id(), remark).toString());
            }
        }
    }

    /** Notes the moves that could not be made or finished. */
    private void failed(List<WorkloadNote> problems, FleetState state) {
        for (WorkloadNote problem : problems) {
            String key = Binding.key(problem.workload());
            state.binding(key)
                    .filter(binding -> inFlight.containsKey(key) || !moves.containsKey(key))
                    .ifPresent(binding -> {
                        reasons.put(key, problem.cause().text());
                        note(
                                binding,
                                binding.placed(),
                                inFlight.containsKey(key) ? Report.Move.Outcome.HELD : Report.Move.Outcome.FAILED);
                    });
        }
    }

    /** Says what a run that ends early leaves in mid-move. */
    void close(Optional<FleetState> latest) {
        open.clear();
        latest.ifPresent(this::update);
        List<Workload.Id> stopped = copiesLeft(latest, CopyRecord::isStopped);
        List<Workload.Id> cutOff = copiesLeft(latest, CopyRecord::awaitsItsUsers);
        if (!cutOff.isEmpty()) {
            run.warn("left with their data on the new cluster, where their users and traffic may not have followed: "
                    + Words.some(cutOff) + ". Run the same command again now");
        }
        if (!stopped.isEmpty()) {
            run.warn("left STOPPED for a copy, and running nowhere: " + Words.some(stopped)
                    + ". Run the same command again now. During a drain, fedctl uncordon starts it too");
        }
        List<Workload.Id> twice = moves.entrySet().stream()
                .filter(each -> doubled.contains(each.getKey()))
                .map(each -> each.getValue().workload())
                .filter(workload -> !stopped.contains(workload) && !cutOff.contains(workload))
                .toList();
        if (!twice.isEmpty()) {
            run.warn("left in mid-move, with both the old copy and the new one in place: " + Words.some(twice));
        }
    }

    private List<Workload.Id> copiesLeft(Optional<FleetState> latest, Predicate<CopyRecord> test) {
        return latest.stream()
                .flatMap(state -> moves.keySet().stream().flatMap(key -> state.binding(key).stream()))
                .filter(binding -> CopyRecord.of(binding).filter(test).isPresent())
                .map(Binding::id)
                .toList();
    }

    private void update(FleetState state) {
        boolean first = moves.isEmpty();
        for (String key : List.copyOf(watched)) {
            Binding binding = state.binding(key).orElse(null);
            Move now = binding != null && Phase.of(binding) instanceof Phase.Moving moving ? moving.move() : null;
            Move before = inFlight.remove(key);
            doubled.remove(key);
            if (binding == null) {
                moves.remove(key);
            } else if (before != null && (now == null || !now.id().equals(before.id()))) {
                end(binding, before);
            }
            if (binding != null && now != null) {
                follow(binding, now, before == null || !now.id().equals(before.id()));
            } else {
                watched.remove(key);
            }
        }
        // A workload that came home by itself was not moved by this run.
        run.setMoves(moves.values().stream()
                .filter(move -> move.outcome() != Report.Move.Outcome.MOVED
                        || !move.before().equals(move.after()))
                .toList());
        if (first && recorded && !moves.isEmpty()) {
            run.record();
        }
    }

    private void follow(Binding binding, Move move, boolean isNew) {
        inFlight.put(binding.key(), move);
        if (!binding.leaving().isEmpty()) {
            doubled.add(binding.key());
        }
        reasons.put(binding.key(), move.setback().map(Move.Setback::why).orElse(""));
        boolean begun = move.stage() != Move.Stage.DEPENDENCIES_HELD || move.isGoingBack();
        note(binding, begun ? move.origin().placement() : binding.placed(), Report.Move.Outcome.HELD);
        if (isNew) {
            listener.move(new MoveEvent.Started(binding.id(), progress()));
            if (!move.isGoingBack()
                    && !requireNonNull(operation).reverses(move)
                    && (begun || !move.destination(binding).equals(binding.placed()))) {
                listener.status(binding.id() + ": moving " + (move.empties() ? "off " : "back to ")
                        + Words.some(move.clusters()));
            }
        }
    }

    private void end(Binding binding, Move move) {
        boolean back = move.endedBack(binding);
        boolean held = binding.role().holdsData() && !binding.leaving().isEmpty();
        Report.Move ended = note(
                binding,
                move.origin().placement(),
                back ? Report.Move.Outcome.TAKEN_BACK : held ? Report.Move.Outcome.HELD : Report.Move.Outcome.MOVED);
        done++;
        waiting.remove(binding.id());
        MoveEvent.Progress progress = progress();
        listener.move(new MoveEvent.Finished(ended, progress));
        String how = back
                ? "taken back to "
                : !ended.why().isEmpty()
                        ? "let go, now placed "
                        : binding.placement().isEmpty() ? "placed " : "ready on ";
        listener.status(binding.id() + ": " + how + binding.placement().toString()
                + (ended.why().isEmpty() ? "" : " (" + ended.why() + ")")
                + (progress.total() > 1 ? " [" + progress.done() + " of " + progress.total() + "]" : ""));
    }

    private Report.Move note(Binding binding, Placement from, Report.Move.Outcome outcome) {
        Report.Move earlier = moves.get(binding.key());
        Report.Move move = new Report.Move(
                binding.id(),
                earlier == null ? from : earlier.before(),
                binding.placed(),
                outcome,
                reasons.getOrDefault(binding.key(), ""));
        moves.put(binding.key(), move);
        return move;
    }

    private MoveEvent.Progress progress() {
        return new MoveEvent.Progress(
                done,
                done
                        + (int) Stream.concat(inFlight.keySet().stream(), open.stream())
                                .distinct()
                                .count()
                        + queued);
    }
}
