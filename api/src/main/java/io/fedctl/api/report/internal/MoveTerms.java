package io.fedctl.api.report.internal;

import io.fedctl.api.impact.Gate;
import io.fedctl.api.impact.internal.gate.Consent;
import io.fedctl.api.report.Terms;
import java.util.Set;

/** What drains, restores and rolls refuse. */
public final class MoveTerms {
    private MoveTerms() {}

    /** What a run may do. */
    public static Consent consent(Set<Gate> gates, Terms terms) {
        Consent consent = Consent.of(gates, terms.accept());
        return terms.method() == null
                ? consent
                : consent.ofMove(terms.deleteClaims(), !terms.waitForJobs().isZero());
    }
}
