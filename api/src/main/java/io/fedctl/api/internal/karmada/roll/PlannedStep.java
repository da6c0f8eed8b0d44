package io.fedctl.api.internal.karmada.roll;

import io.fedctl.api.impact.Impact;
import io.fedctl.api.impact.internal.gate.Refusal;
import io.fedctl.api.text.Words;
import java.util.List;
import java.util.Optional;

/**
 * Some clusters that a roll takes out together, and what that would do.
 *
 * @param domain their region, zone or provider; empty if they are not taken by one
 * @param unavailable the other clusters that are down, or drained for another reason, by then
 * @param limit how many clusters may be unavailable at once
 */
public record PlannedStep(
        List<String> clusters,
        String domain,
        Impact impact,
        Optional<Refusal> refusal,
        List<String> unavailable,
        int limit) {
    public boolean isOverLimit() {
        return !unavailable.isEmpty() && clusters.size() + unavailable.size() > limit;
    }

    public boolean isRefused() {
        return refusal.isPresent() || isOverLimit();
    }

    /** Empty if it may be taken. */
    public String whyRefused() {
        return refusal.map(Refusal::message)
                .orElseGet(() -> !isOverLimit()
                        ? ""
                        : Words.some(unavailable) + (unavailable.size() == 1 ? " is" : " are")
                                + " down or drained for another reason, so " + (clusters.size() + unavailable.size())
                                + " clusters would be unavailable, and the limit is " + limit);
    }
}
