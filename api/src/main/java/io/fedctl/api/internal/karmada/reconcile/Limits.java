package io.fedctl.api.internal.karmada.reconcile;

import java.time.Duration;
import java.util.Set;

/**
 * How much a run may do at once, and how much proof it wants.
 *
 * @param moveTimeout zero for none
 * @param acceptsScaledInMember whether replicas that a binding does not know of may go without a replacement
 * @param hooks those that the run has
 */
public record Limits(
        int maxMoving,
        Duration moveTimeout,
        Duration minReady,
        boolean deleteClaims,
        boolean acceptsScaledInMember,
        Set<Hook.Point> hooks) {}
