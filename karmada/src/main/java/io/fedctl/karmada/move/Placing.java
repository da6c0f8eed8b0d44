package io.fedctl.karmada.move;

import io.fedctl.api.impact.Placement;
import io.fedctl.karmada.model.Cause;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Writes a placement. Every copy that is not in it is held, or is deleted if the workload must stop first. */
record Placing(ActiveMove active, Placement placement, Move.Stage stage) implements MovePhase {
    @Override
    public Step next(MoveContext context) {
        return Step.waitFor(active.terminatingCopy(placement)
                        .or(() -> context.dependencies().require(active, placement)))
                .or(() -> active.policy().stopsFirst() && !left().isEmpty() ? guardPurge(context) : Optional.empty())
                .orElseGet(this::write);
    }

    /** These copies are deleted before any other is made, so all that guards them is asked now. */
    private Optional<Step> guardPurge(MoveContext context) {
        return active.guardVolumes(context, placement)
                .or(() -> replacesAll() ? new OldPods(active).obstacle(context) : Optional.empty())
                .or(() -> new PreservedState(active).obstacle(context, left()))
                .or(() -> context.traffic().before(active.move()));
    }

    @Override
    public Step write() {
        Move move = active.move();
        boolean purges = active.policy().stopsFirst();
        BindingEditor editor = active.editor().unfence();
        placement.clusters().forEach(cluster -> editor.letGo(cluster).cancel(cluster));
        left().forEach(
                        purges
                                ? editor::bar
                                : cluster ->
                                        editor.hold(cluster, active.placed().on(cluster)));
        editor.place(placement).fence(active.isScheduled() ? List.of() : active.betweenAffinities());
        // New replicas get their full time, however long ago the move was decided.
        Optional<Instant> since = move.stage().isPlaced()
                ? move.since()
                : Optional.of(active.state().now());
        editor.record(move.with(Move.Progress.of(active.binding(), stage, since)));
        return purges ? purging(editor) : Step.write(editor);
    }

    /** Where the old Pods can be watched, the workload is placed nowhere until they are gone. */
    private Step purging(BindingEditor editor) {
        Move move = active.move();
        OldPods pods = new OldPods(active);
        Placement watched = replacesAll() ? pods.watchable() : Placement.NOWHERE;
        if (!watched.isEmpty()) {
            editor.unfence()
                    .place(Placement.NOWHERE)
                    .fenceForAWhile(active.state().clusterNames())
                    .record(move.with(
                            new Move.Progress(Move.Stage.STOPPING, move.since(), watched, Map.of(), pods.labels())));
        }
        new PreservedState(active).handOn(left(), editor);
        Set<String> unseen = active.copies().without(watched.clusters()).clusters();
        return new Step.Write(
                editor.edited(),
                replacesAll() && !unseen.isEmpty() ? List.of(new Cause.MayOverlap(unseen)) : List.of());
    }

    private Set<String> left() {
        return (active.policy().stopsFirst() ? active.copies() : active.placed())
                .without(placement.clusters())
                .clusters();
    }

    private boolean replacesAll() {
        return !left().isEmpty() && !active.copies().hasAny(placement.clusters());
    }
}
