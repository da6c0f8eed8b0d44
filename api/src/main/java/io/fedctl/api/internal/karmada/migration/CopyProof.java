package io.fedctl.api.internal.karmada.migration;

import io.fedctl.api.internal.karmada.health.Copy;
import io.fedctl.api.internal.karmada.model.BatchStatus;
import io.fedctl.api.internal.karmada.model.Binding;
import io.fedctl.api.internal.karmada.model.Cause;
import io.fedctl.api.internal.karmada.model.Work;
import io.fedctl.api.resource.Resource;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalInt;

/** Whether one copy is known to run as a move needs it to. A status alone may be old, or about another copy. */
record CopyProof(Pass pass, Move move, Copy copy) {
    /** Karmada passes a new spec on within a second or two, so a status that has not changed by now has no reason to. */
    private static final Duration STATUS_SETTLES = Duration.ofSeconds(10);

    /** Why what the copy reports cannot be believed yet; empty if it can. */
    Optional<Cause> doubt() {
        String cluster = copy.cluster();
        Move.Progress noted = move.progress();
        String revision = noted.revisions().get(cluster);
        Optional<Cause> stale = Optional.of(Cause.Type.STALE_STATUS.of(cluster));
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
        return pass.judge(
                work(),
                works -> works.stream()
                        .filter(Resource::isTerminating)
                        .findFirst()
                        .map(work -> Cause.Type.STILL_TERMINATING.of(copy.cluster())),
                Optional::empty);
    }

    /** Why the copy does not run with this many replicas, or with as many as an override gives it; empty if it does. */
    Optional<Cause> shortfall(int wanted) {
        Optional<Cause> reported = copy.shortfall(wanted);
        if (reported.isEmpty()) {
            return copy.binding().isJob() ? ofJob(wanted) : reported;
        }
        int ready = copy.steady().orElse(-1);
        if (!reported.get().is(Cause.Type.TOO_FEW_READY)
                || ready != copy.status().replicas()) {
            return reported;
        }
        return pass.judge(
                work(),
                works -> reported.filter(why -> works.stream()
                        .noneMatch(work -> new Work(work).overriddenReplicas().equals(OptionalInt.of(ready)))),
                () -> reported.filter(why -> move.progress().sizes().has(copy.cluster()) || !hasSettled()));
    }

    /** Objects to replicas that Karmada has not asked for. */
    Optional<Cause> surplus() {
        Optional<Cause> surplus = Optional.of(Cause.Type.SCALED_IN_MEMBER.of(copy.cluster(), copy.ready()));
        return pass.judge(
                work(),
                works -> surplus.filter(why -> works.stream()
                        .noneMatch(work -> new Work(work).replicas().orElse(0) >= copy.ready())),
                () -> surplus);
    }

    /** Whether it is a Job whose Pods cannot be looked at. */
    boolean isUnreadJob() {
        return pass.isUnavailable(job());
    }

    private Optional<Cause> ofJob(int wanted) {
        Binding binding = copy.binding();
        return copy.shortfall(binding.batchStatusOn(copy.cluster()), wanted)
                .or(() -> pass.judge(
                        job(),
                        jobs -> jobs.isEmpty()
                                ? Optional.of(Cause.Type.NOT_APPLIED.of(copy.cluster()))
                                : copy.shortfall(
                                        new BatchStatus(
                                                binding.groupKind(), jobs.get(0).at("status")),
                                        wanted),
                        Optional::empty));
    }

    private boolean hasSettled() {
        return pass.hasLasted(
                STATUS_SETTLES,
                "status",
                move.id(),
                copy.cluster(),
                copy.size(),
                copy.status().revision());
    }

    private Probe work() {
        return new Probe.WorkOf(copy.binding().key(), copy.cluster());
    }

    private Probe job() {
        return new Probe.JobOn(copy.binding().id(), copy.cluster());
    }
}
