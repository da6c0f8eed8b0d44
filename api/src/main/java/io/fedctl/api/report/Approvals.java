package io.fedctl.api.report;

import io.fedctl.api.edit.Result;
import io.fedctl.api.impact.Accepted;
import io.fedctl.api.impact.Impact;
import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.Risk;
import io.fedctl.api.resource.Cluster;
import java.util.Collections;
import java.util.List;

/** Reads a Report as an approval. Only for those of releases that recorded no options does it look at the command line. */
public final class Approvals {
    private Approvals() {}

    public static Report.Approval of(Report approved, boolean acceptNewImpact) {
        boolean recorded = approved.options().method() != null;
        Impact impact = approved.impact();
        return new Report.Approval(
                approved.id(),
                approved.user(),
                approved.time(),
                impact == null || recorded || !deletesClaims(approved.command()) ? impact : withDeletions(impact),
                acceptNewImpact,
                recorded || !isDrain(approved.command()) ? approved.options() : earlierOptions(approved.command()));
    }

    /** Whether a Report can approve a drain. A program's Report has no command line, and is known by its results. */
    public static boolean isOfDrain(Report report) {
        boolean drains = report.command().isEmpty()
                ? report.changes().stream()
                        .anyMatch(entry -> entry.result() == Result.DRAINED || entry.result() == Result.PARTLY_DRAINED)
                : isDrain(report.command());
        return drains
                && report.changes().stream()
                        .allMatch(entry -> entry.ref().type().equals(Cluster.TYPE));
    }

    /** Those releases handed on nothing but the leave to strand. */
    private static RecordedOptions earlierOptions(List<String> command) {
        return RecordedOptions.of(
                RecordedOptions.Method.HANDOVER, command.contains("--allow-stranded"), Accepted.NOTHING);
    }

    private static boolean deletesClaims(List<String> command) {
        return !isDrain(command)
                || command.contains("--delete-claims")
                || command.contains("--method=taint")
                || Collections.indexOfSubList(command, List.of("--method", "taint")) >= 0;
    }

    private static boolean isDrain(List<String> command) {
        return !command.isEmpty() && command.get(0).equals("drain");
    }

    /** Those releases had no risk for a deletion, and showed the claim as leaving its cluster. */
    private static Impact withDeletions(Impact impact) {
        List<Prediction> predictions = impact.predictions().stream()
                .map(each -> !each.workload().isClaim() || each.has(Risk.Type.DATA_LOSS)
                        ? each
                        : each.withRisks(each.left().stream()
                                .map(cluster -> new Risk(Risk.Type.DATA_LOSS, cluster, "the claim is deleted there"))
                                .toList()))
                .toList();
        return new Impact(
                predictions,
                impact.caveats(),
                impact.warnings(),
                impact.strandingUnknown(),
                impact.room(),
                impact.karmadaVersion());
    }
}
