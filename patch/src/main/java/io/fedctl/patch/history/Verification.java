package io.fedctl.patch.history;

import io.fedctl.api.impact.Placement;
import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.report.Report;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A past run's workloads as approved, as predicted when it ran, and as they are.
 *
 * @param rows those that differ first
 * @param reopened the clusters of a drain that have been opened since; if there are any, the rows are as the run recorded them
 */
public record Verification(Report report, Instant time, List<Row> rows, List<String> reopened) {

    /**
     * One workload.
     *
     * @param approved null if no approval names it
     * @param predicted null if the run did not expect to touch it
     * @param actual null if it no longer exists or, where the record is all there is, if that has no move of it
     * @param trouble why it does not run in full; empty if it does, or if its platform does not say
     * @param differences empty if all agree
     */
    public record Row(
            Workload.Id workload,
            @Nullable Prediction approved,
            @Nullable Prediction predicted,
            @Nullable Placement actual,
            String trouble,
            List<String> differences) {
        public boolean differs() {
            return !differences.isEmpty();
        }
    }

    /** Whether the run succeeded, and every workload is as approved and predicted. */
    public boolean holds() {
        return report.succeeded() && rows.stream().noneMatch(Row::differs);
    }
}
