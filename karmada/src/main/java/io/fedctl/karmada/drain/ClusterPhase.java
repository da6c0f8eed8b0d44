package io.fedctl.karmada.drain;

import io.fedctl.api.FedctlException;
import io.fedctl.karmada.reconcile.Action;
import io.fedctl.karmada.reconcile.Plan;
import io.fedctl.karmada.reconcile.ReconcileContext;
import io.fedctl.karmada.reconcile.Reconciler;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** How far a drain, a restore or an uncordon has come. {@code docs/architecture.md} has the diagram. */
public sealed interface ClusterPhase extends Reconciler<ClusterPhase>
        permits DrainPhase, Restore.Beginning, Restore.Returning, Uncordon.Phase, ClusterPhase.Ended {
    /** The last word on each cluster. */
    record Ended(List<Conclusion> conclusions) implements ClusterPhase {
        public Optional<Conclusion> failure() {
            return conclusions.stream().filter(Conclusion::isFailure).findFirst();
        }

        @Override
        public ClusterPhase reconcile(ReconcileContext context, Plan.Builder plan) {
            return this;
        }

        @Override
        public ClusterPhase stop(FedctlException cause, Consumer<Action> lastWrites) {
            return this;
        }
    }

    @Override
    default boolean hasEnded() {
        return this instanceof Ended;
    }
}
