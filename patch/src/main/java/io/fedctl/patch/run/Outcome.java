package io.fedctl.patch.run;

import io.fedctl.api.edit.Result;
import io.fedctl.api.gate.Refusal;
import io.fedctl.api.report.Report;
import io.fedctl.api.resource.Resource;
import java.util.List;
import java.util.Optional;

/**
 * What a run did.
 *
 * @param objects the resulting state of each object that succeeded and still exists
 * @param recorded whether the report is in the history
 * @param refusal why it was refused, with the ways on
 */
public record Outcome(Report report, List<Resource> objects, boolean recorded, Optional<Refusal> refusal) {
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
