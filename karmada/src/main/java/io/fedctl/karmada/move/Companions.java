package io.fedctl.karmada.move;

import io.fedctl.api.impact.Placement;
import io.fedctl.karmada.copy.CopyRecord;
import io.fedctl.karmada.health.Copy;
import io.fedctl.karmada.health.Readiness;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.model.PolicyRef;
import java.util.Optional;
import java.util.Set;

/**
 * The workloads of one policy that move together. A frontend may need its backend in the same cluster, so none gives up its
 * old copy until the others run where they go, and until what serves them has moved. If one of them cannot, the rest time out and go back with it.
 */
record Companions(MoveContext context, Binding binding, Move move) {
    /**
     * Why the old copies must stay for now; empty if they need not. What has stopped already is nobody's loss. A traffic switch
     * that is still to come holds them all, and one that must stop first moves only then.
     */
    Optional<Cause> objection() {
        if (binding.servesOthers()
                || binding.purgesDirectly()
                || context.traffic().isPending()
                || (move.empties() && move.clusters().stream().noneMatch(context.state()::isReady))) {
            return Optional.empty();
        }
        return context.workloadsInMotion().stream()
                .filter(other -> belongTogether(binding, other))
                .filter(this::lags)
                .findFirst()
                .<Cause>map(other -> new Cause.CompanionLags(other.id()))
                .or(() -> context.servingDue().neededBy(binding).map(object -> new Cause.ServingLags(object.id())));
    }

    static boolean belongTogether(Binding one, Binding other) {
        return !other.key().equals(one.key())
                && isOfApplication(one)
                && isOfApplication(other)
                && other.id().namespace().equals(one.id().namespace())
                && PolicyRef.of(other).equals(PolicyRef.of(one));
    }

    private boolean lags(Binding other) {
        Optional<Move> own =
                Move.of(other).filter(each -> each.isOutward(move.direction()) && each.isAbout(move.clusters()));
        if (context.failures().containsKey(other.key())) {
            return true;
        }
        // Behind its fence it is whole with no replicas.
        Optional<CopyRecord> copy = own.flatMap(any -> CopyRecord.of(other));
        if (copy.filter(each -> each.stage() != CopyRecord.Stage.RUNNING
                        || own.get().origin().placement().has(each.dataOn()))
                .isPresent()) {
            return true;
        }
        if (own.isEmpty()
                || !own.get().baseline().unready().isEmpty()
                || own.get().goal().placement().isEmpty()) {
            return false;
        }
        Placement origin = own.get().origin().placement();
        Set<String> gaining = other.placed().surplusOver(origin).clusters();
        return gaining.isEmpty()
                ? own.get().goal().placement().exceeds(origin)
                : gaining.stream()
                        .anyMatch(cluster -> Readiness.of(new Copy(other, cluster), context)
                                .shortfall()
                                .isPresent());
    }

    private static boolean isOfApplication(Binding workload) {
        return !workload.servesOthers()
                && !workload.kind().ends()
                && !PolicyRef.of(workload).name().isEmpty();
    }
}
