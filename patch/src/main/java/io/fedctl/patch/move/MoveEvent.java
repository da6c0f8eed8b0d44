package io.fedctl.patch.move;

import io.fedctl.api.impact.Workload;
import io.fedctl.api.report.Report;

/** News of one workload's move. */
public sealed interface MoveEvent {
    /** How many of the moves that are known so far have ended. The total grows when another cluster's turn begins. */
    record Progress(int done, int total) {}

    /** The move has begun, or this run has taken it over. */
    record Started(Workload.Id workload, Progress progress) implements MoveEvent {}

    /**
     * The move now waits for something else than before.
     *
     * @param reason in words for people, which may change between releases
     */
    record Waiting(Workload.Id workload, String reason, Progress progress) implements MoveEvent {}

    /** The move has ended, as the Report will have it. */
    record Finished(Report.Move move, Progress progress) implements MoveEvent {
        @Override
        public Workload.Id workload() {
            return move.workload();
        }
    }

    Workload.Id workload();

    Progress progress();
}
