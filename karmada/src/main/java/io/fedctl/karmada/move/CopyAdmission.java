package io.fedctl.karmada.move;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fedctl.api.impact.Placement;
import io.fedctl.api.impact.Risk;
import io.fedctl.api.text.Words;
import io.fedctl.karmada.copy.CopyPlan;
import io.fedctl.karmada.copy.CopyRecord;
import io.fedctl.karmada.copy.VolumeLineage;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Cause;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * Whether a move that is about to begin takes its data along, whatever the gate saw earlier.
 *
 * @param obstacle what keeps it from beginning
 * @param record that of its copy; empty if it has none
 */
record CopyAdmission(Optional<Step> obstacle, Optional<CopyRecord> record) {
    private static final CopyAdmission WITHOUT_DATA = new CopyAdmission(Optional.empty(), Optional.empty());

    /** Data that a copy has moved once is not left behind unasked, even where the gate expected the workload to go back to it. */
    static CopyAdmission of(MoveContext context, Binding binding, Proposal proposal) {
        boolean copies = context.options().copyData();
        if (!CopyPlan.serves(binding)
                || (!copies && VolumeLineage.of(binding).superseded().isEmpty())) {
            return WITHOUT_DATA;
        }
        Placement before = proposal.origin().placement();
        Placement after = proposal.goal().placement();
        CopyPlan plan = CopyPlan.of(binding, before, after, context.state(), context);
        if (copies && plan instanceof CopyPlan.Possible possible) {
            String id = UUID.nameUUIDFromBytes(
                            (binding.key() + binding.resource().resourceVersion()).getBytes(UTF_8))
                    .toString()
                    .substring(0, 13);
            return new CopyAdmission(
                    Optional.empty(),
                    Optional.of(CopyRecord.begin(
                            id, possible.from(), before.where(after::has).clusters())));
        }
        if (copies && plan instanceof CopyPlan.Impossible impossible && impossible.isMendable(before)) {
            return new CopyAdmission(stepFor(plan), Optional.empty());
        }
        if (plan instanceof CopyPlan.Needless
                || (context.request().allows(Risk.Type.DATA_LEFT_BEHIND) && !(plan instanceof CopyPlan.Undecided))) {
            return new CopyAdmission(
                    partialCopy(
                            context, binding, after.without(before.clusters()).clusters()),
                    Optional.empty());
        }
        Risk risk = new Risk(
                Risk.Type.DATA_LEFT_BEHIND,
                Words.some(before.without(after.clusters()).clusters()),
                "its data moves only with --copy-data");
        return new CopyAdmission(
                copies || plan instanceof CopyPlan.Undecided
                        ? stepFor(plan)
                        : Optional.of(new Step.Blocked(new Cause.AtRisk(risk, risk.type()))),
                Optional.empty());
    }

    /** What follows from a plan that is impossible, or undecided. */
    static Optional<Step> stepFor(CopyPlan plan) {
        if (plan instanceof CopyPlan.Undecided undecided) {
            return Optional.of(new Step.Wait(undecided.why()));
        }
        return plan instanceof CopyPlan.Impossible impossible
                ? Optional.of(new Step.Blocked(new Cause.CannotCopy(impossible.why())))
                : Optional.empty();
    }

    static Optional<Step> partialCopy(MoveContext context, Binding binding, Set<String> clusters) {
        return clusters.stream()
                .flatMap(cluster -> VolumeLineage.partialClaims(binding, cluster, context)
                        .match(
                                claims -> claims.stream()
                                        .<Step>map(claim -> new Step.Blocked(new Cause.PartialCopy(claim, cluster))),
                                Stream::<Step>empty,
                                failure -> Stream.of(Step.unread(cluster, failure))))
                .findFirst();
    }
}
