package io.fedctl.karmada.scheduler;

import static java.util.Objects.requireNonNull;

/** The scheduler's verdict that a binding cannot be placed. It is an outcome, not a fault, so it has no stack trace. */
final class NoPlacementException extends Exception {
    private final boolean clearsPlacement;

    private NoPlacementException(String why, boolean clearsPlacement) {
        super(why, null, false, false);
        this.clearsPlacement = clearsPlacement;
    }

    /** Karmada's NoClusterFit, which also takes the binding off the clusters that it is on. */
    static NoPlacementException noClusterFits(String why) {
        return new NoPlacementException(why, true);
    }

    /** Karmada's Unschedulable or SchedulerError, which leave the binding where it is. */
    static NoPlacementException unmet(String why) {
        return new NoPlacementException(why, false);
    }

    boolean clearsPlacement() {
        return clearsPlacement;
    }

    String why() {
        return requireNonNull(getMessage());
    }
}
