package io.fedctl.karmada.move;

import io.fedctl.api.impact.Risk;
import io.fedctl.api.resource.Answer;
import io.fedctl.api.resource.ReadFailure;
import io.fedctl.api.resource.Resource;
import io.fedctl.karmada.health.Copy;
import io.fedctl.karmada.health.OwnedPods;
import io.fedctl.karmada.model.Cause;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Whether a copy runs, for a kind whose status does not tell: the Pods that it owns are ready, and no fewer than the old copy has.
 *
 * @param old the clusters whose copies are to go
 */
record PodReadiness(MoveContext pass, Move move, Copy copy, Set<String> old) {
    /** An operator adds its Pods one at a time, so fewer than before are believed only once no more have come. */
    private static final Duration STANDSTILL = Duration.ofSeconds(30);

    private static final long UNKNOWN = Long.MAX_VALUE;

    Optional<Cause> objection() {
        long had = old.stream().mapToLong(this::readyOn).max().orElse(UNKNOWN);
        return had == 0
                ? Optional.empty()
                : podsOn(copy.cluster()).match(pods -> ofPods(pods, had), () -> ofPods(List.of(), had), this::unseen);
    }

    private Optional<Cause> ofPods(List<Resource> pods, long had) {
        long ready = pods.stream().filter(OwnedPods::isReady).count();
        boolean complete = ready == pods.size()
                && (ready > 0 || had == UNKNOWN)
                && pass.timer("pods", move.id(), copy.cluster(), ready).hasLasted(pass.patience(STANDSTILL));
        return ready >= had || complete
                ? Optional.empty()
                : Optional.of(new Cause.TooFewPods(
                        copy.cluster(), ready, had == UNKNOWN ? pods.size() : Math.max(had, pods.size())));
    }

    /** Its own condition must then do. One that has none needs the user's word, unless no running copy is at stake. */
    private Optional<Cause> unseen(ReadFailure failure) {
        List<Copy> replaced = old.stream()
                .map(cluster -> new Copy(copy.binding(), cluster))
                .filter(each -> pass.whyDown(each).isEmpty())
                .toList();
        if (failure.isLasting() && (replaced.isEmpty() || copy.saysReady().orElse(false))) {
            return Optional.empty();
        }
        if (failure.isLasting()
                && replaced.stream().anyMatch(each -> each.saysReady().isPresent())) {
            return Optional.of(new Cause.NoStatus(copy.cluster()));
        }
        return failure.isLasting() && pass.request().allows(Risk.Type.UNKNOWN_KIND)
                ? Optional.empty()
                : pass.unverified(copy.cluster(), OwnedPods.UNREAD, failure).flatMap(Step::cause);
    }

    private long readyOn(String cluster) {
        return podsOn(cluster)
                .match(pods -> pods.stream().filter(OwnedPods::isReady).count(), () -> 0L, failure -> UNKNOWN);
    }

    private Answer<List<Resource>> podsOn(String cluster) {
        return new OwnedPods(copy.binding(), cluster, pass).running();
    }
}
