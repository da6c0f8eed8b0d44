package io.fedctl.patch.write;

import io.fedctl.api.FedctlException;
import io.fedctl.api.edit.Change;
import io.fedctl.api.edit.Edit;
import io.fedctl.api.edit.Result;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.resource.Resource;
import io.fedctl.patch.Cancellation;
import io.fedctl.patch.concurrent.TaskScheduler;
import io.fedctl.patch.fleet.Fleet;
import java.util.function.UnaryOperator;

/**
 * Sends a run's writes.
 *
 * @param fence runs before each request that writes, and holds it back by waiting or throwing
 */
public record FleetWriter(Fleet fleet, Cancellation cancellation, TaskScheduler scheduler, Runnable fence) {
    public FleetWriter fencedBy(Runnable newFence) {
        return new FleetWriter(fleet, cancellation, scheduler, newFence);
    }

    public ObjectWriter forOneObject(boolean dryRun) {
        return new ObjectWriter(this, dryRun);
    }

    /** Edits an object, and edits it anew for as long as others write first. It never ends {@code Overtaken}. */
    public WriteResult update(Ref ref, Resource known, Edit edit) {
        ObjectWriter writer = forOneObject(false);
        WriteResult result = new WriteResult.Overtaken(known);
        while (result instanceof WriteResult.Overtaken overtaken) {
            Change change = edit.apply(overtaken.fresh());
            result = change.needsWrite()
                    ? writer.write(PlannedWrite.of(ref, change))
                    : new WriteResult.Confirmed(overtaken.fresh());
        }
        return result;
    }

    /** As {@link #update}, for one of fedctl's records on a cluster. It returns the cluster as it is stored, or fails. */
    public Resource storeRecord(Resource known, UnaryOperator<Resource> edit) {
        WriteResult result = update(
                Ref.of(Cluster.TYPE, known),
                known,
                cluster -> Change.of(cluster, edit.apply(cluster), Result.CONFIGURED));
        if (result instanceof WriteResult.GivenUp givenUp) {
            throw new FedctlException("cannot store the roll's progress on " + known + ": " + givenUp.error());
        }
        return result.written().orElseThrow();
    }

    public Resource storeRecord(String cluster, UnaryOperator<Resource> edit) {
        return storeRecord(fleet.get(new Ref(Cluster.TYPE, "", cluster)), edit);
    }
}
