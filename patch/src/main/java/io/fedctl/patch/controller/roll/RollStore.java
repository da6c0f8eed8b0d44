package io.fedctl.patch.controller.roll;

import io.fedctl.api.FedctlException;
import io.fedctl.api.edit.Change;
import io.fedctl.api.edit.Result;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Durations;
import io.fedctl.api.text.Words;
import io.fedctl.karmada.roll.Lease;
import io.fedctl.karmada.roll.LeaseTakeover;
import io.fedctl.karmada.roll.Roll;
import io.fedctl.patch.run.RunContext;
import io.fedctl.patch.write.ObjectWriter;
import io.fedctl.patch.write.PlannedWrite;
import io.fedctl.patch.write.WriteResult;
import java.time.Duration;
import java.time.Instant;
import java.util.function.UnaryOperator;

/** Reads and writes the rolls' records on the Clusters. */
record RollStore(RunContext context, String reason) {
    private static final Duration BETWEEN_LOOKS = Duration.ofSeconds(1);

    RollStore {
        if (reason.isBlank()) {
            throw new FedctlException(
                    "a roll needs --reason, such as a ticket's ID; its progress is stored under that name");
        }
    }

    static Ref ref(String cluster) {
        return new Ref(Cluster.TYPE, "", cluster);
    }

    Roll read() {
        return new Roll(reason, context.fleet().list(Cluster.TYPE));
    }

    /** Reads the roll once nobody drives it, which takes a while if a driver has died. Fails if one shows that it lives. */
    Roll awaitNoDriver(Roll first) {
        Instant start = context.clock().instant();
        Roll latest = first;
        LeaseTakeover succession = LeaseTakeover.of(first, latest, Duration.ZERO);
        if (succession instanceof LeaseTakeover.Undecided undecided) {
            context.listener()
                    .status(undecided.holder() + " holds the roll's lease; watching for a renewal, for up to "
                            + Durations.format(Lease.TAKEN_OVER_AFTER));
        }
        while (succession instanceof LeaseTakeover.Undecided) {
            context.cancellation().sleep(BETWEEN_LOOKS);
            Duration watched = Duration.between(start, context.clock().instant());
            latest = read();
            succession = LeaseTakeover.of(first, latest, watched);
        }
        if (succession instanceof LeaseTakeover.Held held) {
            throw new FedctlException("the roll " + Words.quote(reason) + " is being driven by " + held.holder()
                    + ", and is " + latest.progress() + ". Follow it with fedctl status, or stop that process first");
        }
        return latest;
    }

    Resource update(String cluster, UnaryOperator<Resource> edit) {
        return update(context.fleet().get(ref(cluster)), edit);
    }

    /** Makes an edit locked to the cluster's version, and makes it anew for as long as others write first. */
    Resource update(Resource known, UnaryOperator<Resource> edit) {
        ObjectWriter writer = new ObjectWriter(context, false);
        Resource cluster = known;
        while (true) {
            Change change = Change.of(cluster, edit.apply(cluster), Result.CONFIGURED);
            WriteResult result = change.needsWrite()
                    ? writer.write(PlannedWrite.of(ref(cluster.name()), change))
                    : new WriteResult.Confirmed(cluster);
            if (result instanceof WriteResult.GivenUp givenUp) {
                throw new FedctlException("cannot store the roll's progress on " + cluster + ": " + givenUp.error());
            }
            if (!(result instanceof WriteResult.Overtaken overtaken)) {
                return result instanceof WriteResult.Stored stored
                        ? stored.object()
                        : ((WriteResult.Confirmed) result).object();
            }
            cluster = overtaken.fresh();
        }
    }
}
