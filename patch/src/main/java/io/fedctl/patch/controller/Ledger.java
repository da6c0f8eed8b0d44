package io.fedctl.patch.controller;

import io.fedctl.api.report.Report;
import io.fedctl.api.resource.Resource;
import io.fedctl.karmada.reconcile.Action;
import io.fedctl.karmada.reconcile.Notice;
import java.util.List;
import java.util.Optional;

/** The Report of a run, as the controller adds to it. */
interface Ledger {
    /**
     * What became of a cluster's edit.
     *
     * @param object empty if it failed
     */
    record Edited(String cluster, Optional<Resource> object, String error) {}

    /** That of a wait, which changes nothing. */
    Ledger NONE = edits -> List.of();

    /** Puts the run into the history as unfinished. */
    default void record() {}

    default void warn(String warning) {}

    default void setMoves(List<Report.Move> moves) {}

    /** Changes the taints of some clusters. */
    List<Edited> edit(List<Action.EditCluster> edits);

    /** Hears of a cluster on which one of fedctl's records has been stored. */
    default void stored(Resource cluster) {}

    /** Hears all that the run is waiting for now, a line each. */
    default void waiting(List<String> lines) {}

    /** Hears a notice that only this kind of run knows. */
    default void tell(Notice notice) {}
}
