package io.fedctl.api.impact;

import java.math.BigDecimal;

/**
 * What a change asks of one resource on one cluster, in Kubernetes' base units: cores, bytes or pieces.
 *
 * @param needed the requests of all the replicas that arrive
 */
public record Room(String cluster, String resource, BigDecimal allocatable, BigDecimal free, BigDecimal needed) {
    public Room {
        allocatable = allocatable.stripTrailingZeros();
        free = free.stripTrailingZeros();
        needed = needed.stripTrailingZeros();
    }

    public boolean isShort() {
        return needed.compareTo(free) > 0;
    }
}
