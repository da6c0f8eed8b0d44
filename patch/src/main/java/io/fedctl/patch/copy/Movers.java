package io.fedctl.patch.copy;

import io.fedctl.patch.move.MoveOptions;
import io.fedctl.patch.run.RunContext;
import java.util.Optional;

/** Chooses the mover that a run's options ask for. */
public final class Movers {
    private Movers() {}

    public static Mover of(RunContext context, MoveOptions options) {
        return options.mover()
                .<Mover>map(own -> new DelegatingMover(context, own))
                .orElseGet(() -> new RsyncMover(context, options));
    }

    /** What would keep a copy from or to this namespace of a member from working. Nothing is written. */
    public static Optional<String> obstacle(RunContext context, MoveOptions options, String cluster, String namespace) {
        return new CopyRights(context, options.mover().isEmpty()).missing(cluster, namespace);
    }
}
