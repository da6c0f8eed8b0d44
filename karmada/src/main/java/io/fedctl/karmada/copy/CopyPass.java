package io.fedctl.karmada.copy;

import io.fedctl.api.impact.Workload;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.resource.Resource;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.reconcile.Command;

/**
 * One pass over one claim, which has the same name in both members.
 *
 * @param binding the workload's, whose {@link CopyRecord} says whether the pass may run
 * @param apiVersion the workload's
 * @param record that record's id, which labels the mover Pods
 * @param round tells passes of one kind apart
 */
public record CopyPass(
        Kind kind,
        Workload.Id workload,
        String apiVersion,
        Ref binding,
        String record,
        int step,
        long round,
        String claim,
        String from,
        String to)
        implements Command {
    /** The label of a mover Pod. The reconciler deletes those whose value is a record's id, once their work is done. */
    public static final String MOVER_LABEL = "fedctl.io/mover";

    /** What a pass does. */
    public enum Kind {
        /** Looks at the target, and writes nothing. It needs no mover in the source. */
        INSPECT(CopyRecord.Stage.INSPECTING),
        /** Copies while the workload runs. Files that change or vanish meanwhile are no error. */
        WARM(CopyRecord.Stage.WARMING),
        /** The same, with all the work of the final pass, so that its time predicts the pause. Differences are no error. */
        REHEARSAL(CopyRecord.Stage.WARMING),
        /** Copies the rest while nothing writes, makes it durable, and proves that both sides are equal. */
        FINAL(CopyRecord.Stage.STOPPED);

        private final CopyRecord.Stage stage;

        Kind(CopyRecord.Stage stage) {
            this.stage = stage;
        }
    }

    /** Whether the binding, as it is now, still wants this pass. One that is late would overwrite a running workload's data. */
    public boolean isDueOn(Resource current) {
        return CopyRecord.of(new Binding(current))
                .filter(stored -> stored.id().equals(record)
                        && stored.step() == step
                        && stored.stage() == kind.stage
                        && stored.target().equals(to))
                .filter(stored -> kind != Kind.FINAL || stored.isFinishing(round))
                .isPresent();
    }
}
