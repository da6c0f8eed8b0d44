package io.fedctl.karmada.move;

import io.fedctl.api.impact.Workload;
import io.fedctl.api.resource.Answer;
import io.fedctl.api.resource.ReadFailure;
import io.fedctl.api.resource.Resource;
import io.fedctl.karmada.health.Copy;
import io.fedctl.karmada.model.BatchStatus;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.model.Probe;
import io.fedctl.karmada.model.Work;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Whether one copy is known to run as a move needs it to. A status alone may be old, or about another copy. */
record Readiness(MoveContext pass, Move move, Copy copy) {
    /** Karmada passes a new spec on within a second or two, so a status that has not changed by now has no reason to. */
    private static final Duration STATUS_SETTLES = Duration.ofSeconds(10);

    /** Why what the copy reports cannot be believed yet; empty if it can. */
    Optional<Cause> doubt() {
        String cluster = copy.cluster();
        Move.Progress noted = move.progress();
        String revision = noted.revisions().get(cluster);
        Optional<Cause> stale = Optional.of(new Cause.StaleStatus(cluster));
        boolean unchanged =
                revision != null && !revision.isEmpty() && copy.status().isAt(revision);
        boolean replaced = revision != null && !noted.sizes().has(cluster);
        Optional<Cause> terminating =
                replaced || (revision != null && copy.status().isAt(revision)) ? terminating() : Optional.empty();
        boolean resized = noted.sizes().on(cluster) != copy.size();
        return terminating.or(() -> stale.filter(
                why -> (copy.status().isBehindSpec() || (unchanged && (resized || replaced))) && !hasSettled()));
    }

    /** A copy whose Work is being deleted is still called Healthy, even once it is placed there again. */
    Optional<Cause> terminating() {
        return work().match(
                        work -> Optional.<Cause>of(new Cause.StillTerminating(copy.cluster()))
                                .filter(why -> work.resource().isTerminating()),
                        Optional::empty,
                        this::unlessLasting);
    }

    /** Why the copy does not run with this many replicas, or with as many as an override gives it; empty if it does. */
    Optional<Cause> shortfall(int wanted) {
        return copy.shortfall(wanted, pass, () -> !move.progress().sizes().has(copy.cluster()) && hasSettled())
                .or(() -> copy.binding().isJob() ? ofJob(wanted) : Optional.empty());
    }

    /** Objects to replicas that Karmada has not asked for. */
    Optional<Cause> surplus() {
        Optional<Cause> surplus = Optional.of(new Cause.ScaledInMember(copy.cluster(), copy.ready()));
        return work().match(
                        work -> surplus.filter(why -> work.replicas().orElse(0) < copy.ready()),
                        () -> surplus,
                        failure -> unlessLasting(failure).or(() -> surplus));
    }

    /** Whether it is a Job whose Pods cannot be looked at. */
    boolean isUnreadJob() {
        return copy.binding().isJob() && job().match(jobs -> false, () -> false, ReadFailure::isLasting);
    }

    private Optional<Cause> ofJob(int wanted) {
        Binding binding = copy.binding();
        return copy.shortfall(binding.batchStatusOn(copy.cluster()), wanted)
                .or(() -> job().match(
                                jobs -> copy.shortfall(
                                        new BatchStatus(
                                                binding.groupKind(), jobs.get(0).at("status")),
                                        wanted),
                                () -> Optional.of(new Cause.NotApplied(copy.cluster())),
                                this::unlessLasting));
    }

    /** These reads only sharpen what the binding reports, so an account that may never make them goes by that. */
    private Optional<Cause> unlessLasting(ReadFailure failure) {
        return failure.isLasting() ? Optional.empty() : Optional.of(Cause.unread(copy.cluster(), failure));
    }

    private boolean hasSettled() {
        return pass.timer("status",
                move.id(),
                copy.cluster(),
                copy.size(),
                copy.status().revision()).hasLasted(STATUS_SETTLES);
    }

    private Answer<Work> work() {
        return pass.workOf(copy.binding(), copy.cluster());
    }

    /** Karmada does not pass on whether a Job's Pods are ready. */
    private Answer<List<Resource>> job() {
        Workload.Id id = copy.binding().id();
        return pass.read(new Probe.InMember(
                copy.cluster(), copy.binding().apiVersion(), id.kind(), id.namespace(), id.name(), Map.of()));
    }
}
