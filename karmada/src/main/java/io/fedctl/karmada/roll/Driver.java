package io.fedctl.karmada.roll;

import io.fedctl.api.FedctlException;
import io.fedctl.api.platform.Karmada;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Words;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.move.Position;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Every change that one process makes to a roll's records. Each is a function of the cluster as just read, is written
 * locked to that version, and may be made twice. Each refuses a record that another process has claimed since.
 *
 * @param id differs from process to process
 * @param holder the user and the machine, for people
 * @param uids those of the clusters, by name, when this process judged the roll
 */
public record Driver(String id, String holder, RollRecord.Header header, Map<String, String> uids) {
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
.filter(each -> each.getValue().lease().isPresent() || each.getValue().phase() != RollPhase.DONE)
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
        if (!Objects.equals(
                cluster.annotations().get(RollRecord.ANNOTATION),
                judged.annotations().get(RollRecord.ANNOTATION))) {
            throw lost(cluster);
        }
        RollRecord record = present.filter(each -> each.reason().equals(header.reason()))
                .map(each -> each.phase() == each.phase().resumed()
                        ? each
                        : each.in(each.phase().resumed(), now))
                .orElseGet(() -> RollRecord.pending(present, now));
        return record.claimedBy(id, header)
                .withLease(withLease ? Optional.of(new Lease(holder, 0, now)) : Optional.empty())
                .storedOn(cluster);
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
    public Resource begin(Resource cluster, int step, int steps, List<String> unhealthy, Instant now) {
        RollRecord record = own(cluster);
        return record.phase() == RollPhase.PENDING
                ? record.inStep(step, steps, unhealthy)
                        .in(RollPhase.DRAINING, now)
                        .storedOn(EvictedPlacements.keptIfInForce(cluster))
                : cluster;
    }

    /** Records that a phase's work is done, and so begins the next. */
    public Resource finish(Resource cluster, RollPhase done, Instant now) {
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
