package io.fedctl.api.edit;

import java.time.Duration;
import java.time.Instant;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What to note on the taints that an edit adds.
 *
 * @param by asked only when a note is written, because finding out may cost a request
 * @param reason empty for none
 * @param plan the owning plan's name; empty for none
 */
public record TaintAttribution(
        Supplier<String> by,
        Instant at,
        String reason,
        @Nullable Duration ttl,
        String plan) {
    /** Notes nothing. */
    public static final TaintAttribution NONE = new TaintAttribution(() -> "", Instant.EPOCH, "", null, "");

    public TaintAttribution forPlan(String name) {
        return new TaintAttribution(by, at, reason, ttl, name);
    }

    boolean isBlank() {
        return reason.isEmpty() && ttl == null && plan.isEmpty();
    }
}
