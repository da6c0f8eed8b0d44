package io.fedctl.karmada.forecast;

import static java.util.function.Predicate.not;

import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.Risk;
import io.fedctl.api.impact.Verdict;
import io.fedctl.api.resource.Answer;
import io.fedctl.api.resource.ReadFailure;
import io.fedctl.api.resource.Resource;
import io.fedctl.karmada.health.Copy;
import io.fedctl.karmada.health.OwnedPods;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.move.MovePolicy;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What fedctl would have to see in a member to move a workload safely, and cannot. */
record UnverifiedRisks(FleetState state) {
    Prediction assess(Prediction prediction) {
        if (prediction.verdict() == Verdict.STAYS || prediction.verdict() == Verdict.UNKNOWN) {
            return prediction;
        }
        return state.binding(Binding.key(prediction.workload()))
                .filter(not(Binding::servesOthers))
                .map(binding -> Stream.concat(ofOldPods(binding, prediction), ofNewPods(binding, prediction)))
                .map(risks -> prediction.withRisks(risks.toList()))
                .orElse(prediction);
    }

    private Stream<Risk> ofOldPods(Binding binding, Prediction prediction) {
        boolean replacesAll = MovePolicy.of(binding).stopsFirst()
                && !prediction.finalPlacement().isEmpty()
                && !prediction.before().hasAny(prediction.finalPlacement().clusters());
        return prediction.left().stream()
                .filter(cluster -> replacesAll)
                .flatMap(cluster -> risk(
                        cluster, OwnedPods.UNWATCHED, podsOf(binding, cluster).stopping(Map.of())));
    }

    /** Whoever accepts an unknown kind has accepted that its readiness may not be known either. */
    private Stream<Risk> ofNewPods(Binding binding, Prediction prediction) {
        boolean judgedByPods = !prediction.has(Risk.Type.UNKNOWN_KIND)
                && prediction.left().stream()
                        .map(cluster -> new Copy(binding, cluster))
                        .anyMatch(old -> OwnedPods.decideReadiness(old)
                                && old.saysReady().isEmpty()
                                && state.isReady(old.cluster())
                                && podsOf(binding, old.cluster())
                                        .running()
                                        .match(pods -> true, () -> false, failure -> true));
        return prediction.entered().stream()
                .filter(cluster -> judgedByPods)
                .flatMap(cluster ->
                        risk(cluster, OwnedPods.UNREAD, podsOf(binding, cluster).running()));
    }

    private OwnedPods podsOf(Binding binding, String cluster) {
        return new OwnedPods(binding, cluster, state.reader());
    }

    /** A file never shows a member, so that says nothing of whether the run will see it. */
    private static Stream<Risk> risk(String cluster, String what, Answer<List<Resource>> pods) {
        return pods.match(
                found -> Stream.empty(),
                Stream::empty,
                failure -> failure.type() == ReadFailure.Type.NOT_SAVED
                        ? Stream.empty()
                        : Stream.of(new Risk(Risk.Type.UNVERIFIED, cluster, what + ": " + failure)));
    }
}
