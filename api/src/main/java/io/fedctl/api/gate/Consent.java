package io.fedctl.api.gate;

import static java.util.stream.Collectors.toSet;

import io.fedctl.api.impact.Accepted;
import io.fedctl.api.impact.Gate;
import io.fedctl.api.impact.Impact;
import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.Risk;
import io.fedctl.api.impact.Verdict;
import io.fedctl.api.impact.Workload;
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
 * @param isDown tells the clusters whose running work is lost already, so that starting it again is no reason to refuse
 */
public record Consent(Set<Gate> gates, Accepted accepted, Set<Risk.Type> refused, Predicate<String> isDown) {
    public Consent {
        gates = Set.copyOf(gates);
        refused = Set.copyOf(refused);
    }

    public static Consent of(Set<Gate> gates, Accepted accepted) {
        return new Consent(gates, accepted, Set.of(), cluster -> false);
    }

    public Consent where(Predicate<String> down) {
        return new Consent(gates, accepted, refused, down);
    }

    /** That of a run which moves workloads. It goes on only past a risk that make-before-break guards against, or that was chosen. */
    public Consent ofMove(boolean deletesClaims, boolean waitsForJobs) {
        Predicate<Risk.Type> refuses = type -> switch (type) {
            case NO_ROOM, NOT_READY, NOT_DISPATCHED, DOWNTIME, PAUSE -> false;
            case DATA_LOSS -> !deletesClaims;
            case OWNER_RULE -> true;
            case RESTARTS_WORK -> !waitsForJobs && !accepted.risks().contains(type);
            case DATA_LEFT_BEHIND, SCALED_IN_MEMBER, PARTED, UNKNOWN_KIND, UNVERIFIED, LEFT_RUNNING, UNDER_TRAFFIC ->
                !accepted.risks().contains(type);
        };
        return new Consent(
                gates, accepted, Stream.of(Risk.Type.values()).filter(refuses).collect(toSet()), isDown);
    }

    /** The same without leave to delete data. */
    public Consent keepingData() {
        return new Consent(
                gates,
                accepted,
                Stream.concat(refused.stream(), Stream.of(Risk.Type.DATA_LOSS)).collect(toSet()),
                isDown);
    }

    /** Whether no impact could be refused. */
    public boolean isUnlimited() {
        return gates.isEmpty() && refused.isEmpty();
    }

    /** Why a change with this impact is refused; empty if it may be made. */
    public Optional<Refusal> judge(Impact impact) {
        List<Objection> objections = objections(impact);
        return objections.isEmpty() ? Optional.empty() : Optional.of(new Refusal.Blocked(objections, WaysOn.NONE));
    }

    /** What stands in the way of a change with this impact. */
    public List<Objection> objections(Impact impact) {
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
            boolean gated = atRisk && !accepted.risks().contains(type);
            if (always || gated) {
                objectTo.accept(
                        new Objection.AtRisk(type),
                        each -> each.risks().stream()
                                .anyMatch(risk -> risk.type() == type
                                        && ((gated && !each.stranded()) || (always && !isMoot(risk)))));
            }
        }
        if (!gates.isEmpty() && !accepted.unknown()) {
            objectTo.accept(Objection.Fate.UNKNOWN, each -> each.verdict() == Verdict.UNKNOWN);
        }
        return List.copyOf(objections);
    }

    private boolean isMoot(Risk risk) {
        return risk.type() == Risk.Type.RESTARTS_WORK && isDown.test(risk.cluster());
    }
}
