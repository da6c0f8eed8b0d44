package io.fedctl.karmada.move;

import io.fedctl.api.resource.ReadFailure;
import io.fedctl.karmada.health.OwnedPods;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.model.Work;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The Pods of a workload that must never run twice. Karmada waits only until the old Work is gone, and the Pods then still
 * have their grace period.
 */
record OldPods(MoveContext pass, Binding binding) {

    /** Why they may not be stopped yet; empty if they can be watched, or the user does without. */
    Optional<Step> obstacle() {
        return Copies.own(binding).clusters().stream()
                .flatMap(cluster ->
                        failureOn(cluster)
                                .flatMap(failure -> pass.unverified(cluster, OwnedPods.UNWATCHED, failure))
                                .stream())
                .findFirst();
    }

    boolean canBeWatched() {
        return Copies.own(binding).clusters().stream()
                .allMatch(cluster -> failureOn(cluster).isEmpty());
    }

    /** What selects them in every copy; empty if that is not known. */
    Map<String, String> labels() {
        List<Map<String, String>> selectors = Copies.own(binding).clusters().stream()
                .map(cluster -> pass.workOf(binding, cluster)
                        .match(Work::podLabels, Map::<String, String>of, failure -> Map.<String, String>of()))
                .distinct()
                .toList();
        return selectors.size() == 1 ? selectors.get(0) : Map.of();
    }

    /** Why the new copy may not be placed yet. A copy that the scheduler has put back is not stopping, and is taken off again. */
    Optional<Cause> remaining(Move move) {
        return move.progress().sizes().without(binding.placed().clusters()).clusters().stream()
                .flatMap(cluster -> new OwnedPods(binding, cluster, pass)
                                .stopping(move.progress().podLabels())
                                .match(
                                        pods -> Optional.<Cause>of(new Cause.StillStopping(cluster)),
                                        Optional::<Cause>empty,
                                        failure -> pass.unverified(cluster, OwnedPods.UNWATCHED, failure)
                                                .flatMap(Step::cause))
                                .stream())
                .findFirst();
    }

    private Optional<ReadFailure> failureOn(String cluster) {

        return new OwnedPods(binding, cluster, pass)
                .stopping(labels())
                .match(pods -> Optional.empty(), Optional::empty, Optional::of);
    }
}
