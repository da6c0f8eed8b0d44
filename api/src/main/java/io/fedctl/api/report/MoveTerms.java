package io.fedctl.api.report;

import io.fedctl.api.gate.Consent;
import io.fedctl.api.impact.Accepted;
import io.fedctl.api.impact.Gate;
import java.util.Set;

/** What drains, restores and rolls refuse. */
public final class MoveTerms {
    private MoveTerms() {}

    /** What a run may do. */
    public static Consent consent(Set<Gate> gates, RecordedOptions terms) {
        // A restore is stopped only by a workload that is known to be stranded, not by one that cannot be judged.
        Consent consent = terms.operation() == RecordedOptions.Operation.RESTORE && gates.isEmpty()
                ? Consent.of(Set.of(Gate.STRANDED), new Accepted(terms.accept().risks(), true))
                : Consent.of(gates, terms.accept());
        return terms.method() == null
                ? consent
                : consent.ofMove(terms.deleteClaims(), !terms.waitForJobs().isZero());
    }
}
