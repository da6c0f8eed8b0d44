package io.fedctl.karmada.forecast;

import io.fedctl.karmada.move.Hook;
import io.fedctl.karmada.move.MoveSettings;
import java.util.Set;

/**
 * The options of a run that bear on its risks, besides those that say what moves.
 *
 * @param traffic whether it has a command that switches a cluster
 * @param beforeRelease whether it has one that can take the traffic off one workload
 * @param roll whether it is a step of a roll, whose COMMAND runs under whatever stays
 */
public record HandoverTerms(
        boolean deleteClaims, boolean copyData, boolean traffic, boolean beforeRelease, boolean roll) {
    public static final HandoverTerms PLAIN = new HandoverTerms(false, false, false, false, false);

    public static HandoverTerms of(MoveSettings options, boolean roll) {
        Set<Hook.Point> hooks = options.hooks();
        return new HandoverTerms(
                options.deleteClaims(),
                options.copyData(),
                hooks.contains(Hook.Point.TRAFFIC),
                hooks.contains(Hook.Point.BEFORE_RELEASE),
                roll);
    }

    public HandoverTerms keepingData() {
        return new HandoverTerms(false, copyData, traffic, beforeRelease, roll);
    }
}
