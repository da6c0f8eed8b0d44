package io.fedctl.karmada.move;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * How the calls of one command have gone.
 *
 * @param failures how many have failed
 * @param error what the last one said; empty if it succeeded
 * @param value what it has returned, if anything
 */
public record CommandResult(Instant at, int failures, Optional<String> error, Optional<Object> value) {
    private static final Duration LONGEST_BACKOFF = Duration.ofSeconds(30);

    boolean isDueAgain(Instant now) {
        return error.isPresent()
                && !now.isBefore(at.plus(Collections.min(
                        List.of(Duration.ofSeconds(1L << Math.min(failures - 1, 5)), LONGEST_BACKOFF))));
    }
}
