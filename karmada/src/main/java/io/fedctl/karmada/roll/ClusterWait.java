package io.fedctl.karmada.roll;

import io.fedctl.karmada.model.FleetState;
import java.time.Duration;

/** A wait for one cluster of a step. It is immutable: each look gives the one to go on with. */
sealed interface ClusterWait permits ReadyWait, Soak {
    ClusterWait after(FleetState state);

    /** What the latest look, which was at this state, says. */
    Observation observation(FleetState state);

    /** The same wait from its start, as after a time in which the fleet could not be seen. */
    ClusterWait interrupted();

    /** How long all must stay well. */
    Duration length();

    /** The words before the time at which it ends. */
    String ending();
}
