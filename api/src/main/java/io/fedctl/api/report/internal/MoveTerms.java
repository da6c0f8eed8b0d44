package io.fedctl.api.report.internal;

import io.fedctl.api.impact.Accepted;
import io.fedctl.api.impact.Gate;
import io.fedctl.api.impact.Risk;
import io.fedctl.api.impact.internal.gate.Consent;
import io.fedctl.api.internal.karmada.model.Steering;
import io.fedctl.api.report.Terms;
import java.util.Set;

/** The terms of drains and restores, and what they refuse. */
public final class MoveTerms {
    private MoveTerms() {}

    public static Terms of(
            Terms.Method method, boolean allowStranded, boolean deleteClaims, Accepted accept, Steering steering) {
        return new Terms(
                method,
                allowStranded,
                deleteClaims,
                accept,
                steering.only(),
                steering.skip(),
                steering.minReady(),
                steering.waitForJobs(),
                steering.permanent(),
                steering.beforeMove() != null,
                steering.beforeRelease() != null);
    }

    /** What a run may do. Where Karmada evicts, it is Karmada that deletes, so the loss of data is only warned of. */
    public static Consent consent(Set<Gate> gates, Terms terms) {
        Consent consent = Consent.of(gates, terms.accept());
        if (terms.method() == null) {
            return consent;
        }
        consent = consent.refusingUnlessAccepted(Risk.Type.SCALED_IN_MEMBER);
        return terms.method() == Terms.Method.HANDOVER && !terms.deleteClaims()
                ? consent.refusing(Risk.Type.DATA_LOSS)
                : consent;
    }
}
