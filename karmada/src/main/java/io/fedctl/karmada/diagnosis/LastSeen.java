package io.fedctl.karmada.diagnosis;

import java.time.Duration;
import java.time.Instant;

/** A process that was killed a moment ago still looks alive, so the reader is told how fresh its sign of life is. */
final class LastSeen {
    private LastSeen() {}

    static String at(Instant renewed, Instant now) {
        return " (last seen " + Math.max(0, Duration.between(renewed, now).toSeconds()) + "s ago)";
    }
}
