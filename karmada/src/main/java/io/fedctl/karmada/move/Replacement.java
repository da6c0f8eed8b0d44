package io.fedctl.karmada.move;

import io.fedctl.api.impact.Placement;
import io.fedctl.api.impact.Risk;
import io.fedctl.api.resource.Answer;
import io.fedctl.api.resource.ReadFailure;
import io.fedctl.api.resource.Resource;
import io.fedctl.karmada.health.Copy;
import io.fedctl.karmada.health.OwnedPods;
import io.fedctl.karmada.health.Readiness;
import io.fedctl.karmada.model.Cause;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What a move must know of a copy that is to remain, beyond its {@link Readiness}. A status may be old, or about another copy. */
record Replacement(MoveContext context, Move move, Copy copy) {
    /** Karmada passes a new spec on within a second or two, so a status that has not changed by now has no reason to. */
    static final Duration STATUS_SETTLES = Duration.ofSeconds(10);
    /** An operator adds its Pods one at a time, so fewer than before are believed only once no more have come. */
    private static final Duration STANDSTILL = Duration.ofSeconds(30);

    private static final long UNKNOWN = Long.MAX_VALUE;

    /** A copy that stays smaller than its binding says is taken to have an override, unless the move has asked it to grow. */
    Readiness readiness() {
        Placement sizes = move.progress().sizes();
        // The scheduler may have made it before fedctl wrote the placement.
        boolean isNew = !sizes.has(copy.cluster())
                || (sizes.on(copy.cluster()) == copy.size()
                        && !move.origin().placement().has(copy.cluster())
                        && !move.baseline().ready().has(copy.cluster()));
        boolean isAsItWas = move.origin().placement().on(copy.cluster()) == copy.size();
        return new Readiness(copy, context, () -> (isNew || isAsItWas) && hasSettled());
    }

    /** Why what the copy reports cannot be believed yet; empty if it can. */
    Optional<Cause> doubt() {
        String cluster = copy.cluster();
        Move.Progress noted = move.progress();
        String revision = noted.revisions().get(cluster);
        boolean same = revision != null && copy.status().isAt(revision);
        boolean replaced = revision != null && !noted.sizes().has(cluster);
        boolean resized = noted.sizes().on(cluster) != copy.size();
        boolean stale = copy.status().isBehindSpec() || (same && !"".equals(revision) && (resized || replaced));
        Optional<Cause> terminating = replaced || same ? terminating() : Optional.empty();
        return terminating.or(
                () -> stale && !hasSettled() ? Optional.of(new Cause.StaleStatus(cluster)) : Optional.empty());
    }

    /** A copy whose Work is being deleted is still called Healthy, even once it is placed there again. */
    Optional<Cause> terminating() {
        return context.workOf(copy.binding(), copy.cluster())
                .match(
                        work -> work.resource().isTerminating()
                                ? Optional.of(new Cause.StillTerminating(copy.cluster()))
                                : Optional.empty(),
                        Optional::empty,
                        failure -> Cause.unlessLasting(copy.cluster(), failure));
    }

    /** For a kind whose status does not tell: its Pods must be ready, and no fewer than those on the {@code old} clusters. */
    Optional<Cause> fewerPodsThan(Set<String> old) {
        long had = old.stream()
                .mapToLong(cluster -> podsOn(cluster).match(Replacement::ready, () -> 0L, failure -> UNKNOWN))
                .max()
                .orElse(UNKNOWN);
        return had == 0
                ? Optional.empty()
                : podsOn(copy.cluster())
                        .match(
                                pods -> ofPods(pods, had),
                                () -> ofPods(List.of(), had),
                                failure -> unseen(old, failure));
    }

    private Optional<Cause> ofPods(List<Resource> pods, long had) {
        long ready = ready(pods);
        boolean complete = ready == pods.size()
                && (ready > 0 || had == UNKNOWN)
                && context.timer("pods", move.id(), copy.cluster(), ready).hasLasted(context.patience(STANDSTILL));
        long wanted = had == UNKNOWN ? pods.size() : Math.max(had, pods.size());
        return ready >= had || complete
                ? Optional.empty()
                : Optional.of(new Cause.TooFewPods(copy.cluster(), ready, wanted));
    }

    /** Its own condition must then do. One that has none needs the user's word, unless no running copy is at stake. */
    private Optional<Cause> unseen(Set<String> old, ReadFailure failure) {
        if (!failure.isLasting()) {
            return Optional.of(Cause.unread(copy.cluster(), failure));
        }
        List<Copy> replaced = old.stream()
                .map(cluster -> new Copy(copy.binding(), cluster))
                .filter(each -> context.whyDown(each).isEmpty())
                .toList();
        if (replaced.isEmpty() || copy.saysReady().orElse(false)) {
            return Optional.empty();
        }
        if (replaced.stream().anyMatch(each -> each.saysReady().isPresent())) {
            return Optional.of(new Cause.NoStatus(copy.cluster()));
        }
        return context.request().allows(Risk.Type.UNKNOWN_KIND)
                ? Optional.empty()
                : context.unverified(copy.cluster(), OwnedPods.UNREAD, failure).flatMap(Step::cause);
    }

    private boolean hasSettled() {
        return context.timer(
                        "status",
                        move.id(),
                        copy.cluster(),
                        copy.size(),
                        copy.status().revision())
                .hasLasted(STATUS_SETTLES);
    }

    private Answer<List<Resource>> podsOn(String cluster) {
        return new OwnedPods(copy.binding(), cluster, context).running();
    }

    private static long ready(List<Resource> pods) {
        return pods.stream().filter(OwnedPods::isReady).count();
    }
}
