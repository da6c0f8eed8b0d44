package io.fedctl.api.impact;

import java.math.BigDecimal;

/** How much of a cluster's resource its Pods ask for. */
public record Usage(BigDecimal requested, BigDecimal allocatable) {
    public static Usage before(Room room) {
        return new Usage(room.allocatable().subtract(room.free()), room.allocatable());
    }

    public static Usage after(Room room) {
        return new Usage(before(room).requested().add(room.needed()), room.allocatable());
    }

    /** Above 1 if it does not fit, and infinite if the cluster has none of what is asked for. */
    public double share() {
        return requested.signum() <= 0 ? 0 : requested.doubleValue() / allocatable.doubleValue();
    }
}
