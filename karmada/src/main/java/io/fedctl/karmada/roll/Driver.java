package io.fedctl.karmada.roll;

import io.fedctl.api.FedctlException;
import io.fedctl.api.platform.Karmada;
import io.fedctl.api.report.DataCopy;
import io.fedctl.api.report.RollLog;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Words;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.move.Position;
import io.fedctl.karmada.reconcile.Action;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Every change that one process makes to a roll's records. Each is a function of the cluster as just read, is written
 * locked to that version, and may be made twice. Each refuses a record that another process has claimed since.
 *
 * @param id differs from process to process
 * @param holder the user and the machine, for people
 * @param names the clusters in the order given; empty if a selector chose them
 * @param uids those of the clusters, by name, when this process judged the roll
 */
public record Driver(String id, String holder, RollRecord.Header header, List<String> names, Map<String, String> uids) {
    /** Another process has taken the roll over, or its record is gone. */
    public static sealed class LostException extends FedctlException {
        public LostException(String message) {
            super(message);
        }
    }

    /** The Cluster was deleted and created again, so whatever record it has is a copy. */
    public static final class ReplacedException extends LostException {
        ReplacedException(Resource cluster) {
            super(cluster + " was replaced by another Cluster of that name, and has to be rolled anew");
        }
    }

    /** The clusters to claim, in the order in which every process does. The first gets the lease. */
    public static List<String> toClaim(Roll roll, Collection<String> members) {
        return Stream.concat(
                        members.stream().filter(name -> roll.phase(name) != RollPhase.DONE),
                        roll.records().entrySet().stream()
                                .filter(each -> each.getValue().lease().isPresent()
                                        || roll.asksForPause(each.getValue())
                                        || each.getValue().phase() != RollPhase.DONE)
                                .map(Map.Entry::getKey))
                .distinct()
                .sorted()
                .toList();
    }

    /** Takes a cluster, unless its record differs from the one by which the roll was judged to have no driver. */
    public Resource claim(Resource cluster, Resource judged, boolean withLease, Instant now) {
        requireSame(cluster);
        Optional<RollRecord> present = RollRecord.of(cluster);
        if (present.filter(this::isMine).isPresent()) {
            return cluster;
        }
        Optional<RollRecord> seen = RollRecord.of(judged);
        boolean untouched = Objects.equals(
                cluster.annotations().get(RollRecord.ANNOTATION),
                judged.annotations().get(RollRecord.ANNOTATION));
        if (!untouched
                && !(present.isPresent() && seen.isPresent() && present.get().isSameProgressAs(seen.get()))) {
            throw lost(cluster);
        }
        RollRecord record = present.filter(each -> each.reason().equals(header.reason()))
                .map(each -> takenUp(each.claimedBy(id, header), now))
                .orElseGet(() -> RollRecord.pending(present, now).claimedBy(id, header));
        // To go on ends a pause, but not one that was asked for while this process was starting.
        return (seen.flatMap(RollRecord::pausedBy).isPresent() ? record.unpaused() : record)
                .inPlace(names.indexOf(cluster.name()) + 1)
                .waitingUntil(Optional.empty())
                .withLease(withLease ? Optional.of(new Lease(holder, 0, now)) : Optional.empty())
                .storedOn(cluster);
    }

    private static RollRecord takenUp(RollRecord record, Instant now) {
        RollPhase phase = record.phase();
        if (!phase.isUnderWay() || record.failure().isPresent()) {
            return record;
        }
        return phase == phase.resumed() ? record.marked(phase.toString(), now) : record.in(phase.resumed(), now);
    }

    /** Notes how this process is doing, on the cluster that has its lease. */
    public Resource note(Resource cluster, RollLog.Session session) {
        return own(cluster).with(session).storedOn(cluster);
    }

    /** Notes a workload's stop for a copy of its data, on a cluster of its step. */
    public Resource note(Resource cluster, DataCopy copy) {
        return own(cluster).with(copy).storedOn(cluster);
    }

    /** Notes an earlier driver's session on a cluster that is done, and that no driver claims any more. */
    Action handOn(String name, RollLog.Session session) {
        return new Action.StoreRecord(
                name,
                cluster -> RollRecord.of(cluster)
                        .filter(record -> record.header().run().equals(header.run()))
                        .map(record -> record.with(session).storedOn(cluster))
                        .orElse(cluster),
                false);
    }

    Action pauseAfter(String name, int step) {
        return storing(name, true, record -> record.pausedAfter(step));
    }

    Action waitUntil(String name, Instant time) {
        return storing(name, false, record -> record.waitingUntil(Optional.of(time)));
    }

    /** Has the roll go on without a cluster, which stays as it is. */
    Action setAside(String name, String why, Instant now) {
        return storing(name, true, record -> record.failure().isPresent() ? record : record.failed(why, now));
    }

    Action retry(String name, Instant now) {
        return storing(name, true, record -> record.failure().isPresent() ? record.retried(now) : record);
    }

    public Resource renew(Resource cluster, Instant now) {
        RollRecord record = own(cluster);
        return record.withLease(record.lease().map(lease -> lease.renewedAt(now)))
                .storedOn(cluster);
    }

    public Resource release(Resource cluster) {
        return own(cluster).withLease(Optional.empty()).storedOn(cluster);
    }

    /** Takes a cluster out of the roll. Its taints stay. */
    public Resource forget(Resource cluster) {
        return RollRecord.of(cluster)
                        .filter(record -> record.reason().equals(header.reason()))
                        .isEmpty()
                ? cluster
                : own(cluster).forgottenOn(cluster);
    }

    /** Begins a cluster's step. */
    Resource begin(Resource cluster, int step, int steps, String stage, List<String> unhealthy, Instant now) {
        RollRecord record = own(cluster);
        return record.phase() == RollPhase.PENDING
                ? record.inStep(step, steps, stage, unhealthy)
                        .in(RollPhase.DRAINING, now)
                        .storedOn(EvictedPlacements.keptIfInForce(cluster))
                : cluster;
    }

    /** Records that a phase's work is done, and so begins the next. */
    Resource finish(Resource cluster, RollPhase done, Instant now) {
        RollRecord record = own(cluster);
        if (record.phase() != done) {
            return cluster;
        }
        if (done == RollPhase.DRAINING && !Karmada.CORDON.isOn(cluster)) {
            throw new FedctlException(new Cause.Uncordoned(cluster.name()).text());
        }
        RollPhase next =
                switch (done) {
                    case DRAINING -> RollPhase.MAINTAINING;
                    case MAINTAINING -> RollPhase.AWAITING_READY;
                    case AWAITING_READY -> RollPhase.CHECKING;
                    case CHECKING ->
                        Cordons.colleagues(cluster, header.reason()).isPresent()
                                ? RollPhase.SOAKING
                                : RollPhase.RESTORING;
                    case RESTORING -> RollPhase.SOAKING;
                    case SOAKING -> RollPhase.DONE;
                    case PENDING, DONE -> throw new IllegalArgumentException(done + " has no work");
                };
        boolean home = done == RollPhase.RESTORING && !Karmada.CORDON.isOn(cluster);
        return record.in(next, now).storedOn(home ? EvictedPlacements.removedFrom(cluster) : cluster);
    }

    /** Notes where the workloads are that Karmada is about to evict from the cluster. */
    public Resource noteEvictions(Resource cluster, Map<String, Position> homes) {
        return EvictedPlacements.noting(homes, own(cluster).reason(), cluster);
    }

    /** The cluster's record, which must still be this driver's. */
    public RollRecord own(Resource cluster) {
        requireSame(cluster);
        return RollRecord.of(cluster).filter(this::isMine).orElseThrow(() -> lost(cluster));
    }

    private Action storing(String name, boolean essential, UnaryOperator<RollRecord> change) {
        return new Action.StoreRecord(
                name, cluster -> change.apply(own(cluster)).storedOn(cluster), essential);
    }

    private void requireSame(Resource cluster) {
        if (!uids.getOrDefault(cluster.name(), cluster.uid()).equals(cluster.uid())) {
            throw new ReplacedException(cluster);
        }
    }

    private boolean isMine(RollRecord record) {
        return record.driver().equals(id);
    }

    private static LostException lost(Resource cluster) {
        return new LostException(RollRecord.of(cluster)
                .filter(record -> !record.driver().isEmpty())
                .map(record ->
                        record.lease().map(Lease::holder).orElse(record.header().operator()) + " now drives the roll "
                                + Words.quote(record.reason()) + " on " + cluster)
                .orElse("the roll's record on " + cluster + " is gone or damaged; was the roll aborted?"));
    }
}
