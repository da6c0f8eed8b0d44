package io.fedctl.karmada.move;

import io.fedctl.api.impact.Workload;
import io.fedctl.karmada.model.Cause;

/** Something about one workload. */
public record WorkloadNote(Workload.Id workload, Cause cause) {
    @Override
    public String toString() {
        return workload + " " + cause.text();
    }
}
