package io.fedctl.karmada.move;

import static java.util.function.Predicate.not;

import io.fedctl.api.impact.Placement;
import io.fedctl.api.impact.Risk;
import io.fedctl.api.resource.Answer;
import io.fedctl.api.resource.ReadFailure;
import io.fedctl.karmada.data.LeftVolumes;
import io.fedctl.karmada.data.Manifests;
import io.fedctl.karmada.data.OwnVolumes;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.model.Reader;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Keeps a write from deleting the volumes that a workload has made for itself, whatever the gate saw earlier. */
final class VolumeGuard {
    private VolumeGuard() {}

    /** What stands in the way of leaving a binding with just the target's copies; empty if no volume goes, or they may. */
    static Optional<Step> check(MoveContext pass, Binding binding, Placement target) {
        if (!OwnVolumes.arePossible(binding)) {
            return Optional.empty();
        }
        Placement copies = Copies.own(binding);
        return copies.clusters().stream()
                .filter(cluster -> copies.exceeds(target, cluster) && wasMade(pass, binding, cluster))
                .flatMap(cluster -> check(pass, binding, cluster, target).stream())
                .findFirst();
    }

    /** The record of a binding's volumes once it has left some clusters, and has just the target's copies. */
    static LeftVolumes after(MoveContext pass, Binding binding, Set<String> left, Placement target) {
        LeftVolumes volumes = LeftVolumes.of(binding).without(target.clusters());
        for (String cluster : OwnVolumes.arePossible(binding) ? left : Set.<String>of()) {
            List<String> kept = volumesOn(pass, pass, binding, cluster).outlivingIt();
            volumes = kept.isEmpty() ? volumes : volumes.and(cluster, kept);
        }
        return volumes;
    }

    private static Optional<Step> check(MoveContext pass, Binding binding, String cluster, Placement target) {
        List<ReadFailure> open = new ArrayList<>();
        Reader noting = probe -> pass.read(probe).match(Answer::found, Answer::absent, failure -> {
            open.add(failure);
            return Answer.unreadable(failure);
        });
        OwnVolumes.Fate fate = target.has(cluster)
                ? OwnVolumes.Fate.SHRUNK
                : binding.preservesResources() ? OwnVolumes.Fate.LEFT : OwnVolumes.Fate.DELETED;
        return volumesOn(pass, noting, binding, cluster).risks(fate, "").stream()
                .filter(risk -> risk.type() != Risk.Type.DATA_LEFT_BEHIND
                        && !pass.request().allows(risk.type()))
                .findFirst()
                .map(risk -> open.stream()
                        .filter(not(ReadFailure::isLasting))
                        .findFirst()
                        .<Step>map(failure -> new Step.Wait(Cause.unread(cluster, failure)))
                        .orElseGet(() -> new Step.Blocked(causeOf(risk))));
    }

    private static boolean wasMade(MoveContext pass, Binding binding, String cluster) {
        return binding.statusOn(cluster).isReported()
                || pass.workOf(binding, cluster).match(work -> true, () -> false, failure -> true);
    }

    private static OwnVolumes volumesOn(MoveContext pass, Reader reader, Binding binding, String cluster) {
        return new OwnVolumes(binding, cluster, pass.state().isReady(cluster), new Manifests(reader, true));
    }

    private static Cause causeOf(Risk risk) {
        return switch (risk.type()) {
            case DATA_LOSS -> new Cause.WouldDeleteVolumes(risk.cluster());
            case OWNER_RULE -> new Cause.OwnerForbids(risk.why());
            default -> new Cause.AtRisk(risk, risk.type());
        };
    }
}
