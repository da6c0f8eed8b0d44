package io.fedctl.karmada.move;

import io.fedctl.karmada.copy.CopyRecord;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Cause;

/** Whether a move that waits has done its part, so that it frees its slot and its time stops. */
final class Parking {
    private Parking() {}

    static boolean isParked(MoveContext context, ActiveMove active, Cause why) {
        return awaitsOthers(why) || awaitsItsTurn(why) || mayAwaitData(context, active, why);
    }

    /** For the traffic switch, or for the writers to stop together. */
    static boolean awaitsOthers(Cause why) {
        return why instanceof Cause.AwaitingSwitch
                || why instanceof Cause.TrafficSettling
                || why instanceof Cause.Recovering
                || why instanceof Cause.ReadyToStop;
    }

    static boolean awaitsItsTurn(Cause why) {
        return why instanceof Cause.ArrivesAfter || why instanceof Cause.LeavesAfter;
    }

    /** One that may need a database which is yet to be copied starts within the pause. */
    private static boolean mayAwaitData(MoveContext context, ActiveMove active, Cause why) {
        Binding binding = active.binding();
        if (!context.options().copyData() || active.policy().servesOthers()) {
            return false;
        }
        boolean made = !(why instanceof Cause.BeingScheduled || why instanceof Cause.Unschedulable)
                && active.move().stage() != Move.Stage.DEPENDENCIES_HELD
                && !binding.placed().isEmpty()
                && binding.placed().clusters().stream()
                        .allMatch(cluster -> binding.statusOn(cluster).isApplied());
        boolean ownDataIsDue = CopyRecord.of(binding)
                .filter(own -> own.stage() != CopyRecord.Stage.RUNNING
                        || active.hasDataLeft() == active.move().isGoingBack())
                .isPresent();
        return made
                && !ownDataIsDue
                && context.workloadsInMotion().stream()
                        .filter(other ->
                                other.id().namespace().equals(binding.id().namespace()))
                        .flatMap(other -> CopyRecord.of(other).stream())
                        .anyMatch(CopyRecord::isCopying);
    }
}
