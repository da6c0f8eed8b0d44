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

/** Works out when evictions fall due. */
public final class Evictions {
    private static final long LONGEST_SECONDS = Duration.ofDays(365_000).toSeconds();

    private Evictions() {}

    /** The eviction at the end of a toleration that has a time limit. A taint without {@code timeAdded} starts now. */
    public static Eviction after(Toleration toleration, Taint taint, Instant now) {
        long seconds = Math.min(requireNonNull(toleration.seconds()), LONGEST_SECONDS);
        Instant start = Objects.requireNonNullElse(taint.timeAdded(), now);
        return new Eviction(seconds <= 0 ? now : start.plusSeconds(seconds), taint, toleration);
    }

    public static Optional<Eviction> earliest(Stream<Eviction> evictions) {
        return evictions.min(comparing(Eviction::at));
    }
}
