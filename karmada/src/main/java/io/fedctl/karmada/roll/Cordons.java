package io.fedctl.karmada.roll;

import io.fedctl.api.FedctlException;
import io.fedctl.api.edit.Change;
import io.fedctl.api.edit.Note;
import io.fedctl.api.edit.Notes;
import io.fedctl.api.edit.SharedCordons;
import io.fedctl.api.edit.TaintAttribution;
import io.fedctl.api.platform.Karmada;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.taint.Taint;
import io.fedctl.api.text.Words;
import io.fedctl.karmada.move.Move;
import io.fedctl.karmada.move.OperationRecord;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Whose a cluster's taints are: a roll's, or a colleague's. What cannot be shown to be the roll's is a colleague's. */
public final class Cordons {
    private Cordons() {}

    /** Who else wants the cluster cordoned, in words; empty if it is open, or only this roll does. */
    public static Optional<String> colleagues(Resource cluster, String reason) {
        Optional<Taint> cordon = cluster.taints().stream()
                .filter(Cluster.CORDON::sameKeyAndEffect)
                .findFirst();
        if (cordon.isEmpty()) {
            return Optional.empty();
        }
        List<String> joiners = SharedCordons.joiners(cluster, cordon.get());
        Note note = Notes.of(cluster).on(cordon.get()).orElse(null);
        if (note == null) {
            return Optional.of("somebody");
        }
        // In earlier releases, a restore that failed cordoned again under the roll's reason, with a plain note.
        boolean own = SharedCordons.isOfRoll(note, reason)
                || (note.reason().equals(reason)
                        && RollRecord.of(cluster)
                                .filter(record -> record.phase() == RollPhase.RESTORING)
                                .isPresent());
        if (own) {
            return joiners.isEmpty() ? Optional.empty() : Optional.of(Words.some(joiners));
        }
        return Optional.of(note.by() + (note.reason().isEmpty() ? "" : " (" + note.reason() + ")"));
    }

    /** Refuses an open cluster on which the roll's cordon cannot be noted, since it would pass for a colleague's. */
    public static void requireNotable(Resource cluster, TaintAttribution stamp) {
        Change cordoned = Karmada.CORDON.on(stamp).apply(cluster);
        if (!Karmada.CORDON.isOn(cluster)
                && Notes.of(cordoned.after()).on(Cluster.CORDON).isEmpty()) {
            throw new FedctlException("a roll could not tell its own cordon from a colleague's: "
                    + String.join("; ", cordoned.warnings()));
        }
    }

    /** The reason of the roll whose drain or cordon is on the cluster; empty if there is none. */
    public static Optional<String> rollThatClosed(Resource cluster) {
        return Stream.of(Cluster.DRAIN, Cluster.CORDON)
                .filter(taint -> taint.isAmong(cluster.taints()))
                .flatMap(taint -> Notes.of(cluster).on(taint).stream())
                .filter(note -> SharedCordons.isOfRoll(note, note.reason()))
                .map(Note::reason)
                .findFirst();
    }

    /** Whether anybody but this roll has drained the cluster, or is doing so. */
    static boolean isDrainedByOthers(Resource cluster, String reason) {
        if (Cluster.DRAIN.isAmong(cluster.taints())) {
            return Notes.of(cluster)
                    .on(Cluster.DRAIN)
                    .filter(note -> SharedCordons.isOfRoll(note, reason))
                    .isEmpty();
        }
        return OperationRecord.of(cluster)
                        .filter(turn -> !turn.reason().equals(reason) && turn.operation() == Move.Direction.DRAIN)
                        .isPresent()
                || RollRecord.of(cluster)
                        .filter(record -> !record.reason().equals(reason)
                                && record.phase().isUnderWay())
                        .isPresent();
    }
}
