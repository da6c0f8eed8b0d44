package io.fedctl.api.impact;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import io.fedctl.api.taint.Taint;
import io.fedctl.api.taint.Toleration;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The moment when a taint drives a workload off.
 *
 * @param toleration the one that runs out; null if the taint is not tolerated at all
 */
public record Eviction(Instant at, Taint taint, @Nullable Toleration toleration) {
    private static final long LONGEST_SECONDS = Duration.ofDays(365_000).toSeconds();

    /** The eviction at the end of a toleration that has a time limit. A taint without {@code timeAdded} starts now. */
    public static Eviction after(Toleration toleration, Taint taint, Instant now) {
        long seconds = Math.min(requireNonNull(toleration.seconds()), LONGEST_SECONDS);
        Instant start = Objects.requireNonNullElse(taint.timeAdded(), now);
        return new Eviction(seconds <= 0 ? now : start.plusSeconds(seconds), taint, toleration);
    }

    public static Optional<Eviction> earliest(Stream<Eviction> evictions) {
        return evictions.min(comparing(Eviction::at));
    }

    public boolean isDue(Instant now) {
        return !at.isAfter(now);
    }

    public String why() {
        return toleration == null
                ? "does not tolerate " + taint
                : "tolerates " + taint + " for only " + toleration.seconds() + "s";
    }
}
