package io.fedctl.patch.run;

import io.fedctl.api.edit.Result;
import io.fedctl.api.report.Report;
import io.fedctl.api.resource.Resource;
import java.util.List;

/**
 * What a run did.
 *
 * @param objects the resulting state of each object that succeeded and still exists
 * @param recorded whether the report is in the history
 */
public record Outcome(Report report, List<Resource> objects, boolean recorded) {
    public Outcome {
        objects = List.copyOf(objects);
    }

    /** Whether a gate refused the change before anything was written. */
    public boolean wasRefused() {
        boolean tookBack = report.changes().stream()
                .anyMatch(entry ->
                        entry.result() == Result.REVERTED && !entry.error().isEmpty());
        return !report.refusal().isEmpty() && !(report.isReal() && (report.mayHaveChanged() || tookBack));
    }
}
