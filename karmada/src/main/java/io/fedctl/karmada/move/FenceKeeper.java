package io.fedctl.karmada.move;

import io.fedctl.api.resource.Resource;
import io.fedctl.karmada.copy.CopyRecord;
import io.fedctl.karmada.copy.Fence;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.reconcile.Action;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Keeps a workload's {@link Fence} as its record asks. */
record FenceKeeper(MoveContext context, Binding binding, CopyRecord record) {

    /** What is due until the fence is stored. Karmada then enforces it with no help. */
    Optional<Step> store() {
        Fence fence = new Fence(binding, record);
        Function<@Nullable Resource, Optional<Step>> write = stored -> Optional.of(context.write(
                new Action.WriteObject(binding, "", Fence.TYPE, stored, fence.policy(stored)),
                new Cause.Fencing(record.dataOn())));
        return context.read(fence.probe())
                .match(
                        found -> fence.isReachedBy(found.get(0)) ? Optional.empty() : write.apply(found.get(0)),
                        () -> write.apply(null),
                        failure -> Optional.of(Step.unread(record.dataOn(), failure)));
    }

    /** What is due until it has reached the cluster with the data, which shows that Karmada applies it everywhere. */
    Optional<Step> enforce() {
        return store().or(() -> awaitOn(record.dataOn()));
    }

    Optional<Step> awaitOn(String cluster) {
        Optional<Step> waiting = Optional.of(new Step.Wait(new Cause.Fencing(cluster)));
        return context.workOf(binding, cluster)
                .match(
                        work -> new Fence(binding, record).hasReached(work, cluster) ? Optional.empty() : waiting,
                        () -> waiting,
                        failure -> Optional.of(Step.unread(cluster, failure)));
    }
}
