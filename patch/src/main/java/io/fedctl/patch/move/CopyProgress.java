package io.fedctl.patch.move;

import java.time.Duration;
import java.util.Optional;

/**
 * How far one step over one claim is.
 *
 * @param done the bytes that it has read; a file that has not changed is passed over, so it may end short of the total
 * @param elapsed since the step began
 */
public record CopyProgress(
        String namespace, String claim, String to, Step step, long done, long total, Duration elapsed) {
    /** What is being done. */
    public enum Step {
        COPYING,
        VERIFYING,
        /** Nothing any more: the pass is over, for better or worse. */
        ENDED
    }

    public long bytesPerSecond() {
        return done * 1000 / Math.max(1, elapsed.toMillis());
    }

    /** At the rate so far; empty for the first seconds, which go into starting. */
    public Optional<Duration> left() {
        return bytesPerSecond() == 0 || elapsed.toSeconds() < 3
                ? Optional.empty()
                : Optional.of(Duration.ofSeconds((total - done) / bytesPerSecond()));
    }
}
