package io.fedctl.karmada.move;

import io.fedctl.api.impact.Placement;
import io.fedctl.karmada.health.Copy;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.model.PolicyRef;
import java.util.List;
import java.util.Optional;

/**
 * The workloads of one policy that move together. A frontend may need its backend in the same cluster, so none gives up its
 * old copy until the others run where they go. If one of them cannot, the rest time out and go back with it.
 */
record Companions(MoveContext pass, Binding binding, Move move) {
    /** Why the old copies must stay for now; empty if they need not. What has stopped already is nobody's loss. */
    Optional<Cause> objection() {
        if (move.isGoingBack()
                || !isOfApplication(binding)
                || binding.purgesDirectly()
                || (move.empties() && move.clusters().stream().noneMatch(pass.state()::isReady))) {
            return Optional.empty();
        }
        return pass.workloadsInMotion().stream()
                .filter(other -> !other.key().equals(binding.key())
                        && isOfApplication(other)
                        && other.id().namespace().equals(binding.id().namespace())
                        && PolicyRef.of(other).equals(PolicyRef.of(binding)))
                .filter(this::lags)
                .findFirst()
                .map(other -> new Cause.CompanionLags(other.id()));
    }

    private boolean lags(Binding other) {
        Optional<Move> own =
                Move.of(other).filter(each -> each.direction() == move.direction() && each.isAbout(move.clusters()));
        if (pass.failures().containsKey(other.key())) {
            return true;
        }
        if (own.isEmpty()
                || own.get().isGoingBack()
                || !own.get().baseline().unready().isEmpty()
                || own.get().goal().placement().isEmpty()) {
            return false;
        }
        Placement origin = own.get().origin().placement();
        List<String> gaining =
                other.placed().where(cluster -> other.placed().exceeds(origin, cluster)).clusters().stream()
                        .toList();
        return gaining.isEmpty()
                ? own.get().goal().placement().exceeds(origin)
                : gaining.stream()
                        .anyMatch(cluster ->
                                new Copy(other, cluster).shortfall(pass).isPresent());
    }

    private static boolean isOfApplication(Binding workload) {
        return !workload.servesOthers()
                && !workload.kind().ends()
                && !PolicyRef.of(workload).name().isEmpty();
    }
}
