package io.fedctl.api.report;

import io.fedctl.api.impact.Workload;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One stop of a workload for a copy of its data.
 *
 * @param resumed when it served again; null if the run did not see that
 * @param committed whether the data has moved. If not, the old copy was started again
 */
public record DataCopy(
        Workload.Id workload,
        String from,
        String to,
        Instant stopped,
        @Nullable Instant resumed,
        boolean committed,
        List<Claim> claims) {
    /**
     * One volume claim.
     *
     * @param bytes the size of its data; 0 if it is not known
     * @param sent the bytes that travelled in all the passes that the committing process made
     * @param verified whether checksums have shown both sides to be equal
     */
    public record Claim(String name, long bytes, long sent, boolean verified) {}

    public DataCopy {
        claims = List.copyOf(claims);
    }

    /** How long it was stopped; empty if the run did not see it serve again. */
    public Optional<Duration> pause() {
        return Optional.ofNullable(resumed).map(end -> Duration.between(stopped, end));
    }
}
