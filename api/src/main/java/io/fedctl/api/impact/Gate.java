package io.fedctl.api.impact;

import io.fedctl.api.gate.Consent;
import io.fedctl.api.gate.Refusal;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** A consequence that a change must not have. What is unknown fails every gate. */
public enum Gate {
    EVICTED,
    STRANDED,
    /** Refuses what {@link #STRANDED} does, and any {@link Risk}. */
    AT_RISK;

    /** Why the gate refuses a change with this impact; empty if it lets it pass. */
    public Optional<String> objection(Impact impact) {
        return Consent.of(Set.of(this), Accepted.NOTHING).judge(impact).map(Refusal::message);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
