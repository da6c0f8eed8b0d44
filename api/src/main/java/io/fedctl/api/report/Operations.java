package io.fedctl.api.report;

import io.fedctl.api.resource.Cluster;
import java.util.Optional;
import java.util.stream.Stream;

/** Tells whether a Report is of a drain, a restore or a roll. */
public final class Operations {
    private Operations() {}

    /** Empty for any other run. Where an earlier release did not record it, the command line tells, or else what the run did. */
    public static Optional<RecordedOptions.Operation> of(Report report) {
        return Optional.ofNullable(report.terms().operation())
                .or(() -> report.command().isEmpty()
                        ? byEffects(report)
                        : named(report.command().get(0)));
    }

    static Optional<RecordedOptions.Operation> named(String word) {
        return Stream.of(RecordedOptions.Operation.values())
                .filter(each -> each.toString().equals(word))
                .findFirst();
    }

    private static Optional<RecordedOptions.Operation> byEffects(Report report) {
        if (!report.steps().isEmpty()) {
            return Optional.of(RecordedOptions.Operation.ROLL);
        }
        if (report.terms().method() == null) {
            return Optional.empty();
        }
        boolean restores = report.changes().stream().anyMatch(entry -> switch (entry.result()) {
            case RESTORED, PARTLY_RESTORED, UNCORDONED -> true;
            default ->
                Cluster.CORDON.isAmong(entry.transition().before().taints())
                        && !Cluster.CORDON.isAmong(entry.transition().after().taints());
        });
        return Optional.of(restores ? RecordedOptions.Operation.RESTORE : RecordedOptions.Operation.DRAIN);
    }
}
