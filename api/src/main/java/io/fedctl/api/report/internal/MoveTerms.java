package io.fedctl.api.report.internal;

import io.fedctl.api.impact.Accepted;
import io.fedctl.api.impact.Gate;
import io.fedctl.api.impact.internal.gate.Consent;
import io.fedctl.api.report.Terms;
import java.util.Set;

/** What drains, restores and rolls refuse. */
public final class MoveTerms {
    private MoveTerms() {}

    /** What a run may do. */
    public static Consent consent(Set<Gate> gates, Terms terms) {
        // A restore is stopped only by a workload that is known to be stranded, not by one that cannot be judged.
        Consent consent = terms.operation() == Terms.Operation.RESTORE && gates.isEmpty()
                ? Consent.of(Set.of(Gate.STRANDED), new Accepted(terms.accept().risks(), true))
                : Consent.of(gates, terms.accept());
        return terms.method() == null
                ? consent
                : consent.ofMove(terms.deleteClaims(), !terms.waitForJobs().isZero());
    }
}
