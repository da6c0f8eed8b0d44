package io.fedctl.api.report.internal;

import io.fedctl.api.internal.karmada.model.MemberCluster;
import io.fedctl.api.report.Report;
import io.fedctl.api.report.Terms;
import java.util.Optional;
import java.util.stream.Stream;

/** Tells whether a Report is of a drain, a restore or a roll. */
public final class Operations {
    private Operations() {}

    /** Empty for any other run. Where an earlier release did not record it, the command line tells, or else what the run did. */
    public static Optional<Terms.Operation> of(Report report) {
        return Optional.ofNullable(report.terms().operation())
                .or(() -> report.command().isEmpty()
                        ? byEffects(report)
                        : named(report.command().get(0)));
    }

    static Optional<Terms.Operation> named(String word) {
        return Stream.of(Terms.Operation.values())
                .filter(each -> each.toString().equals(word))
                .findFirst();
    }

    private static Optional<Terms.Operation> byEffects(Report report) {
        if (!report.steps().isEmpty()) {
            return Optional.of(Terms.Operation.ROLL);
        }
        if (report.terms().method() == null) {
            return Optional.empty();
        }
        boolean restores = report.changes().stream().anyMatch(entry -> switch (entry.result()) {
            case RESTORED, PARTLY_RESTORED, UNCORDONED -> true;
            default ->
                MemberCluster.CORDON.isAmong(entry.transition().before().taints())
                        && !MemberCluster.CORDON.isAmong(
                                entry.transition().after().taints());
        });
        return Optional.of(restores ? Terms.Operation.RESTORE : Terms.Operation.DRAIN);
    }
}
