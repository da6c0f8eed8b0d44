package io.fedctl.karmada.move;

import io.fedctl.api.impact.Placement;
import io.fedctl.api.resource.Answer;
import io.fedctl.api.resource.ReadFailure;
import io.fedctl.api.resource.Resource;
import io.fedctl.karmada.health.OwnedPods;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.model.Work;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The Pods of a workload that must never run twice. Karmada waits only until the old Work is gone, and the Pods then still
 * have their grace period.
 */
record OldPods(ActiveMove active) {
    /** How long Karmada is given to report on a copy that has just been placed. */
    private static final Duration DISPATCH = Duration.ofSeconds(10);

    /** Why they may not be stopped yet; empty if they can be watched, or the user does without. */
    Optional<Step> obstacle(MoveContext context) {
        return active.copies().clusters().stream()
                .flatMap(cluster ->
                        failureOn(cluster)
                                .flatMap(failure -> context.unverified(cluster, OwnedPods.UNWATCHED, failure))
                                .stream())
                .findFirst()
                .or(() -> Step.waitFor(undispatched(context)));
    }

    /** A copy that is on its way to its member has no Pods yet, and would pass for one that has stopped. */
    private Optional<Cause> undispatched(MoveContext context) {
        return ReleaseRule.first(
                watchable().clusters().stream().map(active::copyOn),
                copy -> copy.status().isReported()
                                || context.timer("dispatch", active.move().id(), copy.cluster())
                                        .hasLasted(context.patience(DISPATCH))
                        ? Optional.empty()
                        : Optional.of(new Cause.NoStatus(copy.cluster())));
    }

    /** The copies whose Pods can be seen to stop. */
    Placement watchable() {
        return active.copies().where(cluster -> failureOn(cluster).isEmpty());
    }

    /** What selects them in every copy; empty if that is not known. */
    Map<String, String> labels() {
        List<Map<String, String>> selectors = active.copies().clusters().stream()
                .map(cluster -> active.reader().workOf(active.binding(), cluster))
                .map(work -> work.<Map<String, String>>match(Work::podLabels, Map::of, failure -> Map.of()))
                .distinct()
                .toList();
        return selectors.size() == 1 ? selectors.get(0) : Map.of();
    }

    /** Why the new copy may not be placed yet. A copy that the scheduler has put back is not stopping, and is taken off again. */
    Optional<Cause> remaining(MoveContext context) {
        return active.move().progress().sizes().without(active.placed().clusters()).clusters().stream()
                .flatMap(cluster -> remainingOn(cluster, context).stream())
                .findFirst();
    }

    private Optional<Cause> remainingOn(String cluster, MoveContext context) {
        return stopping(cluster, active.move().progress().podLabels())
                .match(
                        pods -> Optional.of(new Cause.StillStopping(cluster)),
                        Optional::empty,
                        failure -> context.unverified(cluster, OwnedPods.UNWATCHED, failure)
                                .flatMap(Step::cause));
    }

    private Optional<ReadFailure> failureOn(String cluster) {
        return stopping(cluster, labels()).match(pods -> Optional.empty(), Optional::empty, Optional::of);
    }

    private Answer<List<Resource>> stopping(String cluster, Map<String, String> labels) {
        return new OwnedPods(active.binding(), cluster, active.reader()).stopping(labels);
    }
}
