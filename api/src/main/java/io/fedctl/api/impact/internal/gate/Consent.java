package io.fedctl.api.impact.internal.gate;

import static java.util.stream.Collectors.toSet;

import io.fedctl.api.impact.Accepted;
import io.fedctl.api.impact.Gate;
import io.fedctl.api.impact.Impact;
import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.Risk;
import io.fedctl.api.impact.Verdict;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.impact.internal.common.Predictions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What a user lets a change do.
 *
 * @param accepted what the gates let pass
 * @param refused the risks that stop the change with or without a gate, even on a workload that may be stranded
 */
public record Consent(Set<Gate> gates, Accepted accepted, Set<Risk.Type> refused) {
    public Consent {
        gates = Set.copyOf(gates);
        refused = Set.copyOf(refused);
    }

    public static Consent of(Set<Gate> gates, Accepted accepted) {
        return new Consent(gates, accepted, Set.of());
    }

    /** This consent, but refusing a risk unless it is accepted. */
    public Consent refusingUnlessAccepted(Risk.Type type) {
        return accepted.risks().contains(type) ? this : refusing(type);
    }

    /** This consent, but refusing a risk even if it is accepted. */
    public Consent refusing(Risk.Type type) {
        return new Consent(
                gates,
                accepted,
                Stream.concat(refused.stream(), Stream.of(type)).collect(toSet()));
    }

    /** Whether no impact could be refused. */
    public boolean isUnlimited() {
        return gates.isEmpty() && refused.isEmpty();
    }

    /** Why a change with this impact is refused; empty if it may be made. */
    public Optional<Refusal> judge(Impact impact) {
        List<Objection> objections = new ArrayList<>();
        BiConsumer<Objection.Harm, Predicate<Prediction>> objectTo = (harm, test) -> {
            List<Workload.Id> workloads = impact.where(test);
            if (!workloads.isEmpty()) {
                objections.add(new Objection(harm, workloads));
            }
        };
        if (gates.contains(Gate.EVICTED)) {
            objectTo.accept(Objection.Fate.EVICTED, Prediction::isEvicted);
        }
        // To be stranded or at risk as well is no news of what may not even be evicted.
        boolean judgesFurther = objections.isEmpty();
        boolean atRisk = judgesFurther && gates.contains(Gate.AT_RISK);
        if (atRisk || (judgesFurther && gates.contains(Gate.STRANDED))) {
            objectTo.accept(Objection.Fate.STRANDED, Prediction::stranded);
            objectTo.accept(
                    Objection.Fate.PERHAPS_STRANDED,
                    each -> impact.strandingUnknown() && each.isEvicted() && !each.stranded());
        }
        for (Risk.Type type : Risk.Type.values()) {
            boolean always = refused.contains(type);
            if (always || (atRisk && !accepted.risks().contains(type))) {
                objectTo.accept(
                        new Objection.AtRisk(type),
                        each -> (always || !each.stranded()) && Predictions.has(each, type));
            }
        }
        if (!gates.isEmpty() && !accepted.unknown()) {
            objectTo.accept(Objection.Fate.UNKNOWN, each -> each.verdict() == Verdict.UNKNOWN);
        }
        return objections.isEmpty() ? Optional.empty() : Optional.of(new Refusal.Blocked(List.copyOf(objections)));
    }
}
