package io.fedctl.api.internal.karmada.model;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How an admin steers a drain or a restore.
 *
 * @param only the patterns of the workloads to move, as typed; empty for all
 * @param skip the patterns of the workloads to leave, as typed
 * @param minReady how long a replacement must be good before the old copy goes
 * @param waitForJobs how long running work may take to end where it is
 * @param permanent whether the clusters are retired, so that no way home is kept
 * @param beforeMove a command for {@code sh -c}; null for none
 * @param beforeRelease likewise
 */
public record Steering(
        List<String> only,
        List<String> skip,
        Duration minReady,
        Duration waitForJobs,
        boolean permanent,
        @Nullable String beforeMove,
        @Nullable String beforeRelease) {
    public static final Steering NONE =
            new Steering(List.of(), List.of(), Duration.ZERO, Duration.ZERO, false, null, null);

    public Steering {
        only = List.copyOf(only);
        skip = List.copyOf(skip);
    }

    /** Whether any of it takes effect only where fedctl moves the workloads itself. */
    public boolean needsHandover() {
        return !only.isEmpty()
                || !skip.isEmpty()
                || !minReady.isZero()
                || !waitForJobs.isZero()
                || beforeMove != null
                || beforeRelease != null;
    }
}
