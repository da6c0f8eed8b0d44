package io.fedctl.karmada.move;

import io.fedctl.api.impact.Placement;

/** Where a move is to end, and how it gets there. */
record Goal(Position position, Route route) {
    /** How the placement is reached. */
    enum Route {
        /** fedctl takes the binding off the clusters, and Karmada's scheduler chooses. The position is only a prediction. */
        SCHEDULED,
        /** fedctl writes the placement. Replicas that shift between clusters are first added where they go. */
        SURGED,
        /** As {@link #SURGED}, but there is no room for that, so they shift a few at a time. */
        PACED
    }

    Placement placement() {
        return position.placement();
    }
}
