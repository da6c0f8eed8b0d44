package io.fedctl.api.report.internal;

import io.fedctl.api.impact.Gate;
import io.fedctl.api.impact.Risk;
import io.fedctl.api.impact.internal.gate.Consent;
import io.fedctl.api.report.Terms;
import java.util.Set;

/** What drains and restores refuse. */
public final class MoveTerms {
    private MoveTerms() {}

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
